// Gibbon's AXI4-Lite subordinate, which sees a request only when its user can serve one.
module study_axi_port
  import study_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  axi_request_t  axi_i,
    output axi_response_t axi_o,

    // Neither may fall, except by an access.
    input logic can_write_i,
    input logic can_read_i,

    output logic        request_o,
    output logic        write_o,
    output logic [11:0] address_o,
    output logic [31:0] write_data_o,
    input  logic [31:0] read_data_i
);
  gibbon_axi4_lite u_subordinate (
      .awvalid_i(axi_i.awvalid && can_write_i),
      .awaddr_i (axi_i.address),
      .awprot_i ('0),
      .awready_o(axi_o.awready),
      .wvalid_i (axi_i.wvalid),
      .wdata_i  (axi_i.wdata),
      .wstrb_i  (axi_i.wstrb),
      .wready_o (axi_o.wready),
      .bvalid_o (axi_o.bvalid),
      .bresp_o  (axi_o.bresp),
      .bready_i (1'b1),
      .arvalid_i(axi_i.arvalid && can_read_i),
      .araddr_i (axi_i.address),
      .arprot_i ('0),
      .arready_o(axi_o.arready),
      .rvalid_o (axi_o.rvalid),
      .rdata_o  (axi_o.rdata),
      .rresp_o  (axi_o.rresp),
      .rready_i (1'b1),
      .error_i  (1'b0),
      .*
  );
endmodule
