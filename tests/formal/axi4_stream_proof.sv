// The kept bytes of a transfer reach the core in order. Each word that the core hands over is offered once, and
// unchanged until it is taken, whatever the core does next.
module axi4_stream_proof (
    input logic clk_i,
    input logic in_tvalid_i, in_tlast_i, out_tready_i, beat_ready_i, word_valid_i, word_last_i,
    input logic [31:0] in_tdata_i, word_i,
    input logic [3:0] in_tkeep_i
);
  logic rst_ni, in_tready_o, out_tvalid_o, out_tlast_o, beat_valid_o, word_ready_o, owed_q, handed;
  logic [31:0] out_tdata_o;
  logic [32:0] word_q;
  gibbon_engine_pkg::beat_t beat_o;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_axi4_stream u_axi4_stream (.*);

  assign handed = word_valid_i && word_ready_o;

  always_ff @(posedge clk_i) begin
    owed_q <= rst_ni && (handed || owed_q && !out_tready_i);
    if (handed) word_q <= {word_i, word_last_i};
  end

  always_comb begin
    automatic int unsigned kept = 0;
    for (int unsigned i = 0; i < 4; i++) begin
      if (in_tkeep_i[i]) assert (8'(beat_o.data >> 8 * kept) == in_tdata_i[8*i+:8]);
      kept += 32'(in_tkeep_i[i]);
    end
    assert (32'(beat_o.bytes) == kept && {beat_valid_o, beat_o.last, in_tready_o} == {in_tvalid_i, in_tlast_i, beat_ready_i});
    if (rst_ni) begin
      assert (out_tvalid_o == owed_q && word_ready_o == (!owed_q || out_tready_i));
      if (owed_q) assert ({out_tdata_o, out_tlast_o} == word_q);
    end
  end
endmodule
