// The base-w digits of the latest root, then those of their checksum (Algorithm 7, lines 1 to 7). Each is put
// together a bit a cycle while the chains before it run.
module gibbon_digits
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
(
    input logic clk_i,

    input n8_t        n8_i,
    input logic [2:0] lg_w_i,
    input logic [3:0] last_digit_i,
    input logic [3:0] checksum_bits_i,

    input logic enable_i,  // Low between signatures.
    input logic in_checksum_i,

    output read_t read_o,
    input  logic  granted_i,
    input  logic  bit_i,

    output logic       valid_o,
    output logic [3:0] digit_o,
    input  logic       taken_i
);
  logic [8:0] position_q, position_d;
  logic [2:0] bits_q;
  logic [11:0] checksum_q;
  logic shifting, next_bit;

  assign valid_o = bits_q == lg_w_i;
  assign shifting = !valid_o && (in_checksum_i || granted_i);
  assign position_d = enable_i ? position_q + 9'(shifting) : '0;
  assign read_o = '{valid: enable_i && !in_checksum_i && !valid_o, row: RowRoot, offset: position_d[7:0]};

  // With lg w = 3 the last digit can reach past the root's end, where the bits are zero.
  assign next_bit = in_checksum_i ? checksum_q[checksum_bits_i-1] : bit_i && position_q[8:6] < n8_i;

  always_ff @(posedge clk_i) begin
    position_q <= position_d;

    if (!enable_i || taken_i) {bits_q, digit_o} <= '0;
    else if (shifting) {bits_q, digit_o} <= {bits_q + 3'd1, digit_o[2:0], next_bit};

    if (!enable_i) checksum_q <= '0;
    else if (taken_i && !in_checksum_i) checksum_q <= checksum_q + 12'(digit_o ^ last_digit_i);
    else if (shifting && in_checksum_i) checksum_q <= checksum_q << 1;
  end
endmodule
