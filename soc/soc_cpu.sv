// Ibex in lowRISC's "maxperf" configuration: RV32IMC with a single-cycle multiplier, a branch-target ALU and a
// write-back stage. Every request is granted at once and answered in the next cycle.
module soc_cpu
  import ibex_pkg::*;
#(
    parameter logic [31:0] BootAddress = '0  // Of the trap vectors; the first instruction is 0x80 above.
) (
    input logic clk_i,
    input logic rst_ni,

    output logic        fetch_o,
    output logic [31:0] fetch_address_o,
    input  logic [31:0] fetch_data_i,
    input  logic        fetch_error_i,

    output logic        request_o,
    output logic        write_o,
    output logic [ 3:0] strobes_o,
    output logic [31:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i,
    input  logic        error_i,

    input  logic       irq_external_i,
    input  logic [1:0] irq_fast_i,
    output logic       asleep_o         // In WFI.
);
  logic fetched_q, answered_q;
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {fetched_q, answered_q} <= '0;
    else {fetched_q, answered_q} <= {fetch_o, request_o};
  end

  logic [4:0] read_a, read_b, written;
  logic [31:0] value_a, value_b, result;
  logic write_back;
  ibex_mubi_t busy;

  assign asleep_o = busy == IbexMuBiOff;

  // ibex_top would add a clock gate, whose latch FPGAs lack.
  ibex_core #(
      .RV32M          (RV32MSingleCycle),
      .BranchTargetALU(1'b1),
      .WritebackStage (1'b1)
  ) u_core (
      .clk_i,
      .rst_ni,
      .hart_id_i     ('0),
      .boot_addr_i   (BootAddress),
      .fetch_enable_i(IbexMuBiOn),
      .core_busy_o   (busy),

      .instr_req_o   (fetch_o),
      .instr_gnt_i   (1'b1),
      .instr_rvalid_i(fetched_q),
      .instr_addr_o  (fetch_address_o),
      .instr_rdata_i (fetch_data_i),
      .instr_err_i   (fetch_error_i),

      .data_req_o   (request_o),
      .data_gnt_i   (1'b1),
      .data_rvalid_i(answered_q),
      .data_we_o    (write_o),
      .data_be_o    (strobes_o),
      .data_addr_o  (address_o),
      .data_wdata_o (write_data_o),
      .data_rdata_i (read_data_i),
      .data_err_i   (error_i),

      .rf_raddr_a_o     (read_a),
      .rf_raddr_b_o     (read_b),
      .rf_waddr_wb_o    (written),
      .rf_we_wb_o       (write_back),
      .rf_wdata_wb_ecc_o(result),
      .rf_rdata_a_ecc_i (value_a),
      .rf_rdata_b_ecc_i (value_b),

      .irq_external_i,
      .irq_fast_i    (15'(irq_fast_i)),
      .irq_software_i(1'b0),
      .irq_timer_i   (1'b0),
      .irq_nm_i      (1'b0),

      // This configuration has no cache, debugger or security alerts.
      .ic_tag_rdata_i        ('{default: '0}),
      .ic_data_rdata_i       ('{default: '0}),
      .ic_scr_key_valid_i    (1'b0),
      .debug_req_i           (1'b0),
      .ic_tag_req_o          (),
      .ic_tag_write_o        (),
      .ic_tag_addr_o         (),
      .ic_tag_wdata_o        (),
      .ic_data_req_o         (),
      .ic_data_write_o       (),
      .ic_data_addr_o        (),
      .ic_data_wdata_o       (),
      .ic_scr_key_req_o      (),
      .dummy_instr_id_o      (),
      .dummy_instr_wb_o      (),
      .irq_pending_o         (),
      .crash_dump_o          (),
      .double_fault_seen_o   (),
      .alert_minor_o         (),
      .alert_major_internal_o(),
      .alert_major_bus_o     ()
  );

  ibex_register_file_fpga u_registers (
      .clk_i,
      .rst_ni,
      .test_en_i       (1'b0),
      .dummy_instr_id_i(1'b0),
      .dummy_instr_wb_i(1'b0),
      .raddr_a_i       (read_a),
      .rdata_a_o       (value_a),
      .raddr_b_i       (read_b),
      .rdata_b_o       (value_b),
      .waddr_a_i       (written),
      .wdata_a_i       (result),
      .we_a_i          (write_back),
      .err_o           ()
  );
endmodule
