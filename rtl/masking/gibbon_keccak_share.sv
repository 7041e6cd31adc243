// One share of the masked Keccak state, with its round logic.
//
// MASK.APART: a share is wired only to the next one, and synthesis keeps each as a module of its own. So no gate,
// and no glitch, combines all three.
(* keep_hierarchy *)
module gibbon_keccak_share
  import gibbon_keccak_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_shake_pkg::*;
  import gibbon_masking_pkg::*;
#(
    parameter int unsigned Share = 0,
    parameter bit          Plain = 1  // All words can be absorbed into and let out.
) (
    input logic clk_i,

    input share_control_t control_i,
    input logic [63:0]    word_i,
    input logic [4:3]     fresh_guard_i,
    input logic           reveal_i,  // From a flip-flop, like control_i.reveal.

    input public_control_t public_i,
    input value_t          pk_seed_i,
    input subtree_t        subtree_i,
    input adrs_t           adrs_i,
    input value_t          operand_i,

    output logic [63:0] state_o[Words],
    output logic [63:0] moved_o[Words],
    output logic [4:3]  guard_o,
    input  logic [63:0] next_state_i[Words],
    input  logic [63:0] next_moved_i[Words],
    input  logic [4:3]  next_guard_i,

    output value_t revealed_o  // Word i of the state comes out as word i mod 4.
);
  // Shares 1 and 2 absorb only the key: SK.prf in the first value's words, and SK.seed after ADRS.
  localparam logic [Words-1:0] Absorbing = Share != 0 ? 'hfcf : Plain ? '1 : 2 ** RateWords - 1;
  localparam int unsigned Revealing = Plain ? Words : 8;

  gibbon_keccak_linear u_linear (
      .state_i(state_o),
      .moved_o
  );

  logic [63:0] chi[Words];
  for (genvar y = 0; y < Words; y += 5) begin : gen_plane
    localparam int unsigned Before = (y + Words - 5) % Words;

    gibbon_masked_chi #(.Share(Share)) u_chi (
        .own_i       (moved_o[y:y+4]),
        .next_i      (next_moved_i[y:y+4]),
        .own_guard_i (y == 0 ? guard_o : {moved_o[Before+4][63], moved_o[Before+3][63]}),
        .next_guard_i(y == 0 ? next_guard_i : {next_moved_i[Before+4][63], next_moved_i[Before+3][63]}),
        .share_o     (chi[y:y+4])
    );
  end

  logic [63:0] constant;
  gibbon_keccak_constant u_constant (
      .cycle_i   (public_i.round),
      .constant_o(constant)
  );

  always_ff @(posedge clk_i) begin
    automatic logic [63:0] state[Words] = '{default: '0};

    if (control_i.permute) begin
      state = chi;
      if (Share == 0) state[0] ^= constant;
    end

    if (control_i.keep) begin
      automatic rate_t added = placed(control_i.move_n8, 0, {state_o[3], state_o[2], state_o[1], state_o[0]});
      if (Share == 0) begin
        added |= frame(public_i.frame_n8, public_i.kind, pk_seed_i, subtree_i, adrs_i);
        added |= placed(public_i.left_n8, 0, operand_i) | placed(public_i.right_n8, 1, operand_i);
        added[RateWords-1][63] |= public_i.pad;
      end
      for (int unsigned i = 0; i < Words; i++) begin
        automatic logic [63:0] other = control_i.cancel ? next_state_i[i] : '0;
        other |= Absorbing[i] && control_i.absorb[i] ? word_i : '0;
        state[i] |= state_o[i] ^ other ^ (i < RateWords ? added[i] : '0);
      end
    end

    state_o <= state;

    if (control_i.permute) guard_o <= {moved_o[24][63], moved_o[23][63]};
    else if (control_i.cancel || !control_i.keep) guard_o <= fresh_guard_i;
  end

  // MASK.GATE
  logic [Words-1:0] open;
  assign open = reveal_i ? control_i.reveal : '0;

  always_comb begin
    revealed_o = '0;
    if (open != 0) begin
      for (int unsigned i = 0; i < Revealing; i++) revealed_o[64*(i%4)+:64] |= open[i] ? state_o[i] : '0;
    end
  end
endmodule
