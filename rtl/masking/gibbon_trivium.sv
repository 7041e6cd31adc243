// MASK.GENERATOR: Trivium's keystream (ISO/IEC 29192-3), 64 bits a cycle. Nine words of seed replace the whole
// state, so it needs no warm-up.
module gibbon_trivium (
    input logic clk_i,
    input logic clear_i,

    input logic        seed_valid_i,
    input logic [31:0] seed_i,

    output logic [63:0] mask_o,
    input  logic        used_i
);
  // The three shift registers, with their oldest bits at 0. So the tap at age t for the next 64 steps is a slice.
  logic [92:0] a_q;
  logic [83:0] b_q;
  logic [110:0] c_q;

  logic [63:0] from_a, from_b, from_c;
  assign from_a = a_q[93-66+:64] ^ a_q[93-93+:64];
  assign from_b = b_q[84-69+:64] ^ b_q[84-84+:64];
  assign from_c = c_q[111-66+:64] ^ c_q[111-111+:64];
  assign mask_o = from_a ^ from_b ^ from_c;

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      {a_q, b_q, c_q} <= '0;
    end else if (seed_valid_i) begin
      {a_q, b_q, c_q} <= {seed_i, a_q, b_q, c_q[110:32]};
    end else if (used_i) begin
      a_q <= {from_c ^ (c_q[111-109+:64] & c_q[111-110+:64]) ^ a_q[93-69+:64], a_q[92:64]};
      b_q <= {from_a ^ (a_q[93-91+:64] & a_q[93-92+:64]) ^ b_q[84-78+:64], b_q[83:64]};
      c_q <= {from_b ^ (b_q[84-82+:64] & b_q[84-83+:64]) ^ c_q[111-87+:64], c_q[110:64]};
    end
  end
endmodule
