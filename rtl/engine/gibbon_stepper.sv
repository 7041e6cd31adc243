// Runs chains in a build whose lane has no chain loop. PRF and F have the form of T over one value, so each step
// becomes a list for the feeder, and other hashes pass through between chains. A step takes about six cycles more
// than in the loop, but the lane needs no address, seed or formatting of its own.
module gibbon_stepper
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input  logic chain_valid_i,
    input  job_t chain_i,  // Steady until it is taken, which is when its last step is fed.
    input  row_t chain_operand_i,
    output logic chain_taken_o,

    input  logic  hash_valid_i,
    input  hash_t hash_i,
    output logic  hash_fed_o,

    output logic  valid_o,
    output hash_t hash_o,
    input  logic  fed_i
);
  logic stepping_q, first_q;
  logic [3:0] steps_q, hash_address_q;
  adrs_type_e type_q;

  adrs_t adrs, next_adrs;
  always_comb begin
    adrs = chain_i.adrs;
    {adrs.adrs_type, adrs.hash_or_index[3:0]} = {type_q, hash_address_q};
    next_adrs = stepping_q ? next_in_chain(adrs) : chain_i.adrs;
  end

  row_t operand;
  assign operand = first_q ? chain_operand_i : chain_i.result;
  assign valid_o = stepping_q || hash_valid_i;
  assign hash_o = stepping_q ? '{HashList, adrs, operand, operand, 1'b0, chain_i.result} : hash_i;
  assign hash_fed_o = fed_i && !stepping_q;
  assign chain_taken_o = fed_i && stepping_q && steps_q == 0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) stepping_q <= 1'b0;
    else stepping_q <= !clear_i && (stepping_q ? !chain_taken_o : chain_valid_i && !hash_valid_i);
  end

  always_ff @(posedge clk_i) begin
    if (!stepping_q || fed_i) begin
      first_q <= !stepping_q;
      steps_q <= stepping_q ? steps_q - 1 : chain_i.steps;
      {type_q, hash_address_q} <= {next_adrs.adrs_type, next_adrs.hash_or_index[3:0]};
    end
  end

  logic unused_job;
  assign unused_job = ^{chain_i.kind, chain_i.wide, chain_i.secret, chain_i.reversed, next_adrs};
endmodule
