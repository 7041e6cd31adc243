// The simulated SoC, with a view of the instruction that enters Ibex's decoder and a way to make it a no-op. Its
// length has already moved the program counter, so the next instruction follows as usual.
module skip_board (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        skip_i,          // Raised between clock edges.
    output logic        decoding_o,      // For one cycle of each instruction.
    output logic [31:0] address_o,
    output logic        fetch_failed_o,  // It traps instead of running.
    output logic [31:0] gpio_o,
    output logic        asleep_o,
    output logic        exited_o,
    output logic [ 7:0] exit_code_o
);
  localparam logic [31:0] NoOperation = 32'h0000_0013;

  soc_board u_board (
      .uart_rx_i         (1'b1),
      .uart_tx_o         (),
      .gpio_i            ('0),
      .sideload_params_i ('0),
      .sideload_request_o(),
      .sideload_address_o(),
      .sideload_valid_i  (1'b0),
      .sideload_data_i   ('0),
      .entropy_request_o (),
      .entropy_valid_i   (1'b0),
      .entropy_data_i    ('0),
      .escalate_i        (1'b0),
      .alert_o           (),
      .wake_i            (1'b0),
      .*
  );

  assign decoding_o = u_board.u_soc.u_cpu.u_core.instr_new_id && u_board.u_soc.u_cpu.u_core.instr_valid_id;
  assign address_o = u_board.u_soc.u_cpu.u_core.pc_id;
  assign fetch_failed_o = u_board.u_soc.u_cpu.u_core.instr_fetch_err;

  // verilator lint_off MULTIDRIVEN
  always @(posedge skip_i) begin
    u_board.u_soc.u_cpu.u_core.if_stage_i.instr_rdata_id_o     <= NoOperation;
    u_board.u_soc.u_cpu.u_core.if_stage_i.instr_rdata_alu_id_o <= NoOperation;
  end
endmodule
