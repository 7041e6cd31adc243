// All three levels, between one input stream and one output stream. This module is the wiring;
// docs/architecture.md has the picture.
module gibbon_engine
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_masking_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic    alert_i,  // Wipes everything, and keeps it so.
    output health_t health_o,

    input  command_e    command_i,   // For one cycle. While busy, only abort or zeroize.
    input  params_t     params_i,    // Taken with the command. One that uses the key uses its set instead.
    input  plain_t      plain_i,     // Likewise.
    output logic        busy_o,
    output logic        done_o,
    output failure_e    failure_o,
    output key_state_t  key_o,
    output logic [31:0] verdict_o,
    output logic        verified_o,  // Or else verdict_o is no verification's, or not yet final.
    input  logic        verdict_read_i,

    input  logic      unit_job_valid_i,
    input  unit_job_t unit_job_i,
    input  subtree_t  unit_subtree_i,
    input  adrs_t     unit_adrs_i,
    output logic      unit_ready_o,
    output logic      unit_refused_o,

    input  logic  in_valid_i,
    input  beat_t in_i,
    output logic  in_ready_o,

    output logic        out_valid_o,
    output logic [31:0] out_data_o,
    output logic        out_last_o,
    input  logic        out_ready_i,
    input  logic        out_held_i,  // The operation must not end yet.

    input  sideload_t         sideload_i,
    output logic              sideload_request_o,
    output sideload_address_t sideload_address_o,

    output logic        entropy_request_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i
);
  import gibbon_sequencer_pkg::*;

  localparam int unsigned Lanes = lanes(Config);

  // The clients of the RAM's read port, the most urgent first.
  typedef enum int {
    ReadHashOperand,
    ReadChainOperand,
    ReadDigit,
    ReadFeeder,
    ReadPosition,
    ReadEmitter,
    ReadVerdict,
    ReadSeed,
    Clients
  } client_e;

  read_t reads[Clients];
  logic [Clients-1:0] granted;
  value_t read_value;
  logic [63:0] read_double_word;
  logic [31:0] read_word;
  logic read_bit;

  op_t op, next_op;
  steps_t step;
  params_t set, params;
  derived_t derived;
  sponge_t sponge;
  demand_t demand;
  subtree_t subtree, walked_subtree;
  logic launch, fors, clear, wide, making_key, seeding, silent, at_top, checking, in_range, supported, wiped;
  logic loading_rows, loading_signature, misframed, starved, torn, in_unit, unit_open;
  logic position_busy, walker_busy, emitter_busy, verdict_busy, step_hash_q;
  logic [24:0] leaf;
  logic [5:0] fors_trees;
  logic [30:0] fors_leaf;
  logic [24:0] shuffle;
  logic [Lanes-1:0] pending;
  row_t ring_head, ring_last;

  // ---- Sequencing ----

  logic quiet, emit_final;
  assign clear  = step[Wipe] || step[Stop];
  assign busy_o = !step[Idle] && !alert_i;
  assign in_unit = Config.hash_unit && (step[Unit] || !Config.engine);
  assign subtree = in_unit ? unit_subtree_i : walked_subtree;

  always_ff @(posedge clk_i) at_top <= walked_subtree.layer == 5'(params.d - 1);

  // The lanes may run on into the next step where that waits for each row that it reads.
  logic draining;
  assign draining = |pending && !(step[Path] || step[EmitSecrets] || step[NextFors] || step[Resume] && fors);

  always_comb begin
    quiet = !(checking || loading_rows || position_busy || walker_busy || unit_open || emitter_busy || verdict_busy ||
              step_hash_q || draining || seeding || demand.filling || emit_final && out_held_i);
    if (step[Drain]) quiet = !loading_signature;
    if (step[Wipe] || step[Scrub]) quiet = wiped;
  end

  gibbon_sequencer #(.Config(Config)) u_sequencer (
      .clk_i,
      .rst_ni,
      .alert_i,
      .command_i,
      .done_o,
      .failure_o,
      .in_range_i    (in_range),
      .supported_i   (supported),
      .key_valid_i   (key_o.valid),
      .sealed_i      (key_o.sealed),
      .in_shares_i   (params.in_shares || sponge.in_shares),
      .keccak_prf_i  (params.keccak_prf && (op.uses_key || op.keygen)),
      .sha2_i        (params.sha2),
      .wide_i        (wide),
      .at_top_i      (at_top),
      .last_fors_i   (fors_trees == params.k),
      .root_matches_i(verdict_o == 32'(VerdictValid)),
      .misframed_i   (misframed),
      .cut_short_i   (starved && !loading_signature || torn),
      .silent_i      (silent),
      .quiet_i       (quiet),
      .op_o          (op),
      .step_o        (step),
      .launch_o      (launch),
      .fors_o        (fors)
  );

  logic load, step_hash_valid, walk_valid, emit;
  logic [1:0] load_share;
  row_t load_first, load_last, seed_row, emit_first, emit_last;
  n8_t row_n8;
  hash_t step_hash;
  walk_t walk;
  gibbon_recipe_pkg::ingredients_t ingredients;

  gibbon_steps #(.Config(Config)) u_steps (
      .op_i         (op),
      .step_i       (step),
      .fors_i       (fors),
      .params_i     (params),
      .wide_i       (wide),
      .sponge_i     (sponge),
      .shuffle_i    (shuffle),
      .at_top_i     (at_top),
      .leaf_i       (leaf),
      .fors_trees_i (fors_trees),
      .fors_leaf_i  (fors_leaf),
      .ring_head_i  (ring_head),
      .ring_last_i  (ring_last),
      .row_n8_o     (row_n8),
      .load_o       (load),
      .load_first_o (load_first),
      .load_last_o  (load_last),
      .load_share_o (load_share),
      .hash_valid_o (step_hash_valid),
      .hash_o       (step_hash),
      .ingredients_o(ingredients),
      .seed_row_o   (seed_row),
      .walk_valid_o (walk_valid),
      .walk_o       (walk),
      .emit_o       (emit),
      .emit_first_o (emit_first),
      .emit_last_o  (emit_last),
      .emit_final_o (emit_final)
  );

  logic unused_op;
  assign next_op   = decode(Config, command_i);
  assign unused_op = ^next_op;

  gibbon_params #(.Config(Config)) u_params (
      .clk_i,
      .load_i      (!busy_o && command_i != CommandNone),
      .params_i    (next_op.uses_key ? key_o.params : next_op.sideload ? sideload_i.params : params_i),
      .is_plain_i  (next_op.plain),
      .plain_i,
      .making_key_i(making_key),
      .params_o    (set),
      .derived_o   (derived),
      .sponge_o    (sponge),
      .busy_o      (checking),
      .in_range_o  (in_range),
      .supported_o (supported)
  );

  // A set with the Keccak PRF is a SHAKE set in two steps.
  always_comb begin
    params = set;
    params.sha2 &= !(set.keccak_prf && (step[PrfSeed] || step[Randomize]));
  end
  assign wide = derived.wide && params.sha2;
  assign making_key = makes_key(op);

  gibbon_key_store u_key_store (
      .clk_i,
      .rst_ni,
      .wipe_i      (step[Wipe]),
      .invalidate_i(making_key && load),
      .commit_i    (making_key && done_o),
      .seal_i      ((op.seal || op.sideload) && done_o),
      .params_i    (set),
      .key_o
  );

  // ---- Who gives the jobs: the walker, or firmware ----

  logic chain_valid, chain_taken, node_hash_valid, other_hash, hash_blocked, hash_fed;
  job_t chain;
  hash_t node_hash;
  row_t chain_operand, load_row, pending_row[Lanes];

  logic walker_chain_valid, walker_hash_valid, unit_chain_valid, unit_hash_valid, unit_load, unit_emit;
  job_t walker_chain, unit_chain;
  hash_t walker_hash, unit_hash;
  row_t walker_operand, unit_operand, unit_row;

  assign {chain_valid, chain, chain_operand, node_hash_valid, node_hash} =
      in_unit ? {unit_chain_valid, unit_chain, unit_operand, unit_hash_valid, unit_hash}
              : {walker_chain_valid, walker_chain, walker_operand, walker_hash_valid, walker_hash};

  // Signing checks its key with the verdict's comparator, and that result must not pass for a verdict.
  assign verified_o = op.verify && step[Idle] && !alert_i;

  if (Config.engine) begin : gen_engine
    gibbon_position #(.Config(Config)) u_position (
        .clk_i,
        .rst_ni,
        .clear_i     (clear),
        .params_i    (params),
        .derived_i   (derived),
        .to_top_i    (launch && step[Seed]),
        .to_bottom_i (launch && (step[Preview] || step[Locate])),
        .climb_i     (launch && (step[Ascend] || step[Climb])),
        .next_fors_i (launch && step[NextFors]),
        .busy_o      (position_busy),
        .read_o      (reads[ReadPosition]),
        .granted_i   (granted[ReadPosition]),
        .bit_i       (read_bit),
        .subtree_o   (walked_subtree),
        .leaf_o      (leaf),
        .fors_trees_o(fors_trees),
        .fors_leaf_o (fors_leaf)
    );

    gibbon_walker #(.Config(Config)) u_walker (
        .clk_i,
        .rst_ni,
        .clear_i        (clear),
        .params_i       (params),
        .derived_i      (derived),
        .start_i        (launch && walk_valid),
        .walk_i         (walk),
        .busy_o         (walker_busy),
        .ring_loaded_i  (load_row),
        .ring_head_o    (ring_head),
        .ring_last_o    (ring_last),
        .starved_o      (starved),
        .digit_read_o   (reads[ReadDigit]),
        .digit_granted_i(granted[ReadDigit]),
        .bit_i          (read_bit),
        .chain_valid_o  (walker_chain_valid),
        .chain_o        (walker_chain),
        .chain_operand_o(walker_operand),
        .chain_taken_i  (chain_taken && !in_unit),
        .hash_valid_o   (walker_hash_valid),
        .hash_o         (walker_hash),
        .other_hash_o   (other_hash),
        .hash_blocked_i (hash_blocked),
        .hash_fed_i     (hash_fed)
    );

    gibbon_verdict u_verdict (
        .clk_i,
        .rst_ni,
        .clear_i   (clear),
        .forget_i  (step[Check] || step[Wipe] || verified_o && verdict_read_i),
        .n8_i      (params.n8),
        .start_i   (launch && (step[CheckKey] || step[Judge])),
        .expected_i(ingredients.pk_root),
        .busy_o    (verdict_busy),
        .read_o    (reads[ReadVerdict]),
        .granted_i (granted[ReadVerdict]),
        .word_i    (read_word),
        .verdict_o
    );
  end else begin : gen_no_engine
    logic unused_walk;
    assign unused_walk = ^{granted, read_bit, derived, walk_valid, walk, verdict_read_i, hash_blocked};
    assign {position_busy, reads[ReadPosition], walked_subtree, leaf, fors_trees, fors_leaf} = '0;
    assign {walker_busy, reads[ReadDigit], ring_head, ring_last, starved} = '0;
    assign {walker_chain_valid, walker_chain, walker_operand, walker_hash_valid, walker_hash, other_hash} = '0;
    assign {verdict_busy, reads[ReadVerdict], verdict_o} = '0;
  end

  if (Config.hash_unit) begin : gen_unit
    gibbon_unit #(.Config(Config)) u_unit (
        .clk_i,
        .rst_ni,
        .clear_i        (clear),
        .open_i         (launch && step[Unit]),
        .keyed_i        (op.uses_key),
        .open_o         (unit_open),
        .request_valid_i(unit_job_valid_i),
        .request_i      (unit_job_i),
        .adrs_i         (unit_adrs_i),
        .ready_o        (unit_ready_o),
        .refused_o      (unit_refused_o),
        .pending_i      (pending),
        .pending_row_i  (pending_row),
        .chain_valid_o  (unit_chain_valid),
        .chain_o        (unit_chain),
        .chain_operand_o(unit_operand),
        .chain_taken_i  (chain_taken),
        .hash_valid_o   (unit_hash_valid),
        .hash_o         (unit_hash),
        .hash_fed_i     (hash_fed),
        .load_o         (unit_load),
        .emit_o         (unit_emit),
        .row_o          (unit_row),
        .moving_i       (loading_rows || emitter_busy)
    );
  end else begin : gen_no_unit
    logic unused_job;
    row_t unused_rows[Lanes];
    assign unused_job = ^{unit_job_i, unit_adrs_i};
    assign unused_rows = pending_row;
    assign unit_refused_o = unit_job_valid_i;
    assign {unit_open, unit_ready_o, unit_load, unit_emit, unit_row} = '0;
    assign {unit_chain_valid, unit_chain, unit_operand, unit_hash_valid, unit_hash} = '0;
  end

  // ---- Hashing ----

  // The feeder serves those jobs, or else a step's one hash.
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) step_hash_q <= 1'b0;
    else step_hash_q <= step_hash_valid && (launch || step_hash_q && !hash_fed);
  end

  logic result, message_ready, row_written;
  row_t result_row;
  value_t result_value;
  logic [63:0] mask;
  shared_word_t key_shares;
  assign reads[ReadSeed] = '{valid: launch && (step[Seed] || step[PrfSeed]), row: seed_row, offset: '0};

  gibbon_hashing #(.Config(Config)) u_hashing (
      .clk_i,
      .rst_ni,
      .clear_i        (clear),
      .sha2_i         (params.sha2),
      .wide_i         (wide),
      .n8_i           (params.n8),
      .subtree_i      (subtree),
      .sponge_i       (sponge),
      .ingredients_i  (ingredients),
      .load_seed_i    (granted[ReadSeed]),
      .chain_valid_i  (chain_valid),
      .chain_i        (chain),
      .chain_operand_i(chain_operand),
      .chain_taken_o  (chain_taken),
      .hash_valid_i   (step_hash_q || node_hash_valid),
      .hash_i         (step_hash_q ? step_hash : node_hash),
      .other_hash_i   (other_hash),
      .hash_blocked_o (hash_blocked),
      .hash_fed_o     (hash_fed),
      .message_valid_i(in_valid_i),
      .message_i      (in_i),
      .message_ready_o(message_ready),
      .torn_o         (torn),
      .hash_read_o    (reads[ReadHashOperand]),
      .chain_read_o   (reads[ReadChainOperand]),
      .feed_read_o    (reads[ReadFeeder]),
      .hash_granted_i (granted[ReadHashOperand]),
      .chain_granted_i(granted[ReadChainOperand]),
      .feed_granted_i (granted[ReadFeeder]),
      .value_i        (read_value),
      .double_word_i  (read_double_word),
      .supply_i       ('{fill: launch && step[Mask], mask: mask, key: key_shares}),
      .demand_o       (demand),
      .emit_read_i    (reads[ReadEmitter]),
      .row_written_o  (row_written),
      .pending_o      (pending),
      .pending_row_o  (pending_row),
      .write_o        (result),
      .write_row_o    (result_row),
      .write_value_o  (result_value)
  );

  // ---- In, out and storage ----

  logic source_valid, stream_ready, load_ready, load_write, at_secret, load_secret;
  beat_t source;
  logic [2:0] load_word;
  logic [31:0] load_data;

  // The signature may come in as soon as whatever precedes it has.
  logic signature_next;
  assign signature_next = op.verify && (op.from_digest ? launch && step[Seed] : step[Digest] && hash_fed);
  assign in_ready_o = (stream_ready || message_ready) && !clear;
  assign at_secret = load_row <= RowSkPrf;
  assign load_secret = Config.masked && load_write && at_secret;

  gibbon_sources u_sources (
      .clk_i,
      .from_sideload_i (op.sideload),
      .from_entropy_i  (op.from_entropy),
      .seeding_i       (seeding),
      .stream_valid_i  (in_valid_i),
      .stream_i        (in_i),
      .stream_ready_o  (stream_ready),
      .address_i       ('{share: at_secret ? load_share : '0, value: load_row[1:0], word: load_word}),
      .sideload_request_o,
      .sideload_address_o,
      .sideload_valid_i(sideload_i.valid),
      .sideload_i      (sideload_i.data),
      .entropy_request_o,
      .entropy_valid_i,
      .entropy_i,
      .valid_o         (source_valid),
      .beat_o          (source),
      .ready_i         (load_ready),
      .silent_o        (silent)
  );

  gibbon_loader #(.Config(Config)) u_loader (
      .clk_i,
      .rst_ni,
      .clear_i            (clear),
      .n8_i               (row_n8),
      .start_rows_i       (launch && load || unit_load),
      .first_i            (unit_open ? unit_row : load_first),
      .last_i             (unit_open ? unit_row : load_last),
      .start_signature_i  (signature_next),
      .ring_head_i        (ring_head),
      .surplus_i          (step[Drain]),
      .loading_rows_o     (loading_rows),
      .loading_signature_o(loading_signature),
      .misframed_o        (misframed),
      .valid_i            (source_valid),
      .beat_i             (source),
      .ready_o            (load_ready),
      .blocked_i          (result),
      .write_o            (load_write),
      .row_o              (load_row),
      .word_o             (load_word),
      .data_o             (load_data)
  );

  gibbon_emitter #(.Config(Config)) u_emitter (
      .clk_i,
      .rst_ni,
      .clear_i  (clear),
      .n8_i     (row_n8),
      .start_i  (launch && emit || unit_emit),
      .first_i  (unit_open ? unit_row : emit_first),
      .last_i   (unit_open ? unit_row : emit_last),
      .final_i  (emit_final),
      .busy_o   (emitter_busy),
      .read_o   (reads[ReadEmitter]),
      .granted_i(granted[ReadEmitter] && row_written),
      .word_i   (read_word),
      .valid_o  (out_valid_o),
      .data_o   (out_data_o),
      .last_o   (out_last_o),
      .ready_i  (out_ready_i)
  );

  // The wipe starts a cycle late, once the lanes and the loader have stopped writing.
  gibbon_scratch #(
      .Config (Config),
      .Clients(Clients)
  ) u_scratch (
      .clk_i,
      .rst_ni,
      .wipe_i        ((step[Wipe] || step[Scrub]) && !launch),
      .slots_only_i  (step[Scrub]),
      .wiped_o       (wiped),
      .result_i      (result),
      .result_row_i  (result_row),
      .result_value_i(result_value),
      .load_i        (load_write && !load_secret),
      .load_row_i    (load_row),
      .load_word_i   (load_word),
      .load_data_i   (load_data),
      .read_i        (reads),
      .granted_o     (granted),
      .value_o       (read_value),
      .double_word_o (read_double_word),
      .word_o        (read_word),
      .bit_o         (read_bit)
  );

  // ---- Countermeasures ----

  logic key_used_mask;

  if (Config.masked || Config.shuffle) begin : gen_randomness
    gibbon_randomness #(.Config(Config)) u_randomness (
        .clk_i,
        .rst_ni,
        .clear_i     (clear),
        .reseed_i    (launch && step[Reseed]),
        .same_masks_i(op.plain),
        .seeding_o   (seeding),
        .entropy_valid_i,
        .entropy_i,
        .mask_o      (mask),
        .mask_used_i (demand.mask_used || key_used_mask),
        .walking_i   (walker_busy),
        .shuffle_o   (shuffle)
    );
  end else begin : gen_no_randomness
    logic unused_masks;
    assign unused_masks = demand.mask_used ^ key_used_mask;
    assign {seeding, mask, shuffle} = '0;
  end

  if (Config.masked) begin : gen_key_shares
    gibbon_key_shares u_key_shares (
        .clk_i,
        .rst_ni,
        .wipe_i        (step[Wipe]),
        .mask_i        (mask),
        .mask_used_o   (key_used_mask),
        .load_i        (load_secret),
        .in_shares_i   (params.in_shares),
        .load_share_i  (load_share),
        .load_address_i('{prf: load_row[0], word: load_word}),
        .load_data_i   (load_data),
        .read_i        (demand.key_read),
        .read_address_i(demand.key_address),
        .shares_o      (key_shares)
    );
  end else begin : gen_no_key_shares
    logic unused_read;
    assign unused_read = ^{demand.key_read, demand.key_address};
    assign {key_used_mask, key_shares} = '0;
  end

  if (Config.redundant) begin : gen_health
    gibbon_health u_health (
        .clk_i,
        .rst_ni,
        .step_i        (step),
        .result_i      (result),
        .result_row_i  (result_row),
        .result_value_i(result_value),
        .health_o
    );
  end else begin : gen_no_health
    assign health_o = '0;
  end
endmodule
