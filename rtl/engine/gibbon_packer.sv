// Packs pieces of up to eight bytes into words of eight, with no delay. It closes the gaps that ADRSc's 22 bytes
// and a message's short beats would leave.
module gibbon_packer
  import gibbon_lane_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input logic        valid_i,
    input logic [63:0] data_i,  // Zero past its bytes.
    input logic [3:0]  bytes_i,
    input logic        last_i,  // Sends the word even if it is not full. The piece must fit in it.

    output logic       valid_o,
    output feed_t      word_o,
    output logic [2:0] carried_o,  // How many of its bytes came before the present piece.
    input  logic       ready_i     // A piece moves only with it, even one that does not fill a word.
);
  logic [55:0] carry_q;
  logic [119:0] joined;
  logic [3:0] total;
  logic full;

  assign joined = 120'(data_i) << 8 * carried_o | 120'(carry_q);
  assign total = bytes_i + 4'(carried_o);
  assign full = total[3] || last_i;
  assign valid_o = valid_i && full;
  assign word_o = '{data: joined[63:0], last: last_i};

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {carry_q, carried_o} <= '0;
    end else if (valid_i && ready_i) begin
      carry_q   <= full ? joined[119:64] : joined[55:0];
      carried_o <= last_i ? '0 : total[2:0];
    end
  end
endmodule
