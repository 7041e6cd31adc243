// Two SHA-256 lanes on one 64-bit datapath. They work independently, or join for a wide job as one SHA-512 lane,
// which then answers as lane 0. In the ports, index 0 is the words' upper half and index 1 the lower.
module gibbon_sha2_pair
  import gibbon_lane_pkg::*;
  import gibbon_sha2_pkg::*;
#(
    parameter int unsigned Rounds = 1,  // In a cycle.
    parameter bit          Chains = 1,
    parameter bit          Fed    = 1,  // Lane 0 runs every kind of job, not only chains.
    parameter bit          Wide   = 1   // It runs wide jobs too.
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input n8_t      n8_i,
    input value_t   midstate_i,
    input subtree_t subtree_i,

    input logic [1:0] start_i,  // A wide job starts on lane 0, when both are free.
    input job_kind_e  kind_i,
    input logic       wide_i,
    input value_t     operand_i,
    input logic       second_i,
    input adrs_t      adrs_i[2],
    input logic [1:0] more_i,

    input  logic  feed_valid_i,
    input  feed_t feed_i,
    output logic  feed_ready_o,

    output lane_status_t status_o[2],
    output value_t       result_o[2],
    input  logic [1:0]   result_ready_i
);
  logic wide, start_wide, midstate_job_q;
  logic [63:0] state[8], next_state[8], window[16], words[Rounds], digest[8];

  assign start_wide = Wide && wide_i;
  assign wide = Wide && gen_lane[0].joined;

  always_ff @(posedge clk_i) if (start_i[0]) midstate_job_q <= kind_i inside {JobMidstate, JobPlain};

  for (genvar half = 0; half < 2; half++) begin : gen_lane
    localparam int unsigned Lsb = 32 * (1 - half);

    lane_status_t status;
    logic joined, upper, feed_ready;
    logic [6:0] round;
    words_t own_state, own_next_state, own_digest, latest, addend, value;
    block_t own_window;
    logic [31:0] own_words[Rounds];
    value_t narrow_result;

    gibbon_sha2_lane #(
        .Rounds(Rounds),
        .Chains(Chains),
        .Fed   (half == 0 ? Fed : Wide),
        .Lower (half == 1)
    ) u_lane (
        .clk_i,
        .rst_ni,
        .clear_i,
        .n8_i,
        .midstate_i,
        .subtree_i,
        .start_i       (start_i[half] || start_i[0] && start_wide),
        .kind_i,
        .wide_i        (start_wide),
        .operand_i,
        .second_i,
        .adrs_i        (adrs_i[half]),
        .more_i        (more_i[half]),
        .feed_valid_i,
        .feed_i,
        .feed_ready_o  (feed_ready),
        .status_o      (status),
        .value_o       (value),
        .upper_o       (upper),
        .result_ready_i(wide ? result_ready_i[0] : result_ready_i[half]),
        .wide_o        (joined),
        .round_o       (round),
        .state_o       (own_state),
        .window_o      (own_window),
        .latest_o      (latest),
        .addend_o      (addend),
        .state_i       (own_next_state),
        .words_i       (own_words),
        .digest_i      (own_digest)
    );

    for (genvar i = 0; i < 8; i++) begin : gen_word
      assign own_next_state[i] = next_state[i][Lsb+:32];
      assign own_digest[i] = digest[i][Lsb+:32];
      assign narrow_result[32*i+:32] = swap32(value[i]);
    end
    for (genvar r = 0; r < Rounds; r++) begin : gen_schedule
      assign own_words[r] = words[r][Lsb+:32];
    end
  end

  // Lane 0 speaks for both in a wide job.
  logic unused_lower;
  assign unused_lower = ^{gen_lane[1].joined, gen_lane[1].upper, gen_lane[1].feed_ready, gen_lane[1].round[6]};
  assign feed_ready_o = gen_lane[0].feed_ready;
  assign status_o[0] = gen_lane[0].status;
  always_comb begin
    status_o[1] = gen_lane[1].status;
    status_o[1].has_result &= !wide;
  end

  // ---- Arithmetic ----

  for (genvar i = 0; i < 16; i++) begin : gen_window
    assign window[i] = {gen_lane[0].own_window[i], gen_lane[1].own_window[i]};
  end

  for (genvar i = 0; i < 8; i++) begin : gen_state
    logic [63:0] latest, addend;
    assign state[i] = {gen_lane[0].own_state[i], gen_lane[1].own_state[i]};
    assign latest = {gen_lane[0].latest[i], gen_lane[1].latest[i]};
    assign addend = {gen_lane[0].addend[i], gen_lane[1].addend[i]};
    assign digest[i] = i % 4 < Rounds ? add(wide, latest, addend) : '0;
  end

  for (genvar r = 0; r < Rounds; r++) begin : gen_round
    logic [63:0] state_in[8], state_out[8], upper_constant;
    logic [31:0] lower_constant;
    assign upper_constant = RoundConstant[{Wide && gen_lane[0].round[6], gen_lane[0].round[5:0]} | 7'(r)];
    assign lower_constant = RoundConstant[7'(gen_lane[1].round[5:0]) | 7'(r)][63:32];

    if (r == 0) begin : gen_first
      assign state_in = state;
    end else begin : gen_next
      assign state_in = gen_round[r-1].state_out;
    end

    gibbon_sha2_round u_round (
        .wide_i    (wide),
        .state_i   (state_in),
        .word_i    (window[16-Rounds+r]),
        .constant_i({upper_constant[63:32], wide ? upper_constant[31:0] : lower_constant}),
        .state_o   (state_out),
        .taps_i    ('{window[r], window[r+1], window[r+9], window[r+14]}),
        .word_o    (words[r])
    );
  end

  assign next_state = gen_round[Rounds-1].state_out;

  // ---- Results ----

  // A digest interleaves the halves. A midstate keeps them apart, as each lane will load its own.
  assign result_o[1] = gen_lane[1].narrow_result;
  always_comb begin
    result_o[0] = wide && gen_lane[0].upper ? gen_lane[1].narrow_result : gen_lane[0].narrow_result;
    if (wide && !midstate_job_q) begin
      for (int unsigned i = 0; i < 4; i++) begin
        result_o[0][64*i+:64] = gen_lane[0].upper ? swap64({gen_lane[0].value[i+4], gen_lane[1].value[i+4]})
                                                  : swap64({gen_lane[0].value[i], gen_lane[1].value[i]});
      end
    end
  end
endmodule
