// An Ascon XOF in SHAKE256's place, for n = 16, with the ports of gibbon_keccak_lane. Not standard.
//
// Ascon takes eight bytes for each permutation, so the input is not formatted whole. Each word enters with its
// permutation's first round, and no cycle lies between permutations. The hashes of a chain share their first four
// words, so the state after those is kept: F then takes six permutations and not ten.
module gibbon_ascon_lane
  import gibbon_codes_pkg::*;
  import gibbon_xof_pkg::*;
  import gibbon_ascon_pkg::*;
  import gibbon_lane_pkg::*;
#(
    parameter xof_e        Xof            = XofAsconXof128,
    parameter int unsigned RoundsPerCycle = 1,
    parameter bit          Fed            = 1,  // Runs more kinds of job than chains and H.
    parameter bit          Plain          = 1   // JobPlain among them.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,  // Drops the job and forgets its values.

    input logic [127:0] pk_seed_i,
    input subtree_t     subtree_i,
    input sponge_t      sponge_i,

    input logic         start_i,     // Only while idle, or as the last result is taken.
    input job_kind_e    kind_i,
    input logic         reversed_i,  // H's operand is its right node.
    input logic [127:0] operand_i,
    input logic         second_i,    // operand_i is now H's other node.
    input adrs_t        adrs_i,
    input logic         more_i,

    input  logic  feed_valid_i,
    input  feed_t feed_i,  // Ends with the XOF's suffix byte.
    output logic  feed_ready_o,

    output lane_status_t status_o,
    output value_t       result_o,
    input  logic         result_ready_i
);
  localparam state_t FirstState = first_state(Xof);

  // Which word the next permutation starts with.
  typedef enum logic [3:0] {
    Seed[2],
    Layer,
    Tree,
    KeyPair,
    Index,
    Left[2],
    Right[2],
    Padding,
    Feed,
    Squeeze
  } word_e;

  typedef enum logic [2:0] {
    Idle,
    Second,
    Fill,     // Takes JobPlain's first state.
    Begin,    // A permutation's first cycle, once its word is here.
    Permute,
    Offer,
    Dump      // Offers JobPlain's result, a word at a time.
  } phase_e;

  phase_e phase_q;
  word_e word_q;
  job_kind_e kind_q;
  logic reversed_q;
  logic [3:0] round_q;
  logic [2:0] count_q;  // Words squeezed, filled or dumped.
  logic [3:0][63:0] values_q;  // The operands, and then the output.
  state_t state_q, midstate_q;

  logic plain, message, filling, dumping, unused_sponge;
  assign plain = Plain && kind_q == JobPlain;
  assign message = Fed && kind_q == JobMessage;
  assign filling = Plain && phase_q == Fill;
  assign dumping = Plain && phase_q == Dump;
  assign unused_sponge = ^{sponge_i.rate, sponge_i.in_shares, sponge_i.words[4:3], sponge_i.rounds[4]};

  // ---- The input ----

  logic [63:0] word;
  word_e next_word, after_left;
  assign after_left = kind_q == JobPair ? Right0 : Fed && kind_q == JobList ? Feed : Padding;

  always_comb begin
    unique case (word_q)
      Seed0:   {word, next_word} = {pk_seed_i[63:0], Seed1};
      Seed1:   {word, next_word} = {pk_seed_i[127:64], Layer};
      Layer:   {word, next_word} = {adrs_word(subtree_i, adrs_i, 0), Tree};
      Tree:    {word, next_word} = {adrs_word(subtree_i, adrs_i, 1), KeyPair};
      KeyPair: {word, next_word} = {adrs_word(subtree_i, adrs_i, 2), Index};
      Index:   {word, next_word} = {adrs_word(subtree_i, adrs_i, 3), Left0};
      Left0:   {word, next_word} = {values_q[0], Left1};
      Left1:   {word, next_word} = {values_q[1], after_left};
      Right0:  {word, next_word} = {values_q[2], Right1};
      Right1:  {word, next_word} = {values_q[3], Padding};
      Padding: {word, next_word} = {64'(suffix(Xof)), Squeeze};
      Feed:    {word, next_word} = {Fed ? feed_i.data : '0, feed_i.last ? Squeeze : Feed};
      default: {word, next_word} = {64'b0, Squeeze};
    endcase
  end

  // ---- Control ----

  logic fed, plain_end, beginning, permuting, ending, squeezing, row_full;
  logic [3:0] number;  // Of this cycle's first round.

  assign feed_ready_o = Fed && phase_q == Begin && word_q == Feed || filling;
  assign fed = feed_ready_o && feed_valid_i;
  assign plain_end = plain && fed && feed_i.last;
  assign beginning = phase_q == Begin && (word_q != Feed || fed) && !plain_end;
  assign permuting = beginning || phase_q == Permute;

  always_comb begin
    number = 4'(skipped_rounds(Xof, word_q != Squeeze && next_word == Squeeze));
    if (plain) number = 4'(Rounds) - sponge_i.rounds[3:0];
    if (phase_q == Permute) number = round_q;
  end

  // Only a plain hash can have a permutation of one cycle.
  assign ending = 32'(round_q) == Rounds - RoundsPerCycle && phase_q == Permute ||
      plain && beginning && 32'(sponge_i.rounds[3:0]) == RoundsPerCycle;
  assign squeezing = ending && !plain && word_q == Squeeze;
  assign row_full = squeezing && (message ? &count_q[1:0] : count_q[0]);

  assign status_o.idle = phase_q == Idle;
  assign status_o.hungry = phase_q == Idle || !more_i && (row_full || phase_q == Offer);
  assign status_o.stepping = row_full && more_i;
  assign status_o.has_result = phase_q == Offer || dumping;
  assign status_o.finishing = phase_q == Offer && !(message && count_q[2]) ||
      dumping && count_q + 1 == sponge_i.words[2:0];
  assign status_o.torn = plain_end && filling;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) phase_q <= Idle;
    else if (clear_i) phase_q <= Idle;
    else if (start_i) phase_q <= kind_i == JobPair ? Second : Plain && kind_i == JobPlain ? Fill : Begin;
    else if (plain_end) phase_q <= Dump;
    else if (permuting) phase_q <= !ending ? Permute : row_full && !more_i ? Offer : Begin;
    else if (phase_q == Second && second_i || filling && fed && 32'(count_q) == Words - 1) phase_q <= Begin;
    else if (result_ready_i) phase_q <= status_o.finishing ? Idle : dumping ? Dump : Begin;
  end

  always_ff @(posedge clk_i) begin
    round_q <= number + 4'(RoundsPerCycle);
    if (start_i) begin
      {kind_q, reversed_q, count_q} <= {kind_i, reversed_i, 3'd0};
      // A plain hash permutes its first state with nothing absorbed.
      word_q <= Fed && kind_i == JobMessage ? Feed : Plain && kind_i == JobPlain ? Squeeze : Seed0;
    end else begin
      if (status_o.stepping) word_q <= KeyPair;
      else if (beginning) word_q <= plain ? Feed : next_word;
      if (status_o.stepping || plain_end) count_q <= '0;
      else if (squeezing || filling && fed || dumping && result_ready_i) count_q <= count_q + 1;
    end
  end

  // ---- State ----

  state_t permuted;
  always_comb begin
    permuted = state_q;
    permuted[0] ^= phase_q == Begin ? ordered(Xof, word) : '0;
    for (int unsigned r = 0; r < RoundsPerCycle; r++) permuted = round(permuted, number + 4'(r));
  end

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i) state_q <= FirstState;
    else if (status_o.stepping) state_q <= midstate_q;
    else if (permuting) state_q <= permuted;
    else if (filling && fed || dumping && result_ready_i) state_q <= {ordered(Xof, feed_i.data), state_q[Words-1:1]};

    if (phase_q == Begin && word_q == KeyPair) midstate_q <= state_q;
  end

  always_ff @(posedge clk_i) begin
    for (int unsigned i = 0; i < 4; i++) begin
      automatic logic right = i >= 2;
      automatic logic loading = start_i ? reversed_i == right : phase_q == Second && reversed_q != right;
      if (clear_i) values_q[i] <= '0;
      else if (loading) values_q[i] <= operand_i[64*(i%2)+:64];
      else if (squeezing && count_q[1:0] == 2'(i)) values_q[i] <= ordered(Xof, permuted[0]);
    end
  end

  assign result_o = {values_q[3:1], dumping ? ordered(Xof, state_q[0]) : values_q[0]};
endmodule
