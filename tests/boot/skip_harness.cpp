// Steps a ROM through its instructions on skip_board, and tries what happens if the current one is skipped.
#include <cstring>
#include <vector>

#include "Vskip_board.h"
#include "Vskip_board___024root.h"
#include "model_context.h"
#include "soc_map.h"

namespace {

// As in skips.py.
struct Ending {
  uint64_t cycles;
  uint32_t gpio;
  int32_t exit_code;     // -1 if there was none.
  bool ran_from_ram;     // Ends the run.
  bool took_bait;        // It jumped to an address that it can only have found in the flash. Ends the run.
  bool stopped_by_lock;  // It jumped into the RAM, and the fetch failed.
  bool asleep;
  uint32_t address;  // Of the last instruction.
  uint8_t ram[64];   // Its first bytes.
};

struct Machine {
  ModelContext context;
  Vskip_board board{&context};
  std::vector<uint8_t> saved = std::vector<uint8_t>(sizeof *board.rootp);

  void clock() {
    board.clk_i = 0;
    board.eval();
    board.clk_i = 1;
    board.eval();
  }

  // Every module is inlined, so Verilator's root object is the whole state.
  void save() { std::memcpy(saved.data(), board.rootp, saved.size()); }
  void restore() { std::memcpy(static_cast<void *>(board.rootp), saved.data(), saved.size()); }
};

}  // namespace

extern "C" {

// Both are as large as their memories.
Machine *gibbon_skips_open(const uint8_t *rom, const uint8_t *flash) {
  auto *machine = new Machine;
  Vskip_board &board = machine->board;
  std::memcpy(board.rootp->skip_board__DOT__u_board__DOT__u_soc__DOT__u_rom__DOT__words.data(), rom, SOC_ROM_BYTES);
  std::memcpy(board.rootp->skip_board__DOT__u_board__DOT__u_flash__DOT__words.data(), flash, SOC_FLASH_BYTES);
  board.skip_i = board.rst_ni = 0;
  machine->clock();
  machine->clock();
  board.rst_ni = 1;
  return machine;
}

void gibbon_skips_close(Machine *machine) {
  Verilated::threadContextp(&machine->context);
  delete machine;
}

// Runs to the next instruction and gives its address; 0 once the CPU sleeps.
uint32_t gibbon_skips_step(Machine *machine) {
  do machine->clock();
  while (!machine->board.decoding_o && !machine->board.asleep_o);
  return machine->board.decoding_o ? machine->board.address_o : 0;
}

// Runs on, with or without the current instruction, and then comes back to it.
void gibbon_skips_try(Machine *machine, bool skip, uint32_t bait, uint64_t max_cycles, Ending *ending) {
  Vskip_board &board = machine->board;
  machine->save();
  board.skip_i = skip;
  board.eval();
  for (*ending = {}; ending->cycles < max_cycles && !ending->ran_from_ram && !ending->took_bait; ending->cycles++) {
    machine->clock();
    if ((ending->asleep = board.asleep_o)) break;
    if (!board.decoding_o) continue;
    ending->took_bait = board.address_o == bait;
    if (board.address_o - SOC_RAM_BASE >= SOC_RAM_BYTES) continue;
    (board.fetch_failed_o ? ending->stopped_by_lock : ending->ran_from_ram) = true;
  }
  ending->address = board.address_o;
  std::memcpy(ending->ram, board.rootp->skip_board__DOT__u_board__DOT__u_soc__DOT__u_ram__DOT__words.data(),
              sizeof ending->ram);
  ending->gpio = board.gpio_o;
  ending->exit_code = board.exited_o ? board.exit_code_o : -1;
  machine->restore();
}
}
