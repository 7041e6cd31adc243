// The `bus-fifo` coupling: the hash core between FIFOs, on AXI4-Lite.
module study_bus_fifo
  import study_pkg::*;
(
    input  logic          clk_i,
    input  logic          rst_ni,
    input  axi_request_t  axi_i,
    output axi_response_t axi_o
);
  logic can_write, can_read, request, write;
  logic [11:0] address;
  logic [31:0] write_data, read_data;

  study_axi_port u_port (
      .can_write_i (can_write),
      .can_read_i  (can_read),
      .request_o   (request),
      .write_o     (write),
      .address_o   (address),
      .write_data_o(write_data),
      .read_data_i (read_data),
      .*
  );

  study_fifos #(.Depth(BusFifoWords)) u_fifos (
      .clk_i,
      .rst_ni,
      .can_write_o (can_write),
      .can_read_o  (can_read),
      .request_i   (request),
      .write_i     (write),
      .address_i   (address),
      .write_data_i(write_data),
      .read_data_o (read_data)
  );
endmodule
