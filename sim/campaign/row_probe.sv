// Marks a RAM for the state map, and keeps the row that it last wrote, so that no cycle need look at the others.
module row_probe (
    input logic        clk_i,
    input logic        write_i,
    input logic [31:0] row_i
);
  logic [31:0] row_q = '0;

  always @(posedge clk_i) if (write_i) row_q <= row_i;
endmodule

bind gibbon_ram row_probe u_row_probe (.clk_i, .write_i, .row_i(32'(write_address_i)));
