// Ends a SHA-2 input, whose last word holds the 0x80 byte, with zeros and its length (FIPS 180-4, section 5.1).
module gibbon_sha2_padder
  import gibbon_lane_pkg::*;
(
    input logic clk_i,
    input logic clear_i,

    input logic start_i,
    input logic after_midstate_i,  // One block is hashed already.
    input logic enable_i,          // Otherwise words pass unchanged.
    input logic wide_i,

    input  logic       valid_i,
    input  feed_t      word_i,
    input  logic [2:0] bytes_i,  // In the last word, before the 0x80.
    output logic       ready_o,

    output logic  valid_o,
    output feed_t word_o,
    input  logic  ready_i
);
  logic [57:0] words_q;
  logic [2:0] bytes_q;
  logic [3:0] position_q;
  logic filling_q;
  logic filled_q;  // A zero word has gone out: SHA-512's length takes two words.
  logic at_length;

  assign at_length = wide_i ? &position_q && filled_q : &position_q[2:0];
  assign ready_o   = ready_i && !filling_q;
  assign valid_o   = valid_i || filling_q;

  always_comb begin
    word_o = '{data: word_i.data, last: word_i.last && !enable_i};
    if (filling_q) word_o = '{data: at_length ? swap64({words_q, bytes_q, 3'b0}) : '0, last: at_length};
  end

  always_ff @(posedge clk_i) begin
    if (start_i || clear_i) begin
      words_q <= !after_midstate_i ? '0 : wide_i ? 16 : 8;
      {position_q, filling_q, filled_q} <= '0;
    end else if (valid_o && ready_i) begin
      position_q <= position_q + 1;
      filled_q   <= filling_q;
      filling_q  <= filling_q ? !at_length : word_i.last && enable_i;
      if (!filling_q) bytes_q <= bytes_i;
      if (!filling_q && !word_i.last) words_q <= words_q + 1;
    end
  end
endmodule
