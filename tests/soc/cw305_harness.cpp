// Runs soc_cw305 from its pins. Its ROM loads from a file in the current folder.
#include "Vsoc_cw305.h"
#include "model_context.h"
#include "soc/terminal.h"

namespace {

struct Cw305 {
  ModelContext context;
  Vsoc_cw305 board{&context};
  Terminal<8> terminal;
};

Cw305 *cw305;

}  // namespace

extern "C" {

void gibbon_board_open() {
  cw305 = new Cw305;
  cw305->board.button_ni = 1;
}

// Gives the cycles in which the trigger was high.
unsigned gibbon_board_run(unsigned cycles) {
  Verilated::threadContextp(&cw305->context);
  Vsoc_cw305 &board = cw305->board;
  unsigned triggered = 0;
  while (cycles--) {
    board.uart_rx_i = cw305->terminal.drive();
    board.clk_i = 0;
    board.eval();
    board.clk_i = 1;
    board.eval();
    cw305->terminal.listen(board.uart_tx_o);
    triggered += board.trigger_o && board.clk_o;
  }
  return triggered;
}

void gibbon_board_send(int byte) { cw305->terminal.to_send.push_back(static_cast<uint8_t>(byte)); }

// -1 if there is none.
int gibbon_board_receive() {
  auto &heard = cw305->terminal.heard;
  if (heard.empty()) return -1;
  int byte = heard.front();
  heard.pop_front();
  return byte;
}
}
