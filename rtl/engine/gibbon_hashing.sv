// Everything that hashes: the lanes, the scheduler that starts their jobs, and the feeder of the longer inputs.
// It takes chains and other hashes on rows of the RAM, from whoever walks the trees.
module gibbon_hashing
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_masking_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_recipe_pkg::ingredients_t;
#(
    parameter config_t Config = Default,
    localparam int unsigned Lanes = lanes(Config)
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    // These may change only while nothing is pending.
    input logic         sha2_i,
    input logic         wide_i,
    input n8_t          n8_i,
    input subtree_t     subtree_i,
    input sponge_t      sponge_i,
    input ingredients_t ingredients_i,
    input logic         load_seed_i,  // value_i is PK.seed or its midstate.

    input  logic chain_valid_i,
    input  job_t chain_i,
    input  row_t chain_operand_i,
    output logic chain_taken_o,

    input  logic  hash_valid_i,
    input  hash_t hash_i,
    input  logic  other_hash_i,  // Could take its place, so it must not start before its inputs are written.
    output logic  hash_blocked_o,
    output logic  hash_fed_o,

    input  logic  message_valid_i,
    input  beat_t message_i,
    output logic  message_ready_o,
    output logic  torn_o,  // A plain hash's input has ended inside a block.

    output read_t       hash_read_o,
    output read_t       chain_read_o,
    output read_t       feed_read_o,
    input  logic        hash_granted_i,
    input  logic        chain_granted_i,
    input  logic        feed_granted_i,
    input  value_t      value_i,
    input  logic [63:0] double_word_i,

    input  supply_t supply_i,
    output demand_t demand_o,

    input  read_t emit_read_i,
    output logic  row_written_o,  // No lane had yet to write the row that the emitter asked for.

    output logic [Lanes-1:0] pending_o,  // Results that are yet to be written.
    output row_t             pending_row_o[Lanes],
    output logic             write_o,
    output row_t             write_row_o,
    output value_t           write_value_o
);
  logic hash_job_valid, hash_job_taken, second, feed_valid, feed_ready, torn_word, torn_block;
  logic [Lanes-1:0] hungry, free, start;
  job_t hash_job, job;
  row_t hash_operand;
  feed_t feed;

  logic unused_offset;
  assign unused_offset = ^emit_read_i.offset;
  assign torn_o = Config.plain_hash && (torn_word || torn_block);

  // ---- Chains go to the scheduler whole, in two parts, or to the feeder step by step ----

  logic chain_valid, chain_taken, hash_valid, hash_fed;
  job_t chain;
  row_t chain_operand;
  hash_t hash;

  if (has_keccak_prf(Config)) begin : gen_splitter
    assign {hash_valid, hash, hash_fed_o} = {hash_valid_i, hash_i, hash_fed};

    gibbon_prf_splitter u_splitter (
        .clk_i,
        .rst_ni,
        .clear_i,
        .sha2_i,
        .valid_i      (chain_valid_i),
        .chain_i,
        .operand_i    (chain_operand_i),
        .taken_o      (chain_taken_o),
        .prf_pending_i(pending_o[0] && pending_row_o[0] == chain_i.result),
        .valid_o      (chain_valid),
        .chain_o      (chain),
        .operand_o    (chain_operand),
        .taken_i      (chain_taken)
    );
  end else if (Config.chain_loop) begin : gen_whole
    assign {hash_valid, hash, hash_fed_o} = {hash_valid_i, hash_i, hash_fed};
    assign {chain_valid, chain, chain_operand, chain_taken_o} = {chain_valid_i, chain_i, chain_operand_i, chain_taken};
  end else begin : gen_stepper
    logic unused_taken;
    assign unused_taken = chain_taken;
    assign {chain_valid, chain, chain_operand} = '0;

    gibbon_stepper u_stepper (
        .clk_i,
        .rst_ni,
        .clear_i,
        .chain_valid_i,
        .chain_i,
        .chain_operand_i,
        .chain_taken_o,
        .hash_valid_i,
        .hash_i,
        .hash_fed_o,
        .valid_o(hash_valid),
        .hash_o (hash),
        .fed_i  (hash_fed)
    );
  end

  // ---- The rest ----

  gibbon_feeder #(.Config(Config)) u_feeder (
      .clk_i,
      .rst_ni,
      .clear_i,
      .sha2_i,
      .wide_i,
      .n8_i,
      .subtree_i,
      .ingredients_i,
      .valid_i       (hash_valid),
      .hash_i        (hash),
      .fed_o         (hash_fed),
      .torn_o        (torn_word),
      .job_valid_o   (hash_job_valid),
      .job_o         (hash_job),
      .operand_row_o (hash_operand),
      .job_starting_i(hash_granted_i),
      .job_taken_i   (hash_job_taken),
      .read_o        (feed_read_o),
      .granted_i     (feed_granted_i && row_written_o),
      .double_word_i,
      .message_valid_i,
      .message_i,
      .message_ready_o,
      .second_o      (second),
      .feed_valid_o  (feed_valid),
      .feed_o        (feed),
      .feed_ready_i  (feed_ready)
  );

  gibbon_scheduler #(
      .Lanes(Lanes)
  ) u_scheduler (
      .clk_i,
      .clear_i,
      .sha2_i,
      .chain_valid_i     (chain_valid),
      .chain_i           (chain),
      .chain_operand_i   (chain_operand),
      .chain_on_keccak_i (has_keccak_prf(Config) && sha2_i && chain.secret),
      .chain_taken_o     (chain_taken),
      .chain_read_o,
      .chain_granted_i,
      .hash_valid_i      (hash_job_valid),
      .hash_i            (hash_job),
      .hash_operand_i    (hash_operand),
      .hash_first_i      (hash.first),
      .hash_last_i       (hash.last),
      .hash_taken_o      (hash_job_taken),
      .hash_fed_i        (hash_fed),
      .other_hash_i,
      .hash_blocked_o,
      .hash_read_o,
      .hash_granted_i,
      .late_row_i        (emit_read_i.valid ? emit_read_i.row : feed_read_o.row),
      .late_row_written_o(row_written_o),
      .hungry_i          (hungry),
      .free_i            (free),
      .pending_i         (pending_o),
      .pending_row_i     (pending_row_o),
      .start_o           (start),
      .job_o             (job)
  );

  gibbon_lanes #(.Config(Config)) u_lanes (
      .clk_i,
      .rst_ni,
      .clear_i,
      .sha2_i,
      .n8_i,
      .subtree_i,
      .sponge_i,
      .load_seed_i,
      .hungry_o    (hungry),
      .free_o      (free),
      .start_i     (start),
      .job_i       (job),
      .operand_i   (value_i),
      .second_i    (second),
      .feed_valid_i(feed_valid),
      .feed_i      (feed),
      .feed_ready_o(feed_ready),
      .torn_o      (torn_block),
      .supply_i,
      .demand_o,
      .pending_o,
      .pending_row_o,
      .write_o,
      .write_row_o,
      .write_value_o
  );
endmodule
