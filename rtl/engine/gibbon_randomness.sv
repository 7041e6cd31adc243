// The generators of the masks and of the leaves' order. Each operation that needs them seeds them anew from the
// entropy port, and they are zero outside one.
module gibbon_randomness
  import gibbon_config_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input  logic        reseed_i,
    input  logic        same_masks_i,  // The copies of a redundant build will show their shares, which must agree.
    output logic        seeding_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i,

    output logic [63:0] mask_o,
    input  logic        mask_used_i,

    input  logic        walking_i,
    output logic [24:0] shuffle_o  // Steady during a walk.
);
  // Each copy sees all of the words, and takes its own for the masks. The last is for the order, which they share.
  localparam int unsigned MaskWords = Config.masked ? 9 : 0;
  localparam int unsigned AllWords = MaskWords * (Config.redundant ? 2 : 1) + 32'(Config.shuffle);

  logic [AllWords-1:0] turn_q;
  assign seeding_o = turn_q != 0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) turn_q <= '0;
    else if (clear_i || reseed_i) turn_q <= AllWords'(!clear_i);
    else if (entropy_valid_i) turn_q <= turn_q << 1;
  end

  if (Config.masked) begin : gen_masks
    logic own_turn;
    assign own_turn = MaskWords'(Config.shadow && !same_masks_i ? turn_q >> MaskWords : turn_q) != 0;

    gibbon_trivium u_trivium (
        .clk_i,
        .clear_i,
        .seed_valid_i(own_turn && entropy_valid_i),
        .seed_i      (entropy_i),
        .mask_o,
        .used_i      (mask_used_i)
    );
  end else begin : gen_no_masks
    logic unused_masks;
    assign unused_masks = ^{same_masks_i, mask_used_i};
    assign mask_o = '0;
  end

  // FAULT.SHUFFLE: a xorshift generator is enough to blur which leaf a cycle belongs to. It masks no secret.
  function automatic logic [31:0] xorshift(logic [31:0] x);
    x ^= x << 13;
    x ^= x >> 17;
    return x ^ x << 5;
  endfunction

  logic [31:0] order_q;
  assign shuffle_o = Config.shuffle ? order_q[24:0] : '0;

  always_ff @(posedge clk_i) begin
    if (clear_i || !Config.shuffle) order_q <= '0;
    else if (turn_q[AllWords-1] && entropy_valid_i) order_q <= entropy_i;
    else if (!walking_i) order_q <= xorshift(order_q);
  end
endmodule
