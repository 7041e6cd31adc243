// Samples each bit in its middle, timed from the falling edge of the start bit. A frame with no stop bit is dropped.
module soc_uart_rx #(
    parameter int unsigned ClocksPerBit = 217
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic       rx_i,     // Asynchronous.
    output logic       valid_o,  // For one cycle.
    output logic [7:0] data_o
);
  localparam int unsigned TimerBits = $clog2(ClocksPerBit);

  logic [TimerBits-1:0] timer_q;
  logic [3:0] bits_left_q;
  logic [2:0] line_q;  // Two stages to synchronise, and one to find the edge.
  logic level;

  assign level   = line_q[1];
  assign valid_o = bits_left_q == 1 && timer_q == 0 && level;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      timer_q <= '0;
      bits_left_q <= '0;
      line_q <= '1;
      data_o <= '0;
    end else begin
      line_q <= {line_q[1:0], rx_i};
      if (bits_left_q == 0) begin
        if (line_q[2] && !level) {bits_left_q, timer_q} <= {4'd10, TimerBits'(ClocksPerBit / 2 - 1)};
      end else if (timer_q != 0) begin
        timer_q <= timer_q - 1'b1;
      end else begin
        timer_q <= TimerBits'(ClocksPerBit - 1);
        bits_left_q <= bits_left_q == 10 && level ? '0 : bits_left_q - 1'b1;  // A glitch is no start bit.
        data_o <= {level, data_o[7:1]};
      end
    end
  end
endmodule
