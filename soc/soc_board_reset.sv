// A board's reset: it lasts from configuration, or from a press of the button, until a one has passed through.
module soc_board_reset (
    input  logic clk_i,
    input  logic button_ni,
    output logic rst_no
);
  /* verilator lint_off PROCASSINIT */
  logic [2:0] settling_q = '0;
  logic released_q = 1'b0;
  /* verilator lint_on PROCASSINIT */
  assign rst_no = released_q;

  always_ff @(posedge clk_i or negedge button_ni) begin
    if (!button_ni) {released_q, settling_q} <= '0;
    else {released_q, settling_q} <= {settling_q, 1'b1};
  end
endmodule
