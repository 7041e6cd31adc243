// The registers and control of a SHA-256 lane, with the input format of F and PRF (FIPS 205, section 11.2). Its
// adders are in gibbon_sha2_pair. For SHA-512 two of these get the same commands, and so run in step as the
// upper and lower halves of its words.
//
// A block's first words, one for each round of a cycle, enter the schedule in the cycle before round 0, and the
// others a cycle ahead of their rounds. The last four rounds each give two words of the digest, which are added a
// cycle later. A chain's next step has begun by then, and needs no digest word in its first cycle.
module gibbon_sha2_lane
  import gibbon_lane_pkg::*;
  import gibbon_sha2_pkg::*;
#(
    parameter int unsigned Rounds = 1,  // In a cycle: 1 or 2.
    parameter bit          Chains = 1,  // Runs JobChain.
    parameter bit          Fed    = 1,  // Runs the other kinds of job.
    parameter bit          Lower  = 0   // Is the lower half in SHA-512, and otherwise runs only chains.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,  // Drops the job and zeroes the state.

    input n8_t      n8_i,
    input value_t   midstate_i,  // SHA-256's, after PK.seed's block.
    input subtree_t subtree_i,

    input logic      start_i,   // Only while idle, or as the last result is taken.
    input job_kind_e kind_i,
    input logic      wide_i,
    input value_t    operand_i,
    input logic      second_i,  // operand_i is now the lower half of SHA-512's midstate.
    input adrs_t     adrs_i,
    input logic      more_i,

    input  logic  feed_valid_i,
    input  feed_t feed_i,  // Whole blocks.
    output logic  feed_ready_o,

    output lane_status_t status_o,
    output words_t       value_o,  // A chain's value, or the chaining value of a longer input.
    output logic         upper_o,  // The second of two results is on offer.
    input  logic         result_ready_i,

    // To the adders and back.
    output logic        wide_o,
    output logic [6:0]  round_o,
    output words_t      state_o,
    output block_t      window_o,
    output words_t      latest_o,  // The first words of each half are the previous cycle's a and e,
    output words_t      addend_o,  // and what the digest adds to them.
    input  words_t      state_i,
    input  logic [31:0] words_i[Rounds],
    input  words_t      digest_i
);
  typedef enum logic [2:0] {
    Idle,
    Second,
    Lead,    // Waits for a block's first word.
    Run,
    Settle,  // Adds the last round's words.
    Result,
    Upper
  } phase_e;

  phase_e phase_q;
  logic chain_q, plain_q, two_results_q, last_block_q;

  // The feeder gives 64 bits a cycle. SHA-256 at one round a cycle keeps half of them for the next cycle, and
  // SHA-512 at two keeps them until it has the second word.
  logic [31:0] kept_word_q;
  logic kept_q;

  // ---- Control ----

  job_kind_e kind;
  logic from_scratch, starting_chain, loading, last_four, last_round, taking, fed;
  logic advance, lead, chain_lead, more, plain_end;
  assign kind = Fed ? kind_i : JobChain;
  assign from_scratch = kind inside {JobMessage, JobMidstate};
  assign starting_chain = Chains && kind == JobChain;
  assign more = chain_q && more_i;

  assign loading = round_o < 7'(16 - Rounds);
  assign last_four = round_o[6:2] == (wide_o ? 5'd19 : 5'd15);
  assign last_round = phase_q == Run && last_four && round_o[1:0] == 2'(4 - Rounds);
  assign feed_ready_o = Fed &&
      (phase_q == Lead || phase_q == Run && !chain_q && loading && (Rounds == 2 || wide_o || round_o[0]));
  assign taking = feed_ready_o && feed_valid_i;
  assign fed = taking && (Rounds == 1 || !wide_o || kept_q);
  assign advance = phase_q == Run && (fed || !feed_ready_o);
  assign plain_end = plain_q && taking && feed_i.last;
  assign lead = phase_q == Lead && fed && !plain_end;
  assign chain_lead = start_i && starting_chain || status_o.stepping;

  assign upper_o = phase_q == Upper;
  assign status_o.idle = phase_q == Idle;
  assign status_o.hungry = phase_q inside {Idle, Result, Upper} || phase_q == Settle && last_block_q;
  assign status_o.stepping = last_round && more;
  assign status_o.has_result = phase_q inside {Result, Upper};
  assign status_o.finishing = phase_q == (two_results_q ? Upper : Result);
  assign status_o.torn = plain_end && (phase_q != Lead || kept_q);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= Idle;
      wide_o  <= 1'b0;
    end else if (clear_i) begin
      phase_q <= Idle;
      wide_o  <= 1'b0;
    end else if (start_i) begin
      phase_q <= starting_chain ? Run : wide_i && !from_scratch ? Second : Lead;
      wide_o  <= wide_i;
    end else if (status_o.finishing && result_ready_i) begin
      phase_q <= Idle;
      wide_o  <= 1'b0;
    end else begin
      unique case (phase_q)
        Second:  if (second_i) phase_q <= Lead;
        Lead:    if (lead || plain_end) phase_q <= plain_end ? Result : Run;
        Run:     if (last_round && !more) phase_q <= Settle;
        Settle:  phase_q <= last_block_q ? Result : Lead;
        Result:  if (result_ready_i) phase_q <= Upper;
        default: ;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i) begin
      chain_q       <= starting_chain;
      plain_q       <= kind == JobPlain;
      two_results_q <= wide_i && (from_scratch || kind == JobPlain);
      last_block_q  <= starting_chain;
      kept_q        <= 1'b0;
    end else if (taking) begin
      last_block_q <= feed_i.last;
      kept_q       <= Rounds == 2 && !fed;
    end
    if (chain_lead || lead || clear_i) round_o <= '0;
    else if (advance) round_o <= (round_o | 7'(Rounds - 1)) + 1;
  end

  // ---- The block's words ----

  // ADRSc || value || padding. The 22 bytes of ADRSc leave the value's words two bytes out of line.
  function automatic logic [31:0] chain_word(logic [3:0] position);
    logic [175:0] adrs = compressed_adrs(subtree_i, adrs_i);
    chain_word = '0;
    for (int unsigned i = 0; i < 5; i++) if (position == 4'(i)) chain_word |= adrs[175-32*i-:32];
    if (position == 5) chain_word[31:16] |= adrs[15:0];
    for (int unsigned i = 0; i < 8; i++) begin
      if (i < 2 * n8_i && position == 4'(i + 5)) chain_word[15:0] |= value_o[i][31:16];
      if (i < 2 * n8_i && position == 4'(i + 6)) chain_word[31:16] |= value_o[i][15:0];
    end
    if (position == {n8_i, 1'b0} + 5) chain_word[15] = 1'b1;
    if (position == 15) chain_word |= 8 * (64 + 22) + 64 * 32'(n8_i);
  endfunction

  logic [31:0] first_half, second_half, own_half;
  assign {second_half, first_half} = {swap32(feed_i.data[63:32]), swap32(feed_i.data[31:0])};
  assign own_half = Lower ? second_half : first_half;

  function automatic logic [31:0] fed_word(int unsigned r);
    if (Rounds == 1) return Lower || feed_ready_o ? own_half : kept_word_q;
    if (Lower || wide_o) return r == 0 ? kept_word_q : own_half;
    return r == 0 ? first_half : second_half;
  endfunction

  // A chain's words 0 and 1 hold nothing of the job's own, so they are known before adrs_i is.
  function automatic logic [31:0] next_word(int unsigned r);
    if (!(chain_lead || lead || loading)) return words_i[r];
    if (Fed && !chain_lead && !chain_q) return fed_word(r);
    return chain_word((chain_lead ? '0 : round_o[3:0] + 4'(Rounds)) | 4'(r));
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i) kept_word_q <= '0;
    else if (taking) kept_word_q <= Rounds == 1 ? second_half : own_half;
  end

  // A clear shifts zeros in, which is cheaper than zeroing each word. It must last 16 cycles to wipe them all.
  always_ff @(posedge clk_i) begin
    if (chain_lead || lead || advance || clear_i) begin
      window_o[15-Rounds:0] <= window_o[15:Rounds];
      for (int unsigned r = 0; r < Rounds; r++) window_o[16-Rounds+r] <= clear_i ? '0 : next_word(r);
    end
  end

  // ---- Working variables and digest ----

  words_t midstate;
  for (genvar i = 0; i < 8; i++) begin : gen_midstate
    assign midstate[i] = swap32(midstate_i[32*i+:32]);
  end

  // The last four rounds' a becomes d, c, b and a in turn, and their e becomes h, g, f and e.
  logic adding_q, restarted_q;
  logic [1:0] digest_word;
  assign digest_word = -round_o[1:0];

  always_ff @(posedge clk_i) begin
    adding_q    <= phase_q == Run && last_four && !clear_i;
    restarted_q <= chain_lead;
  end

  // In a chain's first cycle the latest words' registers still hold the step before, so the midstate bypasses them.
  function automatic logic is_latest(int unsigned word);
    return word % 4 < Rounds;
  endfunction

  words_t state_q;
  assign latest_o = state_q;

  always_comb begin
    for (int unsigned i = 0; i < 8; i++) begin
      automatic logic [2:0] word = 3'(i) | 3'(digest_word);
      state_o[i]  = restarted_q && is_latest(i) ? midstate[i] : state_q[i];
      addend_o[i] = !is_latest(i) ? '0 : Fed && !chain_q ? value_o[word] : midstate[word];
    end
  end

  always_ff @(posedge clk_i) begin
    if (advance) state_q <= state_i;
    for (int unsigned i = 0; i < 8; i++) if (chain_lead && !is_latest(i)) state_q[i] <= midstate[i];
    if (lead || clear_i) state_q <= value_o;
  end

  logic take_operand;
  assign take_operand = start_i && !from_scratch || Lower && phase_q == Second && second_i;

  always_ff @(posedge clk_i) begin
    if (clear_i || start_i && from_scratch) begin
      for (int unsigned i = 0; i < 8; i++) value_o[i] <= Lower ? InitialValue[i][31:0] : InitialValue[i][63:32];
    end else if (take_operand) begin
      for (int unsigned i = 0; i < 8; i++) value_o[i] <= swap32(operand_i[32*i+:32]);
    end else if (adding_q) begin
      for (int unsigned i = 0; i < 8; i++) begin
        if (digest_word == 2'(i - i % Rounds)) value_o[i] <= digest_i[i/4*4+i%Rounds];
      end
    end
  end
endmodule
