// Sends a run of rows to the output stream, a word a cycle. It is the only path from the RAM to the outside.
module gibbon_emitter
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input  n8_t  n8_i,
    input  logic start_i,
    input  row_t first_i,
    input  row_t last_i,
    input  logic final_i,  // The run ends the operation's output.
    output logic busy_o,

    // No other client reads meanwhile, so once its row is written, valid_o holds until it is taken.
    output read_t       read_o,
    input  logic        granted_i,
    input  logic [31:0] word_i,

    output logic        valid_o,
    output logic [31:0] data_o,  // Zero unless valid_o: keys pass through word_i too.
    output logic        last_o,
    input  logic        ready_i
);
  localparam row_map_t Map = row_map(Config);

  row_t row_q, row_d;
  logic [2:0] word_q, word_d;
  logic row_end, run_end, busy_d;

  assign row_end = word_q == 3'({n8_i, 1'b0} - 4'd1);
  assign run_end = row_end && row_q == last_i;
  assign valid_o = busy_o && granted_i && !clear_i;
  assign data_o  = valid_o ? word_i : '0;
  assign last_o  = valid_o && run_end && final_i;

  always_comb begin
    {busy_d, row_d, word_d} = {busy_o && !clear_i, row_q, word_q};
    if (start_i) begin
      {busy_d, row_d, word_d} = {!clear_i, first_i, 3'd0};
    end else if (valid_o && ready_i) begin
      busy_d = !run_end;
      row_d  = row_end ? next_row(Map, row_q) : row_q;
      word_d = row_end ? '0 : word_q + 1;
    end
  end

  assign read_o = '{valid: busy_d, row: row_d, offset: {word_d, 5'b0}};

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) busy_o <= 1'b0;
    else busy_o <= busy_d;
  end

  always_ff @(posedge clk_i) {row_q, word_q} <= {row_d, word_d};
endmodule
