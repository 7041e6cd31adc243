// The SoC on the ULX3S 85F, clocked by the board's 25 MHz. Block RAM that the bitstream fills stands in for the flash.
module soc_ulx3s
  import soc_map_pkg::*;
#(
    parameter              RomFile    = "rom.hex",    // Words for $readmemh.
    parameter              ImageFile  = "image.hex",
    parameter int unsigned ImageBytes = 4096          // The rest of the flash window reads as erased.
) (
    input  logic       clk_i,
    input  logic       power_button_ni,  // Resets the SoC.
    input  logic [5:0] buttons_i,        // Fire 1, fire 2, up, down, left and right, from bit 0.
    output logic [7:0] leds_o,
    input  logic       uart_rx_i,
    output logic       uart_tx_o
);
  logic rst_n;
  soc_board_reset u_reset (
      .clk_i,
      .button_ni(power_button_ni),
      .rst_no   (rst_n)
  );

  logic flash_request, in_image_q, exited, unused_asleep, unused_outputs;
  logic [$clog2(FlashBytes)-1:2] flash_address;
  logic [31:0] image_data, unused_instruction, gpio;
  logic [7:0] exit_code;
  logic [9:0] unused_requests;

  soc_top #(
      .RomFile(RomFile)
  ) u_soc (
      .clk_i,
      .rst_ni         (rst_n),
      .flash_request_o(flash_request),
      .flash_address_o(flash_address),
      .flash_data_i   (in_image_q ? image_data : '1),
      .uart_rx_i,
      .uart_tx_o,
      .gpio_i         (32'(buttons_i)),
      .gpio_o         (gpio),
      .wake_i         (buttons_i[0]),
      .asleep_o       (unused_asleep),
      .exited_o       (exited),
      .exit_code_o    (exit_code),

      // The board has no key manager and no true entropy source. What needs entropy is refused: a stand-in would
      // only make masks and randomisers predictable.
      .sideload_params_i ('0),
      .sideload_request_o(unused_requests[9]),
      .sideload_address_o(unused_requests[8:2]),
      .sideload_valid_i  (1'b0),
      .sideload_data_i   ('0),
      .entropy_request_o (unused_requests[1]),
      .entropy_valid_i   (1'b0),
      .entropy_data_i    ('0),
      .escalate_i        (1'b0),
      .alert_o           (unused_requests[0])
  );

  soc_memory #(
      .Bytes   (ImageBytes),
      .InitFile(ImageFile)
  ) u_image (
      .clk_i,
      .fetch_i        (1'b0),
      .fetch_address_i('0),
      .fetch_data_o   (unused_instruction),
      .request_i      (flash_request),
      .address_i      (flash_address[$clog2(ImageBytes)-1:2]),
      .write_strobes_i('0),
      .write_data_i   ('0),
      .read_data_o    (image_data)
  );

  always_ff @(posedge clk_i) in_image_q <= 32'(flash_address) < ImageBytes / 4;

  assign leds_o = {exited, exited ? exit_code[6:0] : gpio[6:0]};
  assign unused_outputs = ^{gpio[31:7], exit_code[7]};
endmodule
