// Gibbon on APB4 (ARM IHI 0024), with no wait states. docs/integration.md describes the ports.
module gibbon_top #(
    parameter int unsigned KeccakLanes  = gibbon_config_pkg::KeccakLanes,   // 0 leaves out the SHAKE sets.
    parameter int unsigned KeccakRounds = gibbon_config_pkg::KeccakRounds,  // A cycle, in each lane.
    parameter int unsigned Sha2Lanes    = gibbon_config_pkg::Sha2Lanes,     // 0 leaves out the SHA2 sets.
    parameter int unsigned MaxN         = gibbon_config_pkg::MaxN,          // In bytes.
    parameter bit          Engine       = gibbon_config_pkg::Engine,        // The three levels.
    parameter bit          HashUnit     = gibbon_config_pkg::HashUnit,
    parameter bit          PlainHash    = gibbon_config_pkg::PlainHash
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

    output logic irq_done_o,
    output logic irq_error_o
);
  if (KeccakLanes > 8 || Sha2Lanes > 8 || KeccakLanes + Sha2Lanes == 0) begin : gen_bad_lanes
    $fatal(1, "KeccakLanes and Sha2Lanes must each be 0 to 8, and not both 0");
  end
  if (!(KeccakRounds inside {1, 2, 3, 4, 6})) begin : gen_bad_rounds
    $fatal(1, "KeccakRounds must be 1, 2, 3, 4 or 6");
  end
  if (!(MaxN inside {16, 24, 32}) || MaxN > 16 && Sha2Lanes == 1) begin : gen_bad_n
    $fatal(1, "MaxN must be 16, 24 or 32; above 16, SHA-512 takes two SHA-2 lanes");
  end
  if (!(Engine || PlainHash) || HashUnit && !PlainHash) begin : gen_bad_levels
    $fatal(1, "At least one level is needed, and HashUnit needs PlainHash for the message");
  end

  // A write to part of a register is a bus error, and changes nothing.
  logic access, partial, no_register, unused_protection;
  assign access = psel_i && penable_i;
  assign partial = pwrite_i && pstrb_i != '1;
  assign pready_o = 1'b1;
  assign pslverr_o = access && partial || no_register;
  assign unused_protection = ^pprot_i;

  gibbon_core #(
      .KeccakLanes (KeccakLanes),
      .KeccakRounds(KeccakRounds),
      .Sha2Lanes   (Sha2Lanes),
      .MaxN        (MaxN),
      .Engine      (Engine),
      .HashUnit    (HashUnit),
      .PlainHash   (PlainHash)
  ) u_core (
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
      .irq_done_o,
      .irq_error_o
  );
endmodule
