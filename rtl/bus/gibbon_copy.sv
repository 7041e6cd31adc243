// The engine behind its registers and its input FIFO: all that a redundant build has twice.
module gibbon_copy
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_copy_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,

    input  chip_in_t      chip_i,
    output chip_out_t     chip_o,
    output output_t       output_o,
    input  output_state_t output_state_i,

    output health_t     health_o,
    output logic [31:0] own_verdict_o,
    input  logic [31:0] other_verdict_i  // FAULT.VERDICT: VERDICT shows the bits that both have.
);
  localparam int unsigned InDepth = Config.in_fifo_words;

  gibbon_regs_pkg::gibbon_regs__in_t  to_regs;
  gibbon_regs_pkg::gibbon_regs__out_t regs;
  logic [4:0] unused_handshake;

  gibbon_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (chip_i.request),
      .s_cpuif_req_is_wr   (chip_i.write),
      .s_cpuif_addr        (chip_i.address),
      .s_cpuif_wr_data     (chip_i.write_data),
      .s_cpuif_wr_biten    ('1),
      .s_cpuif_rd_data     (chip_o.read_data),
      .s_cpuif_rd_err      (chip_o.error),
      .s_cpuif_wr_err      (unused_handshake[0]),
      .s_cpuif_req_stall_wr(unused_handshake[1]),
      .s_cpuif_req_stall_rd(unused_handshake[2]),
      .s_cpuif_rd_ack      (unused_handshake[3]),
      .s_cpuif_wr_ack      (unused_handshake[4]),
      .hwif_in             (to_regs),
      .hwif_out            (regs)
  );

  logic busy, done, verified, job_ready, job_refused;
  key_state_t key;
  failure_e failure;
  logic [$clog2(InDepth):0] in_level;

  // ---- Which accesses are accepted ----

  logic [31:0] code;
  logic pushing, popping, accepted;
  command_e command;
  refusal_e refusal;

  assign code = regs.COMMAND.wr_data.code;
  assign pushing = regs.DATA_IN.req || regs.DATA_TAIL.req;
  assign popping = regs.DATA_OUT.data.swacc;

  logic known, interrupts, overflow;
  assign known = code inside {[32'(CommandLoadKey) : 32'(CommandSignEntropy)]};
  assign interrupts = code inside {32'(CommandAbort), 32'(CommandZeroize)};
  assign accepted = regs.COMMAND.req && known && (interrupts || !busy);
  assign overflow = pushing && busy && 32'(in_level) == InDepth;
  assign command = accepted ? command_e'(code) : overflow ? CommandAbort : CommandNone;

  always_comb begin
    refusal = RefusalNone;
    if (regs.COMMAND.req && !accepted) refusal = known ? RefusalBusy : RefusalCommand;
    if (overflow) refusal = RefusalOverflow;
    if (pushing && !busy) refusal = RefusalIdle;
    if (popping && output_state_i.level == 0) refusal = RefusalUnderflow;
    if (job_refused) refusal = RefusalJob;
  end

  // ---- Streams ----

  beat_t written, queued;
  logic from_port, engine_in_ready;

  assign from_port = regs.PORTS.in_port.value && in_level == 0;

  always_comb begin
    written = '{data: regs.DATA_IN.wr_data.data, bytes: 3'd4, last: 1'b0};
    if (regs.DATA_TAIL.req) begin
      written.bytes = 3'(regs.DATA_TAIL.wr_data.bytes);
      written.last  = regs.DATA_TAIL.wr_data.last;
    end
  end

  gibbon_fifo #(
      .Depth(InDepth),
      .Width($bits(beat_t))
  ) u_in_fifo (
      .clk_i,
      .rst_ni,
      .clear_i(!busy || command != CommandNone),
      .push_i (pushing),
      .data_i (written),
      .pop_i  (in_level != 0 && engine_in_ready),
      .data_o (queued),
      .level_o(in_level)
  );

  assign chip_o.in_ready = from_port && engine_in_ready;
  assign output_o.to_port = regs.PORTS.out_port.value;
  assign output_o.pop = popping;
  assign output_o.flush = command != CommandNone || chip_i.alert;

  // ---- The engine ----

  params_t params;
  assign params = '{
          sha2: regs.PARAMS.sha2.value,
          n8: regs.PARAMS.n8.value,
          h_prime: regs.PARAMS.h_prime.value,
          d: regs.PARAMS.d.value,
          a: regs.PARAMS.a.value,
          k: regs.PARAMS.k.value,
          lg_w: regs.PARAMS.lg_w.value,
          keccak_prf: regs.PARAMS.keccak_prf.value,
          in_shares: regs.PARAMS.in_shares.value
      };

  plain_t plain;
  assign plain = '{
          algorithm: regs.HASH.algorithm.value,
          sponge: '{
              rounds: regs.HASH.rounds.value,
              rate: regs.HASH.rate.value,
              words: regs.HASH.words.value,
              in_shares: regs.HASH.in_shares.value
          }
      };

  unit_job_t job;
  subtree_t subtree;
  adrs_t adrs;
  assign job = '{
          operation: regs.JOB.wr_data.operation,
          adrs_type: regs.JOB.wr_data.adrs_type,
          first: regs.JOB.wr_data.first,
          second: regs.JOB.wr_data.second,
          result: regs.JOB.wr_data.result
      };
  assign subtree = '{
          layer: regs.ADRS_LAYER.value.value,
          tree: {regs.ADRS_TREE_HIGH.value.value, regs.ADRS_TREE_LOW.value.value}
      };
  assign adrs = '{
          adrs_type: WotsHash,
          key_pair: regs.ADRS_KEY_PAIR.value.value,
          chain_or_height: regs.ADRS_CHAIN_OR_HEIGHT.value.value,
          hash_or_index: regs.ADRS_HASH_OR_INDEX.value.value
      };

  gibbon_engine #(.Config(Config)) u_engine (
      .clk_i,
      .rst_ni,
      .alert_i           (chip_i.alert),
      .health_o,
      .command_i         (command),
      .params_i          (params),
      .plain_i           (plain),
      .busy_o            (busy),
      .done_o            (done),
      .failure_o         (failure),
      .key_o             (key),
      .verdict_o         (own_verdict_o),
      .verified_o        (verified),
      .verdict_read_i    (regs.VERDICT.value.swacc),
      .unit_job_valid_i  (regs.JOB.req),
      .unit_job_i        (job),
      .unit_subtree_i    (subtree),
      .unit_adrs_i       (adrs),
      .unit_ready_o      (job_ready),
      .unit_refused_o    (job_refused),
      .in_valid_i        (from_port ? chip_i.in_valid : in_level != 0),
      .in_i              (from_port ? chip_i.in : queued),
      .in_ready_o        (engine_in_ready),
      .out_valid_o       (output_o.valid),
      .out_data_o        (output_o.word.data),
      .out_last_o        (output_o.word.last),
      .out_ready_i       (output_state_i.ready),
      .out_held_i        (output_state_i.held),
      .sideload_i        (chip_i.sideload),
      .sideload_request_o(chip_o.sideload_request),
      .sideload_address_o(chip_o.sideload_address),
      .entropy_request_o (chip_o.entropy_request),
      .entropy_valid_i   (chip_i.entropy_valid),
      .entropy_i         (chip_i.entropy)
  );

  // ---- What the registers show ----

  assign to_regs.ID.xof.next = 4'(Config.xof);
  assign to_regs.CAPABILITIES.keccak_lanes.next = 4'(Config.keccak_lanes);
  assign to_regs.CAPABILITIES.keccak_rounds.next = 4'(Config.keccak_rounds);
  assign to_regs.CAPABILITIES.sha2_lanes.next = 4'(Config.sha2_lanes);
  assign to_regs.CAPABILITIES.max_n.next = 6'(Config.max_n);
  assign to_regs.CAPABILITIES.engine.next = Config.engine;
  assign to_regs.CAPABILITIES.hash_unit.next = Config.hash_unit;
  assign to_regs.CAPABILITIES.plain_hash.next = Config.plain_hash;
  assign to_regs.CAPABILITIES.sha2_rounds.next = 4'(Config.sha2_rounds);
  assign to_regs.CAPABILITIES.signing.next = Config.signing;
  assign to_regs.CAPABILITIES.any_lg_w.next = Config.any_lg_w;
  assign to_regs.CAPABILITIES.only_set.next = Config.only_set != 0;
  assign to_regs.CAPABILITIES.masked.next = Config.masked;
  assign to_regs.CAPABILITIES.redundant.next = Config.redundant;
  assign to_regs.STATUS.job_ready.next = job_ready;
  assign to_regs.STATUS.busy.next = busy;
  assign to_regs.STATUS.key_valid.next = key.valid;
  assign to_regs.STATUS.sealed.next = key.sealed;
  assign to_regs.STATUS.alert.next = chip_i.alert;
  assign to_regs.STATUS.in_room.next = busy ? 8'(InDepth) - 8'(in_level) : '0;
  assign to_regs.STATUS.out_level.next = 8'(output_state_i.level);
  assign to_regs.KEY_PARAMS.value.next = key.valid ? 30'(key.params) : '0;
  assign to_regs.ERROR.failure.next = failure != FailureNone || accepted ? failure : regs.ERROR.failure.value;
  assign to_regs.ERROR.refusal.next = refusal != RefusalNone || accepted ? refusal : regs.ERROR.refusal.value;
  assign to_regs.VERDICT.value.next = verified ? own_verdict_o & other_verdict_i : '0;
  assign to_regs.INTERRUPT_STATE.done.hwset = done;
  assign to_regs.INTERRUPT_STATE.error.hwset = failure != FailureNone || refusal != RefusalNone;
  assign to_regs.DATA_OUT.data.next = output_state_i.head;
  assign to_regs.HASH.algorithm.swwe = Config.plain_hash;
  assign to_regs.HASH.rounds.swwe = Config.plain_hash;
  assign to_regs.HASH.rate.swwe = Config.plain_hash;
  assign to_regs.HASH.words.swwe = Config.plain_hash;
  assign to_regs.HASH.in_shares.swwe = Config.plain_hash;
  assign to_regs.COMMAND.wr_ack = regs.COMMAND.req;
  assign to_regs.JOB.wr_ack = regs.JOB.req;
  assign to_regs.DATA_IN.wr_ack = regs.DATA_IN.req;
  assign to_regs.DATA_TAIL.wr_ack = regs.DATA_TAIL.req;

  assign chip_o.irq_done = regs.INTERRUPT_STATE.done.value && regs.INTERRUPT_ENABLE.done.value;
  assign chip_o.irq_error = regs.INTERRUPT_STATE.error.value && regs.INTERRUPT_ENABLE.error.value;
endmodule
