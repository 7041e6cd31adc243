// FAULT.EARLY: what a redundant build compares beyond the ports. A digest of the RAM's writes shows a wrong hash at
// once, and not only when it has reached the signature.
module gibbon_health
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
  import gibbon_sequencer_pkg::steps_t;
(
    input logic clk_i,
    input logic rst_ni,

    input steps_t step_i,
    input logic   result_i,
    input row_t   result_row_i,
    input value_t result_value_i,

    output health_t health_o
);
  function automatic logic is_one_hot(steps_t bits);
    logic once = 1'b0, twice = 1'b0;
    for (int unsigned i = 0; i < $bits(steps_t); i++) {twice, once} = {twice || once && bits[i], once || bits[i]};
    return once && !twice;
  endfunction

  function automatic logic [15:0] folded(value_t value);
    logic [63:0] word = value[63:0] ^ value[127:64] ^ value[191:128] ^ value[255:192];
    return word[15:0] ^ word[31:16] ^ word[47:32] ^ word[63:48];
  endfunction

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) health_o <= '0;
    else health_o <= '{illegal: !is_one_hot(step_i), writes: folded(result_value_i) ^ 16'({result_i, result_row_i})};
  end
endmodule
