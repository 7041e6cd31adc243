// The hash core between two FIFOs, behind three registers. On the CPU's load-store port this is the `lsu` coupling.
//
// There is no status to poll: an access waits until its FIFO has room, or a word.
module study_fifos
  import study_pkg::*;
#(
    parameter int unsigned Depth = LsuFifoWords
) (
    input logic clk_i,
    input logic rst_ni,

    output logic can_write_o,
    output logic can_read_o,

    input  logic        request_i,  // Only if it can be made.
    input  logic        write_i,
    input  logic [11:0] address_i,
    input  logic [31:0] write_data_i,
    output logic [31:0] read_data_o
);
  logic [$clog2(Depth):0] in_level, out_level;
  logic [31:0] in_data, out_data;
  logic beginning, in_last, in_ready, out_valid, out_room;

  assign beginning = request_i && write_i && address_i == FifoBegin;
  assign can_write_o = 32'(in_level) != Depth;
  assign can_read_o = out_level != 0;
  assign out_room = 32'(out_level) != Depth;

  gibbon_fifo #(
      .Depth(Depth),
      .Width(33)
  ) u_in (
      .clk_i,
      .rst_ni,
      .clear_i(beginning),
      .push_i (request_i && write_i && address_i inside {FifoData, FifoLast}),
      .data_i ({address_i == FifoLast, write_data_i}),
      .pop_i  (in_level != 0 && in_ready),
      .data_o ({in_last, in_data}),
      .level_o(in_level)
  );

  study_sponge u_sponge (
      .clk_i,
      .rst_ni,
      .begin_i    (beginning),
      .in_valid_i (in_level != 0),
      .in_data_i  (in_data),
      .in_last_i  (in_last),
      .in_ready_o (in_ready),
      .out_valid_o(out_valid),
      .out_data_o (out_data),
      .out_ready_i(out_room)
  );

  gibbon_fifo #(
      .Depth(Depth),
      .Width(32)
  ) u_out (
      .clk_i,
      .rst_ni,
      .clear_i(beginning),
      .push_i (out_valid && out_room),
      .data_i (out_data),
      .pop_i  (request_i && !write_i),
      .data_o (read_data_o),
      .level_o(out_level)
  );
endmodule
