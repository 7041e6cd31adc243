// The SoC on the ChipWhisperer CW305 (Artix-7), for power traces. It runs from the board's PLL at 25 MHz, and hands
// that clock and a trigger to the scope. The flash window reads as erased.
module soc_cw305 #(
    parameter              RomFile      = "rom.hex",  // Words for $readmemh.
    parameter int unsigned ClocksPerBit = 217
) (
    input  logic       clk_i,
    input  logic       button_ni,  // Resets the SoC.
    output logic [2:0] leds_o,     // Seeded, alert and exited, from bit 0.
    input  logic       uart_rx_i,
    output logic       uart_tx_o,
    output logic       clk_o,
    output logic       trigger_o
);
  logic rst_n, entropy_request, seeded, unused_pins;
  logic [31:0] gpio;
  logic [63:0] keystream;
  logic [35:0] unused_outputs;

  soc_board_reset u_reset (
      .clk_i,
      .button_ni,
      .rst_no(rst_n)
  );

  soc_top #(
      .RomFile     (RomFile),
      .ClocksPerBit(ClocksPerBit)
  ) u_soc (
      .clk_i,
      .rst_ni            (rst_n),
      .flash_request_o   (unused_outputs[0]),
      .flash_address_o   (unused_outputs[18:1]),
      .flash_data_i      ('1),
      .uart_rx_i,
      .uart_tx_o,
      .gpio_i            ('0),
      .gpio_o            (gpio),
      .wake_i            (1'b0),
      .asleep_o          (unused_outputs[19]),
      .exited_o          (leds_o[2]),
      .exit_code_o       (unused_outputs[27:20]),
      .sideload_params_i ('0),
      .sideload_request_o(unused_outputs[28]),
      .sideload_address_o(unused_outputs[35:29]),
      .sideload_valid_i  (1'b0),
      .sideload_data_i   ('0),
      .entropy_request_o (entropy_request),
      .entropy_valid_i   (seeded),
      .entropy_data_i    (keystream[31:0]),
      .escalate_i        (1'b0),
      .alert_o           (leds_o[1])
  );

  assign {clk_o, trigger_o, leds_o[0]} = {clk_i, gpio[0], seeded};
  assign unused_pins = ^{gpio[15:2], keystream[63:32]};

  // The board has no true entropy source, so the host seeds a generator before each trace. That suits a laboratory,
  // where the host knows the key anyway. Each word comes as two halves, the second with GPIO 1 high.
  logic strobe_q, seeding;
  logic [15:0] half_q;
  logic [8:0] words_q;
  assign seeding = gpio[1] && !strobe_q;
  assign seeded  = words_q[8];

  always_ff @(posedge clk_i or negedge rst_n) begin
    if (!rst_n) {strobe_q, half_q, words_q} <= '0;
    else {strobe_q, half_q, words_q} <= {gpio[1], gpio[31:16], seeding ? {words_q[7:0], 1'b1} : words_q};
  end

  gibbon_trivium u_generator (
      .clk_i,
      .clear_i     (1'b0),
      .seed_valid_i(seeding),
      .seed_i      ({gpio[31:16], half_q}),
      .mask_o      (keystream),
      .used_i      (entropy_request)
  );
endmodule
