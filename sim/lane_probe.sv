// Reports what the lanes do to the simulator, for `gibbon counts` and `gibbon bench`. It is bound into the design
// from outside, so the RTL knows nothing of it.
// verilator lint_off DECLFILENAME
module lane_job_probe
  import gibbon_lane_pkg::*;
(
    input logic clk_i,
    input logic start_i,
    input job_t job_i
);
  import "DPI-C" function void lane_probe_chain(bit prf, bit wots, int steps);
  import "DPI-C" function void lane_probe_node(bit pair);

  always @(posedge clk_i) begin
    if (start_i && job_i.kind == JobChain) begin
      lane_probe_chain(job_i.adrs.adrs_type inside {WotsPrf, ForsPrf}, job_i.adrs.adrs_type inside {WotsPrf, WotsHash},
                       32'(job_i.steps));
    end else if (start_i && job_i.kind inside {JobPair, JobList}) begin
      lane_probe_node(job_i.kind == JobPair);
    end
  end

  logic unused_job;
  assign unused_job = ^job_i;
endmodule

module lane_round_probe (
    input logic clk_i,
    input logic round_i
);
  import "DPI-C" function void lane_probe_round();

  always @(posedge clk_i) if (round_i) lane_probe_round();
endmodule

bind gibbon_lanes lane_job_probe u_probe (.clk_i, .start_i(|start_i), .job_i);
bind gibbon_keccak_lane lane_round_probe u_probe (.clk_i, .round_i(permuting));
bind gibbon_sha2_lane lane_round_probe u_probe (.clk_i, .round_i(advance));
