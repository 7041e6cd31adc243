// All lanes, behind one job port and one result port. Lane i is a Keccak lane or a SHA-256 lane, whichever the
// parameter set calls for. If several have a result, the lowest goes first and the others wait.
module gibbon_lanes
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_masking_pkg::*;
#(
    parameter config_t Config = Default,
    localparam int unsigned Lanes = lanes(Config)
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    // These may change only while all lanes are idle.
    input logic     sha2_i,
    input n8_t      n8_i,
    input subtree_t subtree_i,
    input sponge_t  sponge_i,
    input logic     load_seed_i,  // operand_i is PK.seed (SHAKE) or SHA-256's midstate (SHA-2).

    output logic [Lanes-1:0] hungry_o,  // Will likely be free in the next cycle.
    output logic [Lanes-1:0] free_o,    // May start a job in this cycle.
    input  logic [Lanes-1:0] start_i,
    input  job_t             job_i,
    input  value_t           operand_i,

    // The rest of lane 0's input.
    input  logic  second_i,
    input  logic  feed_valid_i,
    input  feed_t feed_i,
    output logic  feed_ready_o,
    output logic  torn_o,

    input  supply_t supply_i,
    output demand_t demand_o,

    output logic [Lanes-1:0] pending_o,
    output row_t             pending_row_o[Lanes],

    output logic   write_o,
    output row_t   write_row_o,
    output value_t write_value_o  // Zero unless write_o.
);
  localparam int unsigned Pairs = (Config.sha2_lanes + 1) / 2;
  localparam int unsigned Slots = 2 * ((Lanes + 1) / 2);  // An odd lane out still sits in a pair.

  // Unless a SHA2 set can need both, one register holds either.
  localparam bit Mixed = has_keccak_prf(Config);

  value_t seed_q, prf_seed_q;
  always_ff @(posedge clk_i) begin
    if (clear_i) {seed_q, prf_seed_q} <= '0;
    else if (load_seed_i && Mixed && !sha2_i) prf_seed_q <= operand_i;
    else if (load_seed_i) seed_q <= operand_i;
  end

  lane_status_t keccak_status[Slots], sha2_status[Slots];
  value_t keccak_result[Slots], sha2_result[Slots];
  adrs_t adrs[Slots], next_adrs[Slots];
  logic [Slots-1:0] start, more, torn, has_result, written, on_sha2, keccak_feed_ready, sha2_feed_ready;

  // There, lane 0 is the masked Keccak lane for as long as it runs a PRF.
  logic starts_sha2;
  assign starts_sha2 = sha2_i && !(Mixed && job_i.secret);
  assign on_sha2 = {Slots{sha2_i}} & ~Slots'(Mixed && !keccak_status[0].idle);

  assign start = Slots'(start_i);
  assign torn_o = |torn;
  assign written = has_result & -has_result;
  assign feed_ready_o = sha2_i ? |sha2_feed_ready : |keccak_feed_ready;

  for (genvar i = 0; i < Slots; i++) begin : gen_lane
    if (i < Lanes) begin : gen_job
      lane_status_t status;
      logic finish;
      assign status = on_sha2[i] ? (i < Config.sha2_lanes ? sha2_status[i] : '0) : keccak_status[i];
      assign has_result[i] = status.has_result;
      assign torn[i] = status.torn;
      assign hungry_o[i] = status.hungry;
      assign finish = status.finishing && written[i];
      assign free_o[i] = status.idle || finish;

      gibbon_lane_job u_job (
          .clk_i,
          .rst_ni,
          .clear_i,
          .start_i    (start[i]),
          .adrs_i     (job_i.adrs),
          .steps_i    (job_i.steps),
          .row_i      (job_i.result),
          .step_i     (status.stepping),
          .written_i  (written[i]),
          .finish_i   (finish),
          .adrs_o     (adrs[i]),
          .next_adrs_o(next_adrs[i]),
          .more_o     (more[i]),
          .pending_o  (pending_o[i]),
          .row_o      (pending_row_o[i])
      );
    end else begin : gen_no_job
      logic unused_family;
      assign unused_family = on_sha2[i];
      assign {torn[i], has_result[i], adrs[i], next_adrs[i], more[i]} = '0;
    end

    if (i == 0 && Config.masked) begin : gen_masked
      gibbon_masked_lane #(.Plain(Config.plain_hash)) u_keccak (
          .clk_i,
          .rst_ni,
          .clear_i,
          .n8_i,
          .pk_seed_i     (Mixed ? prf_seed_q : seed_q),
          .subtree_i,
          .sponge_i,
          .fill_i        (supply_i.fill),
          .filling_o     (demand_o.filling),
          .mask_i        (supply_i.mask),
          .mask_used_o   (demand_o.mask_used),
          .key_read_o    (demand_o.key_read),
          .key_address_o (demand_o.key_address),
          .key_i         (supply_i.key),
          .start_i       (start[i] && !starts_sha2),
          .kind_i        (job_i.kind),
          .secret_i      (job_i.secret),
          .reversed_i    (job_i.reversed),
          .operand_i,
          .second_i,
          .next_adrs_i   (next_adrs[i]),
          .more_i        (more[i]),
          .feed_valid_i,
          .feed_i,
          .feed_ready_o  (keccak_feed_ready[i]),
          .status_o      (keccak_status[i]),
          .result_o      (keccak_result[i]),
          .result_ready_i(written[i])
      );
    end else if (i < Config.keccak_lanes && has_ascon(Config)) begin : gen_ascon
      logic unused_wide;
      assign unused_wide = ^{n8_i, next_adrs[i], seed_q[255:128]};

      gibbon_ascon_lane #(
          .Xof           (xof_of(Config)),
          .RoundsPerCycle(Config.keccak_rounds),
          .Fed           (i == 0),
          .Plain         (i == 0 && Config.plain_hash)
      ) u_ascon (
          .clk_i,
          .rst_ni,
          .clear_i,
          .pk_seed_i     (seed_q[127:0]),
          .subtree_i,
          .sponge_i,
          .start_i       (start[i] && !starts_sha2),
          .kind_i        (job_i.kind),
          .reversed_i    (job_i.reversed),
          .operand_i     (operand_i[127:0]),
          .second_i,
          .adrs_i        (adrs[i]),
          .more_i        (more[i]),
          .feed_valid_i,
          .feed_i,
          .feed_ready_o  (keccak_feed_ready[i]),
          .status_o      (keccak_status[i]),
          .result_o      (keccak_result[i]),
          .result_ready_i(written[i])
      );
    end else if (i < Config.keccak_lanes) begin : gen_keccak
      gibbon_keccak_lane #(
          .RoundsPerCycle(Config.keccak_rounds),
          .SkippedRounds (gibbon_xof_pkg::skipped_rounds(xof_of(Config), 1)),
          .Fed           (i == 0),
          .Plain         (i == 0 && Config.plain_hash)
      ) u_keccak (
          .clk_i,
          .rst_ni,
          .clear_i,
          .n8_i,
          .pk_seed_i     (seed_q),
          .subtree_i,
          .sponge_i,
          .start_i       (start[i] && !starts_sha2),
          .kind_i        (job_i.kind),
          .reversed_i    (job_i.reversed),
          .operand_i,
          .second_i,
          .next_adrs_i   (next_adrs[i]),
          .more_i        (more[i]),
          .feed_valid_i,
          .feed_i,
          .feed_ready_o  (keccak_feed_ready[i]),
          .status_o      (keccak_status[i]),
          .result_o      (keccak_result[i]),
          .result_ready_i(written[i])
      );
    end else begin : gen_no_keccak
      logic unused_adrs;
      assign unused_adrs = ^{next_adrs[i], sponge_i, job_i.reversed};
      assign {keccak_feed_ready[i], keccak_status[i], keccak_result[i]} = '0;
    end
  end

  if (!Config.masked) begin : gen_unmasked
    logic unused_masking;
    assign unused_masking = ^{supply_i, prf_seed_q};
    assign demand_o = '0;
  end

  for (genvar i = 0; i < Slots; i += 2) begin : gen_pair
    assign sha2_feed_ready[i+1] = 1'b0;
    if (i < 2 * Pairs) begin : gen_sha2
      gibbon_sha2_pair #(
          .Rounds(Config.sha2_rounds),
          .Chains(Config.chain_loop),
          .Fed   (i == 0),
          .Wide  (i == 0 && has_sha512(Config))
      ) u_sha2 (
          .clk_i,
          .rst_ni,
          .clear_i,
          .n8_i,
          .midstate_i    (seed_q),
          .subtree_i,
          .start_i       (starts_sha2 ? start[i+:2] : '0),
          .kind_i        (job_i.kind),
          .wide_i        (job_i.wide),
          .operand_i,
          .second_i,
          .adrs_i        (adrs[i:i+1]),
          .more_i        (more[i+:2]),
          .feed_valid_i,
          .feed_i,
          .feed_ready_o  (sha2_feed_ready[i]),
          .status_o      (sha2_status[i:i+1]),
          .result_o      (sha2_result[i:i+1]),
          .result_ready_i(written[i+:2])
      );
    end else begin : gen_no_sha2
      logic unused_job;
      assign unused_job = ^{adrs[i], adrs[i+1], start[i+1], more[i+1], job_i.wide};
      assign {sha2_feed_ready[i], sha2_status[i], sha2_status[i+1], sha2_result[i], sha2_result[i+1]} = '0;
    end
  end

  // Only lane 0 gives digests, which may be longer than n.
  localparam value_t ValueBits = ~value_t'(0) >> 256 - 8 * Config.max_n;

  assign write_o = |has_result;
  always_comb begin
    write_row_o   = '0;
    write_value_o = '0;
    for (int unsigned i = 0; i < Lanes; i++) begin
      if (written[i]) write_row_o |= pending_row_o[i];
      if (written[i] && on_sha2[i]) write_value_o |= sha2_result[i] & (i == 0 ? '1 : ValueBits);
      if (written[i] && !on_sha2[i]) write_value_o |= keccak_result[i] & (i == 0 ? '1 : ValueBits);
    end
  end
endmodule
