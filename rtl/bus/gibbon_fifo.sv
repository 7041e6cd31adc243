// A small FIFO in flip-flops. Its head is visible before it is popped.
module gibbon_fifo #(
    parameter int unsigned Depth = 4,  // A power of two.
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
  logic [Depth-1:0][Width-1:0] entries_q;
  logic [$clog2(Depth):0] pushed_q, popped_q;

  assign level_o = pushed_q - popped_q;
  assign data_o  = entries_q[32'(popped_q)%Depth];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      {pushed_q, popped_q} <= '0;
    end else if (clear_i) begin
      {pushed_q, popped_q} <= '0;
    end else begin
      if (push_i) pushed_q <= pushed_q + 1;
      if (pop_i) popped_q <= popped_q + 1;
    end
  end

  always_ff @(posedge clk_i) begin
    if (clear_i) begin
      entries_q <= '0;
    end else if (push_i) begin
      for (int unsigned i = 0; i < Depth; i++) if (32'(pushed_q) % Depth == i) entries_q[i] <= data_i;
    end
  end
endmodule
