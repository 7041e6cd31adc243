// Gibbon between a bus and two streams. `gibbon export` can put other wrappers, with their ports, in these two's place.
// docs/integration.md describes the parameters and ports.
module gibbon_top
  import gibbon_config_pkg::*;
#(
    parameter int unsigned KeccakLanes  = Default.keccak_lanes,
    parameter int unsigned KeccakRounds = Default.keccak_rounds,
    parameter int unsigned Sha2Lanes    = Default.sha2_lanes,
    parameter int unsigned Sha2Rounds   = Default.sha2_rounds,
    parameter int unsigned MaxN         = Default.max_n,
    parameter bit          Engine       = Default.engine,
    parameter bit          HashUnit     = Default.hash_unit,
    parameter bit          PlainHash    = Default.plain_hash,
    parameter bit          Signing      = Default.signing,
    parameter bit          AnyLgW       = Default.any_lg_w,
    parameter bit          ChainLoop    = Default.chain_loop,
    parameter bit          Masked       = Default.masked,
    parameter bit          Redundant    = Default.redundant,
    parameter bit          Shuffle      = Default.shuffle,
    parameter int unsigned InFifoWords  = Default.in_fifo_words,
    parameter int unsigned OutFifoWords = Default.out_fifo_words,
    parameter int unsigned OnlySet      = Default.only_set,
    parameter int unsigned Xof          = Default.xof
) (
    input logic clk_i,
    input logic rst_ni,

    // Bus: APB4
    input  logic        psel_i,
    input  logic        penable_i,
    input  logic        pwrite_i,
    input  logic [11:0] paddr_i,
    input  logic [31:0] pwdata_i,
    input  logic [3:0]  pstrb_i,
    input  logic [2:0]  pprot_i,
    output logic [31:0] prdata_o,
    output logic        pready_o,
    output logic        pslverr_o,

    // Streams: valid and ready
    input  logic        in_valid_i,
    input  logic [31:0] in_data_i,   // The first byte in bits 7:0.
    input  logic [2:0]  in_bytes_i,  // 0 to 4.
    input  logic        in_last_i,   // Ends a message or a signature.
    output logic        in_ready_o,
    output logic        out_valid_o,
    output logic [31:0] out_data_o,
    output logic        out_last_o,  // Ends a signature or a root.
    input  logic        out_ready_i,

    input  logic [31:0] sideload_params_i,
    output logic        sideload_request_o,
    output logic [6:0]  sideload_address_o,
    input  logic        sideload_valid_i,
    input  logic [31:0] sideload_data_i,

    output logic        entropy_request_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_data_i,

    input  logic escalate_i,
    output logic alert_o,
    output logic irq_done_o,
    output logic irq_error_o
);
  localparam config_t Config = '{
      keccak_lanes: KeccakLanes,
      keccak_rounds: KeccakRounds,
      sha2_lanes: Sha2Lanes,
      sha2_rounds: Sha2Rounds,
      max_n: MaxN,
      engine: Engine,
      hash_unit: HashUnit,
      plain_hash: PlainHash,
      signing: Signing,
      any_lg_w: AnyLgW,
      chain_loop: ChainLoop,
      masked: Masked,
      redundant: Redundant,
      shuffle: Shuffle,
      in_fifo_words: InFifoWords,
      out_fifo_words: OutFifoWords,
      only_set: OnlySet,
      xof: Xof,
      shadow: 0
  };

  logic request, write, error;
  logic [11:0] address;
  logic [31:0] write_data, read_data;

  gibbon_apb4 u_bus (
      .request_o   (request),
      .write_o     (write),
      .address_o   (address),
      .write_data_o(write_data),
      .read_data_i (read_data),
      .error_i     (error),
      .*
  );

  logic beat_valid, beat_ready, word_valid, word_last, word_ready;
  gibbon_engine_pkg::beat_t beat;
  logic [31:0] word;

  gibbon_plain_streams u_streams (
      .beat_valid_o(beat_valid),
      .beat_o      (beat),
      .beat_ready_i(beat_ready),
      .word_valid_i(word_valid),
      .word_i      (word),
      .word_last_i (word_last),
      .word_ready_o(word_ready),
      .*
  );

  gibbon_core #(.Config(Config)) u_core (
      .request_i   (request),
      .write_i     (write),
      .address_i   (address),
      .write_data_i(write_data),
      .read_data_o (read_data),
      .error_o     (error),
      .in_valid_i  (beat_valid),
      .in_i        (beat),
      .in_ready_o  (beat_ready),
      .out_valid_o (word_valid),
      .out_data_o  (word),
      .out_last_o  (word_last),
      .out_ready_i (word_ready),
      .*
  );
endmodule
