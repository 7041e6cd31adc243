// The study's CPU, which takes the place of soc/soc_cpu.sv in the reference SoC: OpenHW's CV32E40X (RV32IMC, four
// stages) as it is packaged, with the couplings on its extension interface and its load-store port.
module soc_cpu
  import study_pkg::HasCouplings;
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
    output logic       asleep_o
);
  logic fetched_q, request, grant, answered, error, flushing;
  logic [1:0] irq_fast_q;  // Without a register Verilator sees a loop through all of Gibbon.
  logic [31:0] read_data;
  if_xif xif ();

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {fetched_q, irq_fast_q} <= '0;
    else {fetched_q, irq_fast_q} <= {fetch_o, irq_fast_i};
  end

  cv32e40x_core #(.X_EXT(1'b1)) u_core (
      .clk_i,
      .rst_ni,
      .scan_cg_en_i  (1'b0),
      .boot_addr_i   (BootAddress + 32'h80),
      .mtvec_addr_i  (BootAddress),
      .mhartid_i     ('0),
      .mimpid_patch_i('0),
      .fetch_enable_i(1'b1),
      .core_sleep_o  (asleep_o),

      .instr_req_o   (fetch_o),
      .instr_gnt_i   (1'b1),
      .instr_rvalid_i(fetched_q),
      .instr_addr_o  (fetch_address_o),
      .instr_rdata_i (fetch_data_i),
      .instr_err_i   (fetch_error_i),

      .data_req_o   (request),
      .data_gnt_i   (grant),
      .data_rvalid_i(answered),
      .data_we_o    (write_o),
      .data_be_o    (strobes_o),
      .data_addr_o  (address_o),
      .data_wdata_o (write_data_o),
      .data_rdata_i (read_data),
      .data_err_i   (error),

      .xif_compressed_if(xif),
      .xif_issue_if     (xif),
      .xif_commit_if    (xif),
      .xif_mem_if       (xif),
      .xif_mem_result_if(xif),
      .xif_result_if    (xif),

      .irq_i             ({14'b0, irq_fast_q, 4'b0, irq_external_i, 11'b0}),
      .fencei_flush_req_o(flushing),
      .fencei_flush_ack_i(flushing),

      // There is no debugger, no CLIC and no use for the attributes of an access.
      .dm_exception_addr_i('0),
      .dm_halt_addr_i     ('0),
      .debug_req_i        (1'b0),
      .wu_wfe_i           (1'b0),
      .clic_irq_i         (1'b0),
      .clic_irq_id_i      ('0),
      .clic_irq_level_i   ('0),
      .clic_irq_priv_i    ('0),
      .clic_irq_shv_i     (1'b0),
      .data_exokay_i      (1'b0),
      .instr_memtype_o    (),
      .instr_prot_o       (),
      .instr_dbg_o        (),
      .data_memtype_o     (),
      .data_prot_o        (),
      .data_dbg_o         (),
      .data_atop_o        (),
      .mcycle_o           (),
      .debug_havereset_o  (),
      .debug_running_o    (),
      .debug_halted_o     ()
  );

  assign {xif.compressed_ready, xif.compressed_resp, xif.mem_valid, xif.mem_req} = {1'b1, 33'b0, 1'b0, 82'b0};

  if (HasCouplings) begin : gen_couplings
    logic accept, writeback, result_we;
    logic [3:0] result_id;
    logic [4:0] result_rd;
    logic [31:0] result;

    assign xif.issue_resp = '{accept: accept, writeback: writeback, default: '0};
    assign xif.result = '{id: result_id, rd: result_rd, we: result_we, data: result, default: '0};

    study_tight u_tight (
        .clk_i,
        .rst_ni,
        .issue_valid_i (xif.issue_valid),
        .instruction_i (xif.issue_req.instr),
        .issue_id_i    (xif.issue_req.id),
        .rs1_i         (xif.issue_req.rs[0]),
        .rs2_i         (xif.issue_req.rs[1]),
        .issue_ready_o (xif.issue_ready),
        .accept_o      (accept),
        .writeback_o   (writeback),
        .commit_valid_i(xif.commit_valid),
        .commit_id_i   (xif.commit.id),
        .commit_kill_i (xif.commit.commit_kill),
        .result_valid_o(xif.result_valid),
        .result_id_o   (result_id),
        .result_rd_o   (result_rd),
        .result_we_o   (result_we),
        .result_o      (result),
        .result_ready_i(xif.result_ready)
    );

    study_data_port u_data_port (
        .clk_i,
        .rst_ni,
        .request_i      (request),
        .write_i        (write_o),
        .strobes_i      (strobes_o),
        .address_i      (address_o),
        .write_data_i   (write_data_o),
        .grant_o        (grant),
        .answered_o     (answered),
        .read_data_o    (read_data),
        .error_o        (error),
        .soc_request_o  (request_o),
        .soc_read_data_i(read_data_i),
        .soc_error_i    (error_i)
    );
  end else begin : gen_bare
    assign {xif.issue_ready, xif.issue_resp, xif.result_valid, xif.result} = {1'b1, 9'b0, 1'b0, 60'b0};
    assign {request_o, grant, read_data, error} = {request, 1'b1, read_data_i, error_i};

    always_ff @(posedge clk_i or negedge rst_ni) begin
      if (!rst_ni) answered <= 1'b0;
      else answered <= request;
    end
  end
endmodule
