// Runs soc_ulx3s from its pins. Its memories load from files in the current folder.
#include <algorithm>

#include "Vsoc_ulx3s.h"
#include "model_context.h"
#include "soc/terminal.h"

// Powers up, runs until the exit's LED lights, presses the reset button and runs again. Returns the LEDs.
extern "C" unsigned gibbon_board_run(unsigned buttons, unsigned max_cycles, char *uart, size_t room) {
  ModelContext context;
  Vsoc_ulx3s board(&context);
  Terminal<25000000 / 115200> terminal;
  auto tick = [&] {
    board.clk_i = 0;
    board.eval();
    board.clk_i = 1;
    board.eval();
    terminal.listen(board.uart_tx_o);
  };
  auto run = [&] {
    tick();
    for (unsigned cycle = 0; cycle < max_cycles && !(board.leds_o & 0x80); cycle++) tick();
    for (unsigned cycle = 0; cycle < 5000; cycle++) tick();  // The last byte may still be on the line.
  };
  board.buttons_i = buttons;
  board.uart_rx_i = 1;
  board.power_button_ni = 1;
  run();
  board.power_button_ni = 0;
  tick();
  board.power_button_ni = 1;
  run();
  std::copy_n(terminal.heard.begin(), std::min(room, terminal.heard.size()), uart);
  return board.leds_o;
}
