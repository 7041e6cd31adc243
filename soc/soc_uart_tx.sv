// Sends a start bit, eight data bits with the least significant first, and a stop bit.
module soc_uart_tx #(
    parameter int unsigned ClocksPerBit = 217
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic       send_i,  // Ignored while busy.
    input  logic [7:0] data_i,
    output logic       busy_o,
    output logic       tx_o
);
  localparam int unsigned TimerBits = $clog2(ClocksPerBit);

  logic [TimerBits-1:0] timer_q;
  logic [3:0] bits_left_q;
  logic [8:0] frame_q;

  assign busy_o = bits_left_q != 0;
  assign tx_o   = frame_q[0];

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      timer_q <= '0;
      bits_left_q <= '0;
      frame_q <= '1;
    end else if (!busy_o) begin
      if (send_i) {bits_left_q, frame_q} <= {4'd10, data_i, 1'b0};
    end else if (timer_q != TimerBits'(ClocksPerBit - 1)) begin
      timer_q <= timer_q + 1'b1;
    end else begin
      timer_q <= '0;
      bits_left_q <= bits_left_q - 1'b1;
      frame_q <= {1'b1, frame_q[8:1]};
    end
  end
endmodule
