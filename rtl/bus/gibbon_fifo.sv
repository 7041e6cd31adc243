// A small FIFO in flip-flops. Its head is visible before it is popped.
module gibbon_fifo #(
    parameter int unsigned Depth = 4,
    parameter int unsigned Width = 32
) (
    input logic clk_i,
    input logic rst_ni,
    input logic clear_i,  // Empties it and zeroes every entry: keys pass through here.

    input logic             push_i,  // Only if not full.
    input logic [Width-1:0] data_i,

    input  logic             pop_i,  // Only if not empty.
    output logic [Width-1:0] data_o,

    output logic [$clog2(Depth):0] level_o
);
  localparam int unsigned LevelBits = $clog2(Depth) + 1;

  // Entries move up as the head is popped, so that the head needs no multiplexer.
  logic [Depth-1:0][Width-1:0] entries_q, moved;
  logic [LevelBits-1:0] left;

  assign data_o = entries_q[0];
  assign moved  = $bits(moved)'({Width'(0), entries_q} >> Width);
  assign left   = pop_i ? level_o - 1 : level_o;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) level_o <= '0;
    else level_o <= clear_i ? '0 : left + LevelBits'(push_i);
  end

  // An OR of the sources maps to fewer gates than multiplexers do.
  function automatic logic [Width-1:0] next_entry(int unsigned i);
    logic load = !clear_i && push_i && 32'(left) == i;
    logic stay = !clear_i && !load;
    return (load ? data_i : '0) | (stay && pop_i ? moved[i] : '0) | (stay && !pop_i ? entries_q[i] : '0);
  endfunction

  always_ff @(posedge clk_i) begin
    if (clear_i || push_i || pop_i) for (int unsigned i = 0; i < Depth; i++) entries_q[i] <= next_entry(i);
  end
endmodule
