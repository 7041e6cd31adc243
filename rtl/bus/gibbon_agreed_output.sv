// FAULT.RELEASE: each copy's output waits in a FIFO of its own, and a word is let out, to the port or to DATA_OUT,
// only in a cycle in which it heads both. The shadow's FIFO is never the fuller of the two.
module gibbon_agreed_output
  import gibbon_copy_pkg::*;
#(
    parameter int unsigned Depth = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input  output_t       main_i,
    input  logic          shadow_push_i,
    input  word_t         shadow_word_i,
    input  logic          shadow_stale_i,  // It has yet to reach the latest flush.
    output output_state_t state_o,
    output logic          fault_o,

    output logic  valid_o,
    output word_t word_o,
    input  logic  ready_i
);
  logic [$clog2(Depth):0] level[2];
  word_t head[2];
  logic room, both, agreed, pop;

  assign room = 32'(level[0]) < Depth;
  assign both = level[0] != 0 && level[1] != 0;
  assign agreed = both && head[0] == head[1];
  assign pop = main_i.to_port ? valid_o && ready_i : agreed && main_i.pop;
  assign fault_o = both && !agreed || level[1] > level[0] || 32'(level[0]) > Depth;

  for (genvar copy = 0; copy < 2; copy++) begin : gen_fifo
    gibbon_fifo #(
        .Depth(Depth),
        .Width($bits(word_t))
    ) u_fifo (
        .clk_i,
        .rst_ni,
        .clear_i(main_i.flush || copy == 1 && shadow_stale_i),
        .push_i (copy == 0 ? main_i.valid && room : shadow_push_i),
        .data_i (copy == 0 ? main_i.word : shadow_word_i),
        .pop_i  (pop),
        .data_o (head[copy]),
        .level_o(level[copy])
    );
  end

  assign valid_o = main_i.to_port && agreed;
  assign word_o = valid_o ? head[0] : '0;
  assign state_o = '{
          ready: room,
          held: level[0] != (main_i.to_port ? '0 : level[1]),
          level: main_i.to_port ? '0 : 7'(level[1]),
          head: agreed && !main_i.to_port ? head[0].data : '0
      };
endmodule
