// The hash core of the loose couplings: a word a cycle in, a round a cycle, and then words out for as long as they
// are taken.
module study_sponge
  import gibbon_xof_pkg::skipped_rounds;
  import study_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic begin_i,  // At any time.

    input  logic        in_valid_i,
    input  logic [31:0] in_data_i,
    input  logic        in_last_i,  // This word holds the XOF's suffix byte.
    output logic        in_ready_o,

    output logic        out_valid_o,
    output logic [31:0] out_data_o,
    input  logic        out_ready_i
);
  logic permuting_q, squeezing_q, absorbing, ending_input, moving, block_end;
  index_t index_q;
  round_t number_q;

  assign in_ready_o = !permuting_q && !squeezing_q;
  assign out_valid_o = !permuting_q && squeezing_q;
  assign absorbing = in_valid_i && in_ready_o;
  assign ending_input = absorbing && in_last_i;
  assign moving = absorbing || out_valid_o && out_ready_i;
  assign block_end = ending_input || moving && 32'(index_q) == RateWords - 1;

  study_state u_state (
      .clk_i,
      .clear_i (begin_i),
      .absorb_i(absorbing && !begin_i),
      .round_i (permuting_q && !begin_i),
      .index_i (index_q),
      .data_i  (in_data_i),
      .pad_i   (in_last_i),
      .number_i(number_q),
      .word_o  (out_data_o)
  );

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {permuting_q, squeezing_q, index_q} <= '0;
    end else if (begin_i) begin
      {permuting_q, squeezing_q, index_q} <= '0;
    end else begin
      permuting_q <= block_end || permuting_q && 32'(number_q) != Rounds - 1;
      squeezing_q <= squeezing_q || ending_input;
      index_q     <= block_end ? '0 : index_q + index_t'(moving);
    end
  end

  always_ff @(posedge clk_i) number_q <= permuting_q ? number_q + 1 : round_t'(skipped_rounds(Xof, ending_input));
endmodule
