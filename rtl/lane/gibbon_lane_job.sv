// What a lane remembers of its job, whichever hash family runs it: the chain's address and steps, and the row
// that the result goes to.
module gibbon_lane_job
  import gibbon_lane_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input logic       start_i,
    input adrs_t      adrs_i,
    input logic [3:0] steps_i,
    input row_t       row_i,
    input logic       step_i,     // The chain moves on to its next hash.
    input logic       written_i,  // A result is written.
    input logic       finish_i,   // It is the job's last.

    output adrs_t adrs_o,       // Of the hash that runs.
    output adrs_t next_adrs_o,  // Of the hash that runs after this clock edge.
    output logic  more_o,       // The chain goes on after the hash that runs.
    output logic  pending_o,    // row_o is yet to be written.
    output row_t  row_o
);
  logic [3:0] steps_q;
  assign next_adrs_o = start_i ? adrs_i : step_i ? next_in_chain(adrs_o) : adrs_o;

  always_ff @(posedge clk_i) begin
    adrs_o <= next_adrs_o;
    if (start_i) begin
      steps_q <= steps_i;
      more_o  <= steps_i != 0;
      row_o   <= row_i;
    end else begin
      if (step_i) {steps_q, more_o} <= {steps_q - 4'd1, steps_q != 1};
      if (written_i) row_o <= row_o + 1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) pending_o <= 1'b0;
    else pending_o <= !clear_i && (start_i || pending_o && !finish_i);
  end
endmodule
