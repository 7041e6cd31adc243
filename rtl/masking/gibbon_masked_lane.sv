// SHAKE256 on a three-share threshold implementation, at one round a cycle. It runs gibbon_keccak_lane's jobs.
//
// MASK.CHAIN: each hash starts with a cycle that adds every share to the one before it. That turns the old state
// into a sharing of zero whose masks are still uniform. Public input is added to share 0, and a chain's value or a
// key share by share. So a chain's step takes 25 cycles and is never unmasked, and 3,200 bits of masks are drawn only
// once in an operation.
//
// MASK.GATE: the gates in front of the unmasking XOR open a cycle after the last round, once the state has settled,
// and only for the words of the result.
module gibbon_masked_lane
  import gibbon_keccak_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_shake_pkg::RateWords;
  import gibbon_masking_pkg::*;
#(
    parameter bit Plain = 1
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,  // Drops the job and zeroes the shares.

    input n8_t      n8_i,
    input value_t   pk_seed_i,
    input subtree_t subtree_i,
    input sponge_t  sponge_i,

    input  logic        fill_i,  // While idle: draws the state's masks.
    output logic        filling_o,
    input  logic [63:0] mask_i,
    output logic        mask_used_o,

    output logic         key_read_o,
    output key_address_t key_address_o,
    input  shared_word_t key_i,  // In the next cycle.

    input logic      start_i,
    input job_kind_e kind_i,
    input logic      secret_i,
    input logic      reversed_i,
    input value_t    operand_i,
    input logic      second_i,
    input adrs_t     next_adrs_i,
    input logic      more_i,

    input  logic  feed_valid_i,
    input  feed_t feed_i,
    output logic  feed_ready_o,

    output lane_status_t status_o,
    output value_t       result_o,
    input  logic         result_ready_i
);
  typedef enum logic [3:0] {
    Idle,
    Fill,     // Adds masks to share 0, twice over.
    Spread,   // Moves them into the other shares, after each time.
    Key,      // Adds the key's shares, four bytes a cycle.
    Second,
    Absorb,
    Permute,
    Step,     // Starts a chain's next hash.
    Settle,
    Result
  } phase_e;

  phase_e phase_q;
  job_kind_e kind_q;
  logic [4:0] cycle_q, position_q;
  logic [1:0] pass_q;  // Over the state, when it is filled or when it goes in or out share by share.
  logic secret_q, reversed_q, padded_q, first_block_q;
  logic [Words-1:0] reveal_q;
  logic [Shares-1:0] reveal_shares_q;

  logic plain, in_shares, two_rows, permuting, absorbing, plain_end, last_pass, pass_end, key_end, seconding, written;
  assign plain = Plain && kind_q == JobPlain;
  assign in_shares = plain && sponge_i.in_shares;
  assign two_rows = kind_q == JobMessage && !secret_q;
  assign permuting = phase_q == Permute;
  assign absorbing = feed_ready_o && feed_valid_i;
  assign plain_end = plain && absorbing && feed_i.last;
  assign key_end = cycle_q + 1 == 5'({n8_i, 1'b0});
  assign seconding = phase_q == Second && second_i;
  assign written = phase_q == Result && result_ready_i;
  assign last_pass = !in_shares || phase_q == Absorb && !first_block_q || pass_q == 2;

  always_comb begin
    unique case (phase_q)
      Absorb:  pass_end = position_q + 1 == (!plain ? 5'(RateWords) : first_block_q ? 5'(Words) : sponge_i.rate);
      Result:  pass_end = position_q + 1 == (plain ? sponge_i.words : two_rows ? 2 : 1);
      default: pass_end = position_q + 1 == 5'(Words);
    endcase
  end

  assign filling_o = phase_q inside {Fill, Spread};
  assign feed_ready_o = phase_q == Absorb;
  assign status_o.idle = phase_q == Idle;
  assign status_o.hungry = phase_q inside {Idle, Settle, Result};
  assign status_o.stepping = phase_q == Step;
  assign status_o.has_result = phase_q == Result;
  assign status_o.finishing = phase_q == Result && pass_end && last_pass;
  assign status_o.torn = plain_end && (position_q != 0 || pass_q != 0);

  // ---- Phases ----

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      phase_q <= Idle;
    end else if (clear_i) begin
      phase_q <= Idle;
    end else if (start_i) begin
      phase_q <= secret_i ? Key : kind_i == JobChain ? Permute : kind_i == JobPair ? Second : Absorb;
    end else begin
      unique case (phase_q)
        Idle:    if (fill_i) phase_q <= Fill;
        Fill:    if (pass_end) phase_q <= Spread;
        Spread:  phase_q <= pass_q == 2 ? Idle : Fill;
        Key:     if (key_end) phase_q <= kind_q == JobChain ? Permute : Absorb;
        Second:  if (second_i) phase_q <= Permute;
        Absorb:  if (absorbing && (feed_i.last || pass_end && last_pass)) phase_q <= plain_end ? Settle : Permute;
        Permute: if (32'(cycle_q) == Rounds - 1) phase_q <= more_i ? Step : padded_q ? Settle : Absorb;
        Step:    phase_q <= Permute;
        Settle:  phase_q <= Result;
        default: if (written && status_o.finishing) phase_q <= Idle;
      endcase
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_i || phase_q == Idle) begin
      {cycle_q, position_q, pass_q} <= '0;
    end else if (phase_q == Key) begin
      cycle_q <= key_end ? '0 : cycle_q + 1;
      if (cycle_q[0]) position_q <= position_q + 1;
    end else if (phase_q == Fill || absorbing && !plain_end || written) begin
      position_q <= pass_end ? '0 : position_q + 1;
      if (pass_end) pass_q <= pass_q + 1;
      if (plain) cycle_q <= 5'(Rounds) - sponge_i.rounds;
    end else if (permuting) begin
      cycle_q <= 32'(cycle_q) == Rounds - 1 ? '0 : cycle_q + 1;
      {position_q, pass_q, first_block_q} <= '0;
    end
    if (absorbing) padded_q <= feed_i.last;

    if (start_i) begin
      {kind_q, secret_q, reversed_q, first_block_q} <= {kind_i, secret_i, reversed_i, 1'b1};
      padded_q <= kind_i inside {JobChain, JobPair};
      if (kind_i == JobChain) position_q <= 5'(n8_i) + 4;
      if (kind_i == JobList) position_q <= 5'({n8_i, 1'b0}) + 4;
    end
  end

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {reveal_q, reveal_shares_q} <= '0;
    end else if (clear_i || written && status_o.finishing) begin
      {reveal_q, reveal_shares_q} <= '0;
    end else if (phase_q == Settle) begin
      reveal_q        <= plain ? 1 : two_rows ? 'hf : Words'(4'hf >> 3'd4 - n8_i);
      reveal_shares_q <= in_shares ? 1 : '1;
    end else if (written) begin
      reveal_q <= !plain ? 'hf0 : pass_end ? 1 : reveal_q << 1;
      if (pass_end) reveal_shares_q <= reveal_shares_q << 1;
    end
  end

  // ---- The shares ----

  assign key_read_o = start_i && secret_i || phase_q == Key && !key_end;
  assign key_address_o = start_i ? '{kind_i != JobChain, '0} : '{kind_q != JobChain, cycle_q[2:0] + 3'd1};

  logic framing;
  share_control_t control;
  public_control_t public_control;
  assign framing = start_i && !(kind_i inside {JobMessage, JobPlain});
  assign mask_used_o = phase_q == Fill || control.cancel;
  assign control = '{
          permute: permuting && !clear_i,
          keep: !permuting && !clear_i,
          cancel: start_i || phase_q inside {Step, Spread},
          move_n8: phase_q == Step ? n8_i : '0,
          absorb: Words'(phase_q inside {Fill, Key} || absorbing && !plain_end) << position_q,
          reveal: reveal_q
      };
  assign public_control = '{
          round: cycle_q,
          frame_n8: framing || phase_q == Step ? n8_i : '0,
          left_n8: framing && !secret_i && !reversed_i || seconding && reversed_q ? n8_i : '0,
          right_n8: framing && reversed_i || seconding && !reversed_q ? n8_i : '0,
          kind: start_i ? kind_i : JobChain,
          pad: absorbing && feed_i.last && !plain
      };

  logic [63:0] words[Shares];
  always_comb begin
    for (int unsigned s = 0; s < Shares; s++) words[s] = cycle_q[0] ? {key_i[s], 32'b0} : {32'b0, key_i[s]};
    words[0] |= (phase_q == Fill ? mask_i : '0) | (phase_q == Absorb ? feed_i.data : '0);
  end

  value_t revealed;
  gibbon_masked_state #(.Plain(Plain)) u_state (
      .clk_i,
      .control_i     (control),
      .words_i       (words),
      .fresh_guards_i(mask_i[3:0]),
      .reveal_i      (reveal_shares_q),
      .public_i      (public_control),
      .pk_seed_i,
      .subtree_i,
      .adrs_i        (next_adrs_i),
      .operand_i,
      .revealed_o    (revealed)
  );

  always_comb begin
    result_o = revealed;
    if (plain) result_o[63:0] |= revealed[127:64] | revealed[191:128] | revealed[255:192];
  end
endmodule
