// Compares the computed root with PK.root, in two cycles a word. Each word that matches earns one nibble of
// VerdictValid, so no single flip-flop stands between an invalid signature and that value.
module gibbon_verdict
  import gibbon_codes_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,
    input logic forget_i,  // Zeroes the verdict.

    input  n8_t  n8_i,
    input  logic start_i,
    input  row_t expected_i,
    output logic busy_o,

    output read_t       read_o,
    input  logic        granted_i,
    input  logic [31:0] word_i,

    output logic [31:0] verdict_o
);
  localparam logic [31:0] Valid = 32'(VerdictValid);  // Has no zero nibble.

  logic [3:0] step_q, step_d;  // The word, then which of the two roots.
  logic [31:0] computed_q;
  logic comparing, same;

  assign step_d = start_i ? '0 : step_q + 4'(busy_o && granted_i);
  assign read_o = '{valid: busy_o, row: step_d[0] ? expected_i : RowRoot, offset: {step_d[3:1], 5'b0}};
  assign comparing = busy_o && granted_i && step_q[0];
  assign same = computed_q == word_i || 3'(step_q[3:2]) >= n8_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      busy_o    <= 1'b0;
      verdict_o <= '0;
    end else begin
      busy_o <= !clear_i && (start_i || busy_o && !(comparing && &step_q));
      if (forget_i) verdict_o <= '0;
      else if (comparing) verdict_o <= {same ? Valid[4*step_q[3:1]+:4] : 4'b0, verdict_o[31:4]};
    end
  end

  always_ff @(posedge clk_i) begin
    step_q <= step_d;
    if (busy_o && granted_i) computed_q <= word_i;
  end
endmodule
