// What hangs on the CPU's load-store port, in front of the SoC: the `lsu` coupling itself, and the bridge to the two
// on AXI4-Lite. Each has a window of 4 KiB.
module study_data_port
  import study_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        request_i,
    input  logic        write_i,
    input  logic [3:0]  strobes_i,
    input  logic [31:0] address_i,
    input  logic [31:0] write_data_i,
    output logic        grant_o,
    output logic        answered_o,
    output logic [31:0] read_data_o,
    output logic        error_o,

    output logic        soc_request_o,
    input  logic [31:0] soc_read_data_i,
    input  logic        soc_error_i
);
  localparam logic [31:12] LsuWindow = 20'h60000, FifoWindow = 20'h60001, SramWindow = 20'h60002;

  logic to_lsu, to_bus, can_write, can_read, bus_busy, bus_answered, bus_error;
  logic from_soc_q, from_lsu_q, to_sram_q;
  logic [31:0] lsu_data, lsu_data_q, bus_data;

  // Answers must come in order, so everything waits for the bus.
  assign to_lsu = address_i[31:12] == LsuWindow;
  assign to_bus = address_i[31:12] inside {FifoWindow, SramWindow};
  assign grant_o = request_i && !bus_busy && (!to_lsu || (write_i ? can_write : can_read));
  assign soc_request_o = grant_o && !to_lsu && !to_bus;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {from_soc_q, from_lsu_q, lsu_data_q, to_sram_q} <= '0;
    end else begin
      {from_soc_q, from_lsu_q, lsu_data_q} <= {soc_request_o, grant_o && to_lsu, lsu_data};
      if (grant_o) to_sram_q <= address_i[31:12] == SramWindow;
    end
  end

  assign answered_o = from_soc_q || from_lsu_q || bus_answered;
  assign read_data_o = from_soc_q ? soc_read_data_i : from_lsu_q ? lsu_data_q : bus_data;
  assign error_o = from_soc_q && soc_error_i || bus_error;

  study_fifos u_lsu (
      .can_write_o(can_write),
      .can_read_o (can_read),
      .request_i  (grant_o && to_lsu),
      .address_i  (address_i[11:0]),
      .read_data_o(lsu_data),
      .*
  );

  axi_request_t axi;
  axi_response_t from_fifo, from_sram;

  study_axi_bridge u_bridge (
      .request_i  (grant_o && to_bus),
      .address_i  (address_i[11:0]),
      .busy_o     (bus_busy),
      .answered_o (bus_answered),
      .read_data_o(bus_data),
      .error_o    (bus_error),
      .axi_o      (axi),
      .axi_i      (to_sram_q ? from_sram : from_fifo),
      .*
  );

  study_bus_fifo u_bus_fifo (
      .clk_i,
      .rst_ni,
      .axi_i(to_sram_q ? '0 : axi),
      .axi_o(from_fifo)
  );

  study_bus_sram u_bus_sram (
      .clk_i,
      .rst_ni,
      .axi_i(to_sram_q ? axi : '0),
      .axi_o(from_sram)
  );
endmodule
