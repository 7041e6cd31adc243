// Writes the input stream to the RAM, a word a cycle: either a run of rows (keys, R), or a signature into the
// ring, as far ahead of the walker as the ring allows.
//
// Values are made of whole words. Empty beats are skipped, and `last` counts only in a signature.
module gibbon_loader
  import gibbon_config_pkg::*;
  import gibbon_lane_pkg::*;
  import gibbon_engine_pkg::*;
#(
    parameter config_t Config = Default
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,

    input n8_t n8_i,

    input  logic start_rows_i,
    input  row_t first_i,
    input  row_t last_i,
    input  logic start_signature_i,
    input  row_t ring_head_i,
    input  logic surplus_i,    // The walker has had all of the signature: discard the rest.
    output logic loading_rows_o,
    output logic loading_signature_o,
    output logic misframed_o,  // Since the last clear: a partial word, or anything surplus.

    input  logic  valid_i,
    input  beat_t beat_i,
    output logic  ready_o,

    input  logic        blocked_i,  // A lane has the write port.
    output logic        write_o,
    output row_t        row_o,      // The first row that is not yet complete.
    output logic [2:0]  word_o,
    output logic [31:0] data_o
);
  localparam row_map_t Map = row_map(Config);

  logic room, taken, row_done;
  assign room = surplus_i || next_row(Map, row_o) != ring_head_i;
  assign ready_o = !blocked_i && (loading_rows_o || loading_signature_o && room);
  assign taken = valid_i && ready_o;
  assign write_o = taken && beat_i.bytes[2] && !surplus_i;
  assign data_o = beat_i.data;
  assign row_done = write_o && word_o == 3'({n8_i, 1'b0} - 4'd1);

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {loading_rows_o, loading_signature_o, misframed_o} <= '0;
    end else if (clear_i) begin
      {loading_rows_o, loading_signature_o, misframed_o} <= '0;
    end else begin
      if (start_rows_i) loading_rows_o <= 1'b1;
      else if (row_done && row_o == last_i) loading_rows_o <= 1'b0;

      if (start_signature_i) loading_signature_o <= 1'b1;
      else if (taken && beat_i.last) loading_signature_o <= 1'b0;

      if (taken && beat_i.bytes != 0 && !write_o) misframed_o <= 1'b1;
      if (surplus_i && (row_o != ring_head_i || word_o != 0)) misframed_o <= 1'b1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (start_rows_i || start_signature_i) begin
      row_o  <= start_rows_i ? first_i : ring_head_i;
      word_o <= '0;
    end else if (write_o) begin
      if (row_done) row_o <= next_row(Map, row_o);
      word_o <= row_done ? '0 : word_o + 1;
    end
  end
endmodule
