// The SoC with its flash, as simulated.
module soc_board
  import soc_map_pkg::*;
#(
    parameter bit HasGibbon = 1'b1
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        uart_rx_i,
    output logic        uart_tx_o,
    input  logic [31:0] gpio_i,
    output logic [31:0] gpio_o,
    input  logic [31:0] sideload_params_i,
    output logic        sideload_request_o,
    output logic [ 6:0] sideload_address_o,
    input  logic        sideload_valid_i,
    input  logic [31:0] sideload_data_i,
    output logic        entropy_request_o,
    input  logic        entropy_valid_i,
    input  logic [31:0] entropy_data_i,
    input  logic        escalate_i,
    output logic        alert_o,
    input  logic        wake_i,
    output logic        asleep_o,
    output logic        exited_o,
    output logic [ 7:0] exit_code_o
);
  localparam int unsigned ClocksPerBit = 8;

  logic flash_request;
  logic [$clog2(FlashBytes)-1:2] flash_address;
  logic [31:0] flash_data, unused_instruction;

  soc_top #(
      .HasGibbon   (HasGibbon),
      .ClocksPerBit(ClocksPerBit)
  ) u_soc (
      .flash_request_o(flash_request),
      .flash_address_o(flash_address),
      .flash_data_i   (flash_data),
      .*
  );

  soc_memory #(
      .Bytes(FlashBytes)
  ) u_flash (
      .clk_i,
      .fetch_i        (1'b0),
      .fetch_address_i('0),
      .fetch_data_o   (unused_instruction),
      .request_i      (flash_request),
      .address_i      (flash_address),
      .write_strobes_i('0),
      .write_data_i   ('0),
      .read_data_o    (flash_data)
  );
endmodule
