// The UART, GPIO, cycle counter, exit code and the RAM's fetch lock. An access is answered in the cycle that makes it.
module soc_peripherals
  import soc_map_pkg::*;
#(
    parameter int unsigned ClocksPerBit = 217
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic        request_i,
    input  logic        write_i,
    input  logic [31:0] address_i,
    input  logic [31:0] write_data_i,
    output logic [31:0] read_data_o,
    output logic        error_o,       // No register has this address, or it cannot be written.

    input  logic        uart_rx_i,
    output logic        uart_tx_o,
    input  logic [31:0] gpio_i,
    output logic [31:0] gpio_o,
    output logic        exited_o,
    output logic [ 7:0] exit_code_o,
    output logic        ram_fetch_o
);
  logic reading, writing, sending, arriving, received_q, overrun_q;
  logic [7:0] arriving_byte, received_byte_q;
  logic [31:0] gpio_unsettled_q, gpio_in_q, cycles_high_q;
  logic [63:0] cycles_q;

  assign reading = request_i && !write_i;
  assign writing = request_i && write_i;

  soc_uart_tx #(
      .ClocksPerBit(ClocksPerBit)
  ) u_tx (
      .clk_i,
      .rst_ni,
      .send_i(writing && address_i == UartData),
      .data_i(write_data_i[7:0]),
      .busy_o(sending),
      .tx_o  (uart_tx_o)
  );

  soc_uart_rx #(
      .ClocksPerBit(ClocksPerBit)
  ) u_rx (
      .clk_i,
      .rst_ni,
      .rx_i   (uart_rx_i),
      .valid_o(arriving),
      .data_o (arriving_byte)
  );

  always_comb begin
    read_data_o = '0;
    error_o = write_i && !(address_i inside {UartData, GpioOut, ExitCode, RamFetch});
    case (address_i)
      UartData: read_data_o = 32'(received_byte_q);
      UartStatus: begin
        read_data_o = (sending ? UartSending : '0) | (received_q ? UartReceived : '0) | (overrun_q ? UartOverrun : '0);
      end
      GpioOut: read_data_o = gpio_o;
      GpioIn: read_data_o = gpio_in_q;
      CyclesLow: read_data_o = cycles_q[31:0];
      CyclesHigh: read_data_o = cycles_high_q;
      ExitCode: read_data_o = 32'(exit_code_o);
      RamFetch: read_data_o = 32'(ram_fetch_o);
      default: error_o = 1'b1;
    endcase
  end

  logic taking;
  assign taking = reading && address_i == UartData;

  always_ff @(posedge clk_i or negedge rst_ni) begin
    if (!rst_ni) begin
      received_q <= 1'b0;
      overrun_q <= 1'b0;
      received_byte_q <= '0;
      gpio_unsettled_q <= '0;
      gpio_in_q <= '0;
      gpio_o <= '0;
      cycles_q <= '0;
      cycles_high_q <= '0;
      exited_o <= 1'b0;
      exit_code_o <= '0;
      ram_fetch_o <= 1'b0;
    end else begin
      received_q <= arriving || received_q && !taking;
      overrun_q  <= !taking && (overrun_q || arriving && received_q);
      if (arriving) received_byte_q <= arriving_byte;

      gpio_unsettled_q <= gpio_i;
      gpio_in_q <= gpio_unsettled_q;
      if (writing && address_i == GpioOut) gpio_o <= write_data_i;

      cycles_q <= cycles_q + 1;
      if (reading && address_i == CyclesLow) cycles_high_q <= cycles_q[63:32];

      if (writing && address_i == ExitCode) begin
        exited_o <= 1'b1;
        exit_code_o <= write_data_i[7:0];
      end

      if (writing && address_i == RamFetch) ram_fetch_o <= write_data_i == RamFetchKey;
    end
  end
endmodule
