// The signing key's slot. Its values lie in RAM that nothing but a lane can read; this module says whether they are
// a whole key, of which parameter set, and whether it is sealed.
//
// KEY.WHOLE: a key is invalid from before its first word is written until after its last, so a load that is cut
// short never leaves a mix of two keys.
module gibbon_key_store
  import gibbon_engine_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic    wipe_i,
    input logic    invalidate_i,
    input logic    commit_i,
    input logic    seal_i,
    input params_t params_i,

    output key_state_t key_o
);
  logic valid_q, sealed_q;
  params_t params_q;
  assign key_o = '{valid: valid_q, sealed: sealed_q, params: params_q};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {valid_q, sealed_q} <= '0;
    end else begin
      valid_q  <= !wipe_i && !invalidate_i && (valid_q || commit_i);
      sealed_q <= !wipe_i && (sealed_q || seal_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (commit_i) params_q <= params_i;
    params_q.in_shares <= 1'b0;
  end
endmodule
