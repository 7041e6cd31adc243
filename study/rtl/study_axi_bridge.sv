// From the CPU's data port to AXI4-Lite, one access at a time, with a register in each direction. It is always ready
// for a response.
module study_axi_bridge
  import study_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        request_i,  // Only while not busy.
    input  logic        write_i,
    input  logic [3:0]  strobes_i,
    input  logic [11:0] address_i,
    input  logic [31:0] write_data_i,
    output logic        busy_o,

    output logic        answered_o,
    output logic [31:0] read_data_o,
    output logic        error_o,

    output axi_request_t  axi_o,
    input  axi_response_t axi_i
);
  logic answering;
  assign answering = axi_i.bvalid || axi_i.rvalid;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {axi_o, busy_o, answered_o, read_data_o, error_o} <= '0;
    end else begin
      if (axi_i.awready) axi_o.awvalid <= 1'b0;
      if (axi_i.wready) axi_o.wvalid <= 1'b0;
      if (axi_i.arready) axi_o.arvalid <= 1'b0;
      if (request_i) axi_o <= '{write_i, write_i, !write_i, address_i, write_data_i, strobes_i};

      busy_o      <= request_i || busy_o && !answering;
      answered_o  <= answering;
      read_data_o <= axi_i.rdata;
      error_o     <= axi_i.bvalid && axi_i.bresp != 0 || axi_i.rvalid && axi_i.rresp != 0;
    end
  end
endmodule
