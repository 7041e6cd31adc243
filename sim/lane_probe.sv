// Reports what the lanes do to the simulator, for `gibbon counts` and `gibbon bench`. It is bound into the design
// from outside, so the RTL knows nothing of it. A redundant build's shadow is not counted.
// verilator lint_off DECLFILENAME
module lane_job_probe
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
(
    input logic    clk_i,
    input logic    counted_i,
    input logic    chain_taken_i,
    input job_t    chain_i,
    input logic    hash_fed_i,
    input recipe_e recipe_i
);
  import "DPI-C" function void lane_probe_chain(bit prf, bit wots, int steps);
  import "DPI-C" function void lane_probe_node(bit pair);

  always @(posedge clk_i) begin
    if (counted_i && chain_taken_i) begin
      lane_probe_chain(chain_i.adrs.adrs_type inside {WotsPrf, ForsPrf},
                       chain_i.adrs.adrs_type inside {WotsPrf, WotsHash}, 32'(chain_i.steps));
    end
    if (counted_i && hash_fed_i && recipe_i inside {HashPair, HashList}) lane_probe_node(recipe_i == HashPair);
  end

  logic unused_job;
  assign unused_job = ^chain_i;
endmodule

module lane_cycle_probe (
    input logic       clk_i,
    input logic       busy_i,
    input int         lanes_i,
    input logic [7:0] pending_i,
    input logic       joined_i,  // Lane 1 shares lane 0's job.
    input logic       walking_i,
    input logic       emitting_i,
    input logic       starved_i
);
  import "DPI-C" function void lane_probe_cycle(int with_job, int idle, bit walking, bit emitting, bit starved);

  always @(posedge clk_i) begin
    automatic int with_job = $countones(pending_i) + int'(joined_i);
    if (busy_i) lane_probe_cycle(with_job, lanes_i - with_job, walking_i, emitting_i, starved_i);
  end
endmodule

module lane_round_probe (
    input logic clk_i,
    input logic round_i
);
  import "DPI-C" function void lane_probe_round();

  always @(posedge clk_i) if (round_i) lane_probe_round();
endmodule

bind gibbon_hashing lane_job_probe u_probe (
    .clk_i,
    .counted_i(u_engine.u_probe.busy_i),
    .chain_taken_i(chain_taken_o),
    .chain_i,
    .hash_fed_i(hash_fed_o),
    .recipe_i(hash_i.recipe)
);
bind gibbon_engine lane_cycle_probe u_probe (
    .clk_i,
    .busy_i    (busy_o && !Config.shadow),
    .lanes_i   (params.sha2 ? Config.sha2_lanes : Config.keccak_lanes),
    .pending_i (8'(pending)),
    .joined_i  (wide && !u_hashing.u_lanes.sha2_status[1].idle && !1'(pending >> 1)),
    .walking_i (walker_busy),
    .emitting_i(emitter_busy),
    .starved_i (loading_rows || starved || message_ready)
);
bind gibbon_keccak_lane lane_round_probe u_probe (.clk_i, .round_i(permuting && u_engine.u_probe.busy_i));
bind gibbon_ascon_lane lane_round_probe u_probe (.clk_i, .round_i(permuting && u_engine.u_probe.busy_i));
bind gibbon_masked_lane lane_round_probe u_probe (.clk_i, .round_i(permuting && u_engine.u_probe.busy_i));
bind gibbon_sha2_lane lane_round_probe u_probe (.clk_i, .round_i(advance && u_engine.u_probe.busy_i));
