// The output stream: each word of a run of rows is offered once, in order, and unchanged until it is taken or the
// operation is ended. It is assumed that the RAM, once it has served the emitter a word, does so again if asked.
module stream_proof
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
(
    input logic clk_i,
    input logic clear_i, go_i, serve_i, ready_i, next_final_i,
    input n8_t next_n8_i,
    input row_t next_first_i, next_last_i
);
  localparam row_map_t Map = row_map(gibbon_config_pkg::Default);

  logic rst_ni, start_i, final_i, busy_o, granted_i, valid_o, last_o, waiting_q, owed_q, row_end;
  n8_t n8_i;
  row_t first_i, last_i, row_q;
  read_t read_o;
  logic [2:0] word_q;
  logic [31:0] word_i, data_o;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_emitter u_emitter (.*);

  assign {start_i, first_i} = {go_i && !owed_q, next_first_i};
  assign row_end = 4'(word_q) + 1 == {n8_i, 1'b0};

  // Each word of this RAM holds its own address.
  always_ff @(posedge clk_i) begin
    waiting_q <= rst_ni && valid_o && !ready_i;
    granted_i <= read_o.valid && (serve_i || valid_o && !ready_i);
    word_i    <= 32'({read_o.row, read_o.offset});
    owed_q    <= rst_ni && !clear_i && (start_i || owed_q && !(valid_o && ready_i && row_end && row_q == last_i));
    if (start_i) {n8_i, last_i, final_i, row_q, word_q} <= {next_n8_i, next_last_i, next_final_i, first_i, 3'd0};
    else if (valid_o && ready_i) {row_q, word_q} <= row_end ? {next_row(Map, row_q), 3'd0} : {row_q, word_q + 3'd1};
  end

  always_comb begin
    assume (next_n8_i inside {[2 : 4]});
    if (rst_ni) begin
      assert (busy_o == owed_q && !(valid_o && !owed_q));
      if (owed_q) assert (n8_i inside {[2 : 4]} && {u_emitter.row_q, u_emitter.word_q} == {row_q, word_q});
      if (waiting_q && !clear_i) assert (valid_o);
      assert (data_o == (valid_o ? 32'({row_q, word_q, 5'b0}) : 0));
      assert (last_o == (valid_o && final_i && row_end && row_q == last_i));
    end
  end
endmodule
