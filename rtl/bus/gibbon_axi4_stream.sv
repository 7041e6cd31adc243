// gibbon_core's streams as AXI4-Stream (ARM IHI 0051).
//
// Null bytes may stand anywhere in a transfer, and are dropped. The output has a register, because the core takes its
// word back when it is aborted, and this protocol does not allow that.
module gibbon_axi4_stream
  import gibbon_engine_pkg::beat_t;
(
    input logic clk_i,
    input logic rst_ni,

    // Streams: AXI4-Stream
    input  logic        in_tvalid_i,
    input  logic [31:0] in_tdata_i,
    input  logic [3:0]  in_tkeep_i,
    input  logic        in_tlast_i,   // Ends a message or a signature.
    output logic        in_tready_o,
    output logic        out_tvalid_o,
    output logic [31:0] out_tdata_o,
    output logic        out_tlast_o,  // Ends a signature or a root.
    input  logic        out_tready_i,

    output logic        beat_valid_o,
    output beat_t       beat_o,
    input  logic        beat_ready_i,
    input  logic        word_valid_i,
    input  logic [31:0] word_i,
    input  logic        word_last_i,
    output logic        word_ready_o
);
  assign {beat_valid_o, in_tready_o} = {in_tvalid_i, beat_ready_i};

  always_comb begin
    beat_o = '{last: in_tlast_i, default: '0};
    for (int i = 3; i >= 0; i--) begin
      if (in_tkeep_i[i]) {beat_o.data, beat_o.bytes} = {beat_o.data[23:0], in_tdata_i[8*i+:8], beat_o.bytes + 3'd1};
    end
  end

  assign word_ready_o = !out_tvalid_o || out_tready_i;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) {out_tvalid_o, out_tdata_o, out_tlast_o} <= '0;
    else if (word_ready_o) {out_tvalid_o, out_tdata_o, out_tlast_o} <= {word_valid_i, word_i, word_last_i};
  end
endmodule
