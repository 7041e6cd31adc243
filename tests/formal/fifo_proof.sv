// gibbon_fifo behaves as a ring buffer does, and keeps nothing after a clear but what it has been given since.
module fifo_proof #(
    parameter int unsigned Depth = 4
) (
    input logic clk_i,
    input logic clear_i,
    input logic push_i,
    input logic pop_i,
    input logic [1:0] data_i
);
  logic rst_ni, cleared_q;
  logic [1:0] data_o, ring_q[8];
  logic [$clog2(Depth):0] level_o;
  logic [3:0] written_q, read_q;

  proof_start u_start (.clk_i, .rst_no(rst_ni));
  gibbon_fifo #(.Depth(Depth), .Width(2)) u_fifo (.*);

  always_ff @(posedge clk_i) begin
    cleared_q <= rst_ni && (cleared_q || clear_i);
    {written_q, read_q} <= !rst_ni || clear_i ? '0 : {written_q + 4'(push_i), read_q + 4'(pop_i)};
    if (push_i) ring_q[written_q[2:0]] <= data_i;
  end

  always_comb begin
    assume (!(push_i && 32'(level_o) == Depth) && !(pop_i && level_o == 0));
    if (rst_ni) begin
      assert (4'(level_o) == written_q - read_q);
      if (level_o != 0) assert (data_o == ring_q[read_q[2:0]]);
      if (level_o == 0 && cleared_q) assert (u_fifo.entries_q == 0);
    end
  end
endmodule
