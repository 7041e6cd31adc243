// gibbon_core's streams as they are, on pins with no structures. Combinational.
module gibbon_plain_streams
  import gibbon_engine_pkg::beat_t;
(
    // Streams: valid and ready
    input  logic        in_valid_i,
    input  logic [31:0] in_data_i,   // The first byte in bits 7:0.
    input  logic [2:0]  in_bytes_i,  // 0 to 4.
    input  logic        in_last_i,   // Ends a message or a signature.
    output logic        in_ready_o,
    output logic        out_valid_o,
    output logic [31:0] out_data_o,
    output logic        out_last_o,  // Ends a signature or a root.
    input  logic        out_ready_i,

    output logic        beat_valid_o,
    output beat_t       beat_o,
    input  logic        beat_ready_i,
    input  logic        word_valid_i,
    input  logic [31:0] word_i,
    input  logic        word_last_i,
    output logic        word_ready_o
);
  assign beat_o = '{data: in_data_i, bytes: in_bytes_i, last: in_last_i};
  assign {beat_valid_o, in_ready_o} = {in_valid_i, beat_ready_i};
  assign {out_valid_o, out_data_o, out_last_o, word_ready_o} = {word_valid_i, word_i, word_last_i, out_ready_i};
endmodule
