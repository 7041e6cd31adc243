// The core leaves this cell to its user. Its clock runs on while it sleeps, which simulates faster.
module cv32e40x_clock_gate #(
    parameter int LIB = 0
) (
    input  logic clk_i,
    input  logic en_i,
    input  logic scan_cg_en_i,
    output logic clk_o
);
  logic unused_enables;
  assign unused_enables = ^{en_i, scan_cg_en_i, LIB};
  assign clk_o = clk_i;
endmodule
