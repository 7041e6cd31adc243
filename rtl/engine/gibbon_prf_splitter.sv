// Cuts a chain of a SHA2 set in two where its secret comes from the masked Keccak lane: PRF alone, and then the
// steps of F, once PRF's result is written. Other chains pass through.
module gibbon_prf_splitter
  import gibbon_lane_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,
    input logic sha2_i,

    input  logic valid_i,
    input  job_t chain_i,
    input  row_t operand_i,
    output logic taken_o,

    input logic prf_pending_i,

    output logic valid_o,
    output job_t chain_o,
    output row_t operand_o,
    input  logic taken_i
);
  logic prf_started_q, splitting;
  assign splitting = sha2_i && chain_i.secret && chain_i.steps != 0 && !prf_started_q;
  assign valid_o = valid_i && !(prf_started_q && prf_pending_i);
  assign taken_o = taken_i && !splitting;
  assign operand_o = prf_started_q ? chain_i.result : operand_i;

  always_comb begin
    chain_o = chain_i;
    if (splitting) chain_o.steps = '0;
    if (prf_started_q) begin
      chain_o.secret = 1'b0;
      chain_o.adrs   = next_in_chain(chain_i.adrs);
      chain_o.steps  = chain_i.steps - 1;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) prf_started_q <= 1'b0;
    else if (clear_i || taken_i) prf_started_q <= !clear_i && splitting;
  end
endmodule
