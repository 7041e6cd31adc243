// The engine behind its registers, with no bus: an access is answered in the cycle that makes it. Each bus is a
// wrapper around this module.
module gibbon_core
  import gibbon_config_pkg::*;
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        request_i,
    input  logic        write_i,
    input  logic [11:0] address_i,
    input  logic [31:0] write_data_i,
    output logic [31:0] read_data_o,
    output logic        error_o,  // No register has this address.

    input  logic  in_valid_i,
    input  beat_t in_i,
    output logic  in_ready_o,

    output logic        out_valid_o,
    output logic [31:0] out_data_o,
    output logic        out_last_o,
    input  logic        out_ready_i,

    output logic irq_done_o,
    output logic irq_error_o
);
  gibbon_config_check #(.Config(Config)) u_config_check ();

  localparam int unsigned InDepth = Config.in_fifo_words;
  localparam int unsigned OutDepth = Config.out_fifo_words;

  gibbon_regs_pkg::gibbon_regs__in_t  to_regs;
  gibbon_regs_pkg::gibbon_regs__out_t regs;
  logic [4:0] unused_handshake;

  gibbon_regs u_regs (
      .clk                 (clk_i),
      .arst_n              (rst_ni),
      .s_cpuif_req         (request_i),
      .s_cpuif_req_is_wr   (write_i),
      .s_cpuif_addr        (address_i),
      .s_cpuif_wr_data     (write_data_i),
      .s_cpuif_wr_biten    ('1),
      .s_cpuif_rd_data     (read_data_o),
      .s_cpuif_rd_err      (error_o),
      .s_cpuif_wr_err      (unused_handshake[0]),
      .s_cpuif_req_stall_wr(unused_handshake[1]),
      .s_cpuif_req_stall_rd(unused_handshake[2]),
      .s_cpuif_rd_ack      (unused_handshake[3]),
      .s_cpuif_wr_ack      (unused_handshake[4]),
      .hwif_in             (to_regs),
      .hwif_out            (regs)
  );

  logic busy, done, key_valid, job_ready, job_refused;
  failure_e failure;
  logic [31:0] verdict;
  logic [$clog2(InDepth):0] in_level;
  logic [$clog2(OutDepth):0] out_level;

  // ---- Which accesses are accepted ----

  logic [31:0] code;
  logic pushing, popping, accepted;
  command_e command;
  refusal_e refusal;

  assign code = regs.COMMAND.wr_data.code;
  assign pushing = regs.DATA_IN.req || regs.DATA_TAIL.req;
  assign popping = regs.DATA_OUT.data.swacc;

  always_comb begin
    refusal = RefusalNone;
    if (regs.COMMAND.req) begin
      if (!(code inside {[32'(CommandLoadKey) : 32'(CommandHash)]})) refusal = RefusalCommand;
      else if (busy && !(code inside {32'(CommandAbort), 32'(CommandZeroize)})) refusal = RefusalBusy;
    end
    if (pushing && 32'(in_level) == InDepth) refusal = RefusalOverflow;
    if (pushing && !busy) refusal = RefusalIdle;
    if (popping && out_level == 0) refusal = RefusalUnderflow;
    if (job_refused) refusal = RefusalJob;
  end

  assign accepted = regs.COMMAND.req && refusal == RefusalNone;
  assign command  = accepted ? command_e'(code) : refusal == RefusalOverflow ? CommandAbort : CommandNone;

  // ---- Streams ----

  beat_t written, queued;
  logic from_port, to_port, engine_in_ready, engine_out_valid, engine_out_last, out_room;
  logic [31:0] engine_out_data, out_head;

  assign from_port = regs.PORTS.in_port.value && in_level == 0;
  assign to_port = regs.PORTS.out_port.value;
  assign out_room = 32'(out_level) != OutDepth;

  always_comb begin
    written = '{data: regs.DATA_IN.wr_data.data, bytes: 3'd4, last: 1'b0};
    if (regs.DATA_TAIL.req) {written.bytes, written.last} = {3'(regs.DATA_TAIL.wr_data.bytes), regs.DATA_TAIL.wr_data.last};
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

  gibbon_fifo #(
      .Depth(OutDepth),
      .Width(32)
  ) u_out_fifo (
      .clk_i,
      .rst_ni,
      .clear_i(command != CommandNone),
      .push_i (engine_out_valid && !to_port && out_room),
      .data_i (engine_out_data),
      .pop_i  (popping && out_level != 0),
      .data_o (out_head),
      .level_o(out_level)
  );

  assign in_ready_o  = from_port && engine_in_ready;
  assign out_valid_o = to_port && engine_out_valid;
  assign out_data_o  = to_port ? engine_out_data : '0;
  assign out_last_o  = to_port && engine_out_last;

  // ---- The engine ----

  params_t params;
  assign params = '{
          sha2: regs.PARAMS.sha2.value,
          n8: regs.PARAMS.n8.value,
          h_prime: regs.PARAMS.h_prime.value,
          d: regs.PARAMS.d.value,
          a: regs.PARAMS.a.value,
          k: regs.PARAMS.k.value,
          lg_w: regs.PARAMS.lg_w.value
      };

  plain_t plain;
  assign plain = '{
          algorithm: regs.HASH.algorithm.value,
          sponge: '{rounds: regs.HASH.rounds.value, rate: regs.HASH.rate.value, words: regs.HASH.words.value}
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
      .command_i       (command),
      .params_i        (params),
      .plain_i         (plain),
      .busy_o          (busy),
      .done_o          (done),
      .failure_o       (failure),
      .key_valid_o     (key_valid),
      .verdict_o       (verdict),
      .verdict_read_i  (regs.VERDICT.value.swacc),
      .unit_job_valid_i(regs.JOB.req),
      .unit_job_i      (job),
      .unit_subtree_i  (subtree),
      .unit_adrs_i     (adrs),
      .unit_ready_o    (job_ready),
      .unit_refused_o  (job_refused),
      .in_valid_i      (from_port ? in_valid_i : in_level != 0),
      .in_i            (from_port ? in_i : queued),
      .in_ready_o      (engine_in_ready),
      .out_valid_o     (engine_out_valid),
      .out_data_o      (engine_out_data),
      .out_last_o      (engine_out_last),
      .out_ready_i     (to_port ? out_ready_i : out_room)
  );

  // ---- What the registers show ----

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
  assign to_regs.STATUS.job_ready.next = job_ready;
  assign to_regs.STATUS.busy.next = busy;
  assign to_regs.STATUS.key_valid.next = key_valid;
  assign to_regs.STATUS.in_room.next = busy ? 8'(InDepth) - 8'(in_level) : '0;
  assign to_regs.STATUS.out_level.next = 8'(out_level);
  assign to_regs.ERROR.failure.next = failure != FailureNone || accepted ? failure : regs.ERROR.failure.value;
  assign to_regs.ERROR.refusal.next = refusal != RefusalNone || accepted ? refusal : regs.ERROR.refusal.value;
  assign to_regs.VERDICT.value.next = verdict;
  assign to_regs.INTERRUPT_STATE.done.hwset = done;
  assign to_regs.INTERRUPT_STATE.error.hwset = failure != FailureNone || refusal != RefusalNone;
  assign to_regs.DATA_OUT.data.next = out_level != 0 ? out_head : '0;
  assign to_regs.HASH.algorithm.swwe = Config.plain_hash;
  assign to_regs.HASH.rounds.swwe = Config.plain_hash;
  assign to_regs.HASH.rate.swwe = Config.plain_hash;
  assign to_regs.HASH.words.swwe = Config.plain_hash;
  assign to_regs.COMMAND.wr_ack = regs.COMMAND.req;
  assign to_regs.JOB.wr_ack = regs.JOB.req;
  assign to_regs.DATA_IN.wr_ack = regs.DATA_IN.req;
  assign to_regs.DATA_TAIL.wr_ack = regs.DATA_TAIL.req;

  assign irq_done_o = regs.INTERRUPT_STATE.done.value && regs.INTERRUPT_ENABLE.done.value;
  assign irq_error_o = regs.INTERRUPT_STATE.error.value && regs.INTERRUPT_ENABLE.error.value;
endmodule
