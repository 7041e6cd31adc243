// Gibbon on APB4 (ARM IHI 0024), with no wait states. docs/integration.md describes the parameters and ports.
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
    parameter int unsigned OnlySet      = Default.only_set
) (
    input logic clk_i,
    input logic rst_ni,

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
      shadow: 0
  };

  // A write to part of a register is a bus error, and changes nothing.
  logic access, partial, no_register, unused_protection;
  assign access = psel_i && penable_i;
  assign partial = pwrite_i && pstrb_i != '1;
  assign pready_o = 1'b1;
  assign pslverr_o = access && partial || no_register;
  assign unused_protection = ^pprot_i;

  gibbon_core #(.Config(Config)) u_core (
      .clk_i,
      .rst_ni,
      .request_i   (access && !partial),
      .write_i     (pwrite_i),
      .address_i   (paddr_i),
      .write_data_i(pwdata_i),
      .read_data_o (prdata_o),
      .error_o     (no_register),
      .in_valid_i,
      .in_i        ('{data: in_data_i, bytes: in_bytes_i, last: in_last_i}),
      .in_ready_o,
      .out_valid_o,
      .out_data_o,
      .out_last_o,
      .out_ready_i,
      .sideload_params_i,
      .sideload_request_o,
      .sideload_address_o,
      .sideload_valid_i,
      .sideload_data_i,
      .entropy_request_o,
      .entropy_valid_i,
      .entropy_data_i,
      .escalate_i,
      .alert_o,
      .irq_done_o,
      .irq_error_o
  );
endmodule
