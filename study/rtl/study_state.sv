// A sponge's state and one round of its permutation. Every coupling is control around this.
module study_state
  import study_pkg::*;
(
    input logic clk_i,

    // At most one of these three in a cycle.
    input logic clear_i,   // To the state before the first block.
    input logic absorb_i,  // XORs data_i into the word at index_i.
    input logic round_i,

    input  index_t      index_i,
    input  logic [31:0] data_i,
    input  logic        pad_i,  // With absorb_i: also Keccak's last bit of padding.
    input  round_t      number_i,
    output logic [31:0] word_o  // At index_i.
);
  logic [63:0] state_q[StateWords/2], first[StateWords/2], permuted[StateWords/2];

  if (Ascon) begin : gen_ascon
    import gibbon_ascon_pkg::*;
    localparam state_t First = first_state(Xof);
    state_t ordered_state, rounded;
    assign rounded = round(ordered_state, number_i);
    for (genvar i = 0; i < Words; i++) begin : gen_word
      assign ordered_state[i] = ordered(Xof, state_q[i]);
      assign {first[i], permuted[i]} = {ordered(Xof, First[i]), ordered(Xof, rounded[i])};
    end
  end else begin : gen_keccak
    logic [63:0] constant;
    assign first = '{default: '0};

    gibbon_keccak_constant u_constant (
        .cycle_i   (number_i),
        .constant_o(constant)
    );
    gibbon_keccak_round u_round (
        .state_i   (state_q),
        .constant_i(constant),
        .state_o   (permuted)
    );
  end

  // The bits of the state's i-th 64 that index_i names.
  function automatic logic [63:0] chosen(int unsigned i);
    return i < RateWords / 2 && 32'(index_i) / 2 == i ? {{32{index_i[0]}}, {32{!index_i[0]}}} : '0;
  endfunction

  logic [63:0] pair;
  assign word_o = index_i[0] ? pair[63:32] : pair[31:0];

  always_comb begin
    pair = '0;
    for (int unsigned i = 0; i < RateWords / 2; i++) pair |= 32'(index_i) / 2 == i ? state_q[i] : '0;
  end

  logic [63:0] absorbed;
  assign absorbed = {2{word_o ^ data_i}};

  // As in gibbon_keccak_lane, an OR of the sources with one XOR for all words takes the fewest gates.
  always_ff @(posedge clk_i) begin
    automatic logic [63:0] state[StateWords/2] = '{default: '0};
    if (clear_i) state = first;
    if (round_i) for (int unsigned i = 0; i < StateWords / 2; i++) state[i] |= permuted[i];
    if (absorb_i) for (int unsigned i = 0; i < RateWords / 2; i++) state[i] |= absorbed & chosen(i);
    if (!clear_i && !round_i) begin
      for (int unsigned i = 0; i < StateWords / 2; i++) state[i] |= state_q[i] & ~(absorb_i ? chosen(i) : '0);
    end
    state[RateWords/2-1][63] ^= !Ascon && absorb_i && pad_i;
    state_q <= state;
  end
endmodule
