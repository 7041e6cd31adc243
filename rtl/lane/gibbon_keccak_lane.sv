// SHAKE256 with the input formats of FIPS 205, section 11.1.
//
// A permutation takes 24 / RoundsPerCycle cycles. The clock edge that ends it also loads the next input, whole
// and padded: the chain's next step, or the next job while the result goes from the round logic straight to the
// RAM. So chains leave no cycle idle. H takes one cycle more for its second node. T and messages are absorbed
// at eight bytes a cycle.
module gibbon_keccak_lane
  import gibbon_keccak_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_shake_pkg::*;
#(
    parameter int unsigned RoundsPerCycle = 1,
    parameter int unsigned SkippedRounds  = 0,  // 12 makes it TurboSHAKE256.
    parameter bit          Fed            = 1,  // Runs more kinds of job than chains and H.
    parameter bit          Plain          = 1   // JobPlain among them.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,  // Drops the job and zeroes the state.

    input n8_t      n8_i,
    input value_t   pk_seed_i,
    input subtree_t subtree_i,
    input sponge_t  sponge_i,

    input logic      start_i,     // Only while idle, or as the last result is taken.
    input job_kind_e kind_i,
    input logic      reversed_i,  // H's operand is its right node.
    input value_t    operand_i,
    input logic      second_i,    // operand_i is now H's other node.
    input adrs_t     next_adrs_i,
    input logic      more_i,

    input  logic  feed_valid_i,
    input  feed_t feed_i,  // Ends with SHAKE's suffix byte; the lane adds the rest of the padding.
    output logic  feed_ready_o,

    output lane_status_t status_o,
    output value_t       result_o,
    input  logic         result_ready_i
);
  localparam int unsigned Cycles = Rounds / RoundsPerCycle;
  localparam logic [$clog2(Cycles)-1:0] FirstCycle = $clog2(Cycles)'(SkippedRounds / RoundsPerCycle);
  localparam int unsigned OpenWords = Plain ? Words : RateWords;  // Those that can be absorbed into.

  typedef enum logic [2:0] {
    Idle,
    Second,
    Absorb,
    Permute,
    Upper,   // Offers bytes 32 to 55 of a message's digest.
    Dump     // Offers JobPlain's result, a word at a time.
  } phase_e;

  phase_e phase_q;
  logic [$clog2(Cycles)-1:0] cycle_q;
  logic [4:0] position_q;  // The word to absorb into.
  logic padded_q;  // This permutation is the input's last.
  logic reversed_q, message_q, plain_q, first_block_q;
  logic [63:0] state_q[Words];

  logic plain, dumping;
  logic unused_shares;
  assign unused_shares = sponge_i.in_shares;
  assign plain   = Plain && plain_q;
  assign dumping = Plain && phase_q == Dump;

  // ---- Rounds ----

  for (genvar r = 0; r < RoundsPerCycle; r++) begin : gen_round
    logic [63:0] constant, state_in[Words], state_out[Words];
    if (r == 0) begin : gen_first
      assign state_in = state_q;
    end else begin : gen_next
      assign state_in = gen_round[r-1].state_out;
    end
    gibbon_keccak_constant #(
        .RoundsPerCycle(RoundsPerCycle),
        .Round         (r)
    ) u_constant (
        .cycle_i   (cycle_q),
        .constant_o(constant)
    );
    gibbon_keccak_round u_round (
        .state_i   (state_in),
        .constant_i(constant),
        .state_o   (state_out)
    );
  end

  logic [63:0] permuted[Words];
  assign permuted = gen_round[RoundsPerCycle-1].state_out;

  logic [OpenWords-1:0] position;
  logic [63:0] word_at_position;
  assign position = OpenWords'(1) << position_q;
  always_comb begin
    word_at_position = '0;
    for (int unsigned i = 0; i < OpenWords; i++) word_at_position |= position[i] ? state_q[i] : '0;
  end

  always_comb begin
    result_o = {permuted[3], permuted[2], permuted[1], permuted[0]};
    if (Fed && phase_q == Upper) result_o[191:0] = {state_q[6], state_q[5], state_q[4]};
    if (dumping) result_o[63:0] = word_at_position;
  end

  // ---- The feeder's words ----

  // They come from the RAM through the packer, which leaves no time to absorb them in the same cycle.
  logic feed_valid_q;
  feed_t feed_q;

  always_ff @(posedge clk_i) begin
    if (clear_i || !Fed) {feed_valid_q, feed_q} <= '0;
    else if (feed_ready_o) {feed_valid_q, feed_q} <= {feed_valid_i, feed_i};
  end

  // ---- Control ----

  job_kind_e kind;
  logic ending, near_end, permuting, absorbing, block_end, plain_end;
  assign kind = Fed || kind_i == JobPair ? kind_i : JobChain;
  assign ending = phase_q == Permute && 32'(cycle_q) == Cycles - 1;
  assign near_end = phase_q == Permute && 32'(cycle_q) >= Cycles - 2;
  assign feed_ready_o = Fed && phase_q == Absorb;
  assign absorbing = feed_ready_o && feed_valid_q;
  assign block_end = position_q + 1 == (!plain ? 5'(RateWords) : first_block_q ? 5'(Words) : sponge_i.rate);
  assign plain_end = plain && absorbing && feed_q.last;
  assign permuting = phase_q == Permute && (!status_o.has_result || result_ready_i);

  assign status_o.idle = phase_q == Idle;
  assign status_o.hungry = phase_q == Idle || near_end && padded_q && !more_i;
  assign status_o.stepping = ending && more_i;
  assign status_o.has_result = ending && padded_q && !more_i || phase_q == Upper || dumping;
  assign status_o.finishing = ending && padded_q && !more_i && !message_q || phase_q == Upper ||
      dumping && position_q + 1 == sponge_i.words;
  assign status_o.torn = plain_end && position_q != 0;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= Idle;
    end else if (clear_i) begin
      phase_q <= Idle;
    end else if (start_i) begin
      phase_q <= kind == JobChain ? Permute : kind == JobPair ? Second : Absorb;
    end else begin
      unique case (phase_q)
        Second:  if (second_i) phase_q <= Permute;
        Absorb:  if (absorbing && (feed_q.last || block_end)) phase_q <= plain_end ? Dump : Permute;
        Permute: if (ending && permuting && !more_i) phase_q <= !padded_q ? Absorb : message_q ? Upper : Idle;
        default: if (status_o.finishing && result_ready_i) phase_q <= Idle;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      cycle_q    <= FirstCycle;
      position_q <= kind == JobList ? 5'({n8_i, 1'b0}) + 4 : '0;
      padded_q   <= kind inside {JobChain, JobPair};
      reversed_q <= reversed_i;
      message_q  <= kind == JobMessage;
      {plain_q, first_block_q} <= {2{kind == JobPlain}};
    end else if (absorbing) begin
      // Keccak-p with fewer rounds leaves out the first ones.
      if (plain) cycle_q <= $bits(cycle_q)'((5'(Rounds) - sponge_i.rounds) / 5'(RoundsPerCycle));
      if (!plain_end) position_q <= position_q + 1;
      padded_q <= feed_q.last;
    end else if (permuting) begin
      cycle_q       <= ending ? FirstCycle : cycle_q + 1;
      position_q    <= '0;
      first_block_q <= 1'b0;
    end else if (dumping && result_ready_i) begin
      position_q <= position_q + 1;
    end
  end

  // ---- State ----

  // The next state is the OR of its sources, which maps to fewer gates than a chain of multiplexers.
  logic formatting, replacing;
  job_kind_e format;
  assign formatting = !clear_i && (start_i && !(kind inside {JobMessage, JobPlain}) || status_o.stepping);
  assign replacing = clear_i || start_i || status_o.stepping;
  assign format = start_i ? kind : JobChain;

  logic seconding, load_left, load_right;
  assign seconding = !clear_i && phase_q == Second && second_i;
  assign load_left = start_i ? formatting && !reversed_i : seconding && reversed_q;
  assign load_right = start_i ? formatting && reversed_i : seconding && !reversed_q;

  logic [OpenWords-1:0] absorb_into;
  logic [Words-1:0] keep;
  assign absorb_into = !replacing && absorbing ? position : '0;
  assign keep = !replacing && !permuting ? ~Words'(absorb_into) : '0;

  always_ff @(posedge clk_i) begin
    automatic logic [63:0] state[Words] = '{default: '0};

    if (!replacing && permuting) state = permuted;

    // One XOR serves all words: that is smaller than one for each.
    for (int unsigned i = 0; i < OpenWords; i++) state[i] |= absorb_into[i] ? word_at_position ^ feed_q.data : '0;
    for (int unsigned i = 0; i < Words; i++) state[i] |= keep[i] ? state_q[i] : '0;
    state[RateWords-1][63] ^= !replacing && absorbing && feed_q.last && !plain;

    if (formatting || seconding) begin
      automatic rate_t block = frame(formatting ? n8_i : '0, format, pk_seed_i, subtree_i, next_adrs_i);
      block |= placed(load_left ? n8_i : '0, 0, operand_i) | placed(load_right ? n8_i : '0, 1, operand_i);
      block |= placed(formatting && !start_i ? n8_i : '0, 0, {permuted[3], permuted[2], permuted[1], permuted[0]});
      for (int unsigned i = 0; i < RateWords; i++) state[i] |= block[i];
    end

    state_q <= state;
  end
endmodule
