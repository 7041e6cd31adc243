// The Keccak state in three shares, wired in a ring, and the one place where they meet.
module gibbon_masked_state
  import gibbon_keccak_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_masking_pkg::*;
#(
    parameter bit Plain = 1
) (
    input logic clk_i,

    input share_control_t    control_i,
    input logic [63:0]       words_i[Shares],
    input logic [3:0]        fresh_guards_i,
    input logic [Shares-1:0] reveal_i,

    input public_control_t public_i,
    input value_t          pk_seed_i,
    input subtree_t        subtree_i,
    input adrs_t           adrs_i,
    input value_t          operand_i,

    output value_t revealed_o
);
  for (genvar s = 0; s < Shares; s++) begin : gen_share
    localparam int unsigned Next = (s + 1) % Shares;

    logic [63:0] state[Words], moved[Words];
    logic [4:3] guard;
    value_t revealed;

    gibbon_keccak_share #(
        .Share(s),
        .Plain(Plain)
    ) u_share (
        .clk_i,
        .control_i,
        .word_i       (words_i[s]),
        .fresh_guard_i(s == 0 ? '0 : fresh_guards_i[2*(s/2)+:2]),
        .reveal_i     (reveal_i[s]),
        .public_i,
        .pk_seed_i,
        .subtree_i,
        .adrs_i,
        .operand_i,
        .state_o      (state),
        .moved_o      (moved),
        .guard_o      (guard),
        .next_state_i (gen_share[Next].state),
        .next_moved_i (gen_share[Next].moved),
        .next_guard_i (gen_share[Next].guard),
        .revealed_o   (revealed)
    );
  end

  assign revealed_o = gen_share[0].revealed ^ gen_share[1].revealed ^ gen_share[2].revealed;
endmodule
