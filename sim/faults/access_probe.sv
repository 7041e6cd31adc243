// Keeps what each RAM did at the latest clock edge. A flipped RAM bit can do nothing until its row is read.
module access_probe (
    input logic        clk_i,
    input logic        read_i,
    input logic [14:0] read_row_i,
    input logic        write_i,
    input logic [14:0] write_row_i
);
  logic [31:0] access_q  /* verilator public_flat_rd */;

  always @(posedge clk_i) access_q <= {write_i, write_i ? write_row_i : 15'b0, read_i, read_i ? read_row_i : 15'b0};
endmodule

bind gibbon_ram access_probe u_access_probe (
    .clk_i,
    .read_i,
    .read_row_i (15'(read_address_i)),
    .write_i,
    .write_row_i(15'(write_address_i))
);
