// The engine's output goes straight to the port, or waits in a FIFO for DATA_OUT to be read.
module gibbon_output
  import gibbon_copy_pkg::*;
#(
    parameter int unsigned Depth = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input  output_t       output_i,
    output output_state_t state_o,

    output logic  valid_o,
    output word_t word_o,
    input  logic  ready_i
);
  logic [$clog2(Depth):0] level;
  logic [31:0] head;
  logic room;
  assign room = 32'(level) != Depth;

  gibbon_fifo #(
      .Depth(Depth),
      .Width(32)
  ) u_fifo (
      .clk_i,
      .rst_ni,
      .clear_i(output_i.flush),
      .push_i (output_i.valid && !output_i.to_port && room),
      .data_i (output_i.word.data),
      .pop_i  (output_i.pop && level != 0),
      .data_o (head),
      .level_o(level)
  );

  assign state_o = '{
          ready: output_i.to_port ? ready_i : room,
          held: 1'b0,
          level: 7'(level),
          head: level != 0 ? head : '0
      };
  assign valid_o = output_i.to_port && output_i.valid;
  assign word_o = output_i.to_port ? output_i.word : '0;
endmodule
