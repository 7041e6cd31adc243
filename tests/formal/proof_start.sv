// A proof's reset: low in the first cycle, from any state at all, and high for ever after.
module proof_start (
    input  logic clk_i,
    output logic rst_no
);
  /* verilator lint_off PROCASSINIT */
  logic started_q = 1'b0;
  /* verilator lint_on PROCASSINIT */
  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign rst_no = started_q;
endmodule
