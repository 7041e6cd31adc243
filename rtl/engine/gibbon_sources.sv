// Where the loader's words come from: the input stream, the key manager or the entropy port. An operation fails if
// one of the last two stays silent for 2^16 cycles.
module gibbon_sources
  import gibbon_engine_pkg::*;
(
    input logic clk_i,

    input logic from_sideload_i,
    input logic from_entropy_i,
    input logic seeding_i,  // The generators want entropy.

    input  logic  stream_valid_i,
    input  beat_t stream_i,
    output logic  stream_ready_o,

    // KEY.SIDELOAD: each word is asked for by address. An abort could leave a stream out of step, and so pass a
    // secret off as PK.seed.
    input  sideload_address_t address_i,
    output logic              sideload_request_o,
    output sideload_address_t sideload_address_o,
    input  logic              sideload_valid_i,
    input  logic [31:0]       sideload_i,

    output logic        entropy_request_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_i,

    output logic  valid_o,
    output beat_t beat_o,
    input  logic  ready_i,
    output logic  silent_o
);
  assign sideload_request_o = from_sideload_i && ready_i;
  assign sideload_address_o = sideload_request_o ? address_i : '0;
  assign entropy_request_o = from_entropy_i && ready_i || seeding_i;
  assign stream_ready_o = !from_sideload_i && !from_entropy_i && ready_i;

  always_comb begin
    {valid_o, beat_o} = {stream_valid_i, stream_i};
    if (from_sideload_i) {valid_o, beat_o} = {sideload_valid_i, beat_t'{sideload_i, 3'd4, 1'b0}};
    if (from_entropy_i) {valid_o, beat_o} = {entropy_valid_i, beat_t'{entropy_i, 3'd4, 1'b0}};
  end

  logic waiting;
  logic [15:0] waited_q;
  assign waiting  = sideload_request_o && !sideload_valid_i || entropy_request_o && !entropy_valid_i;
  assign silent_o = waiting && &waited_q;

  always_ff @(posedge clk_i) waited_q <= waiting ? waited_q + 1 : '0;
endmodule
