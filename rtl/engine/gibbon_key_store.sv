// The signing key's slot. Its four values lie in rows of the scratch RAM that nothing but a lane can read; this
// module says whether they are a whole key, and of which parameter set.
//
// A key is invalid from before its first word is written until after its last, so a load that is cut short never
// leaves a mix of two keys.
module gibbon_key_store
  import gibbon_engine_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic    invalidate_i,
    input logic    commit_i,
    input params_t params_i,

    output logic    valid_o,
    output params_t params_o
);
  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) valid_o <= 1'b0;
    else valid_o <= !invalidate_i && (valid_o || commit_i);
  end

  always_ff @(posedge clk_i) if (commit_i) params_o <= params_i;
endmodule
