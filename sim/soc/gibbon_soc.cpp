#include "gibbon_soc.h"

#include <algorithm>
#include <bit>
#include <random>
#include <span>

#include "Vsoc_board.h"
#include "Vsoc_board___024root.h"
#include "lane_probe.h"
#include "model_context.h"
#include "soc_map.h"
#include "surroundings.h"
#include "terminal.h"

static_assert(std::endian::native == std::endian::little, "the memories' words are handed out as bytes");

namespace {

template <typename Words>
std::span<uint8_t> bytes_of(Words &words) {
  return {reinterpret_cast<uint8_t *>(words.data()), sizeof words};
}

}  // namespace

struct gibbon_soc {
  ModelContext context;
  Vsoc_board board{&context};
  Terminal<Vsoc_board___024root::soc_board__DOT__ClocksPerBit> terminal;
  std::span<uint8_t> rom = bytes_of(board.rootp->soc_board__DOT__u_soc__DOT__u_rom__DOT__words);
  std::span<uint8_t> ram = bytes_of(board.rootp->soc_board__DOT__u_soc__DOT__u_ram__DOT__words);
  std::span<uint8_t> flash = bytes_of(board.rootp->soc_board__DOT__u_flash__DOT__words);
  KeyManager key_manager;
  EntropySource entropy;
  uint64_t cycles = 0;
  gibbon_sim_counts counts = {};

  // Any thread may have the SoC next.
  void enter() {
    Verilated::threadContextp(&context);
    lane_probe_counts = &counts;
  }

  void clock() {
    board.clk_i = 0;
    board.eval();
    rising_edge(board, key_manager, entropy);
    board.escalate_i = 0;
  }
};

gibbon_soc *gibbon_soc_open(void) {
  auto *soc = new gibbon_soc;
  std::ranges::fill(soc->rom, 0);
  std::ranges::fill(soc->flash, 0xff);
  soc->board.uart_rx_i = 1;
  soc->board.gpio_i = 0;
  soc->board.wake_i = 0;
  soc->board.sideload_params_i = soc->board.sideload_data_i = 0;
  soc->board.sideload_valid_i = soc->board.escalate_i = 0;
  gibbon_soc_entropy(soc, GIBBON_SIM_ENTROPY_ON, std::random_device()());
  soc->board.rst_ni = 0;
  soc->enter();
  soc->clock();
  soc->clock();
  soc->board.rst_ni = 1;
  soc->counts = {};
  return soc;
}

void gibbon_soc_close(gibbon_soc *soc) {
  soc->enter();
  delete soc;
}

uint8_t *gibbon_soc_memory(gibbon_soc *soc, uint32_t address, size_t len) {
  for (auto [base, bytes] :
       {std::pair{SOC_ROM_BASE, soc->rom}, {SOC_RAM_BASE, soc->ram}, {SOC_FLASH_BASE, soc->flash}}) {
    uint32_t offset = address - base;
    if (offset <= bytes.size() && len <= bytes.size() - offset) return bytes.data() + offset;
  }
  return nullptr;
}

bool gibbon_soc_run(gibbon_soc *soc, uint64_t cycles) {
  soc->enter();
  Vsoc_board &board = soc->board;
  for (; cycles; cycles--, soc->cycles++) {
    if (!board.asleep_o) {
      board.wake_i = 0;
    } else if (!board.wake_i) {
      break;
    }
    board.uart_rx_i = soc->terminal.drive();
    soc->clock();
    soc->terminal.listen(board.uart_tx_o);
  }
  return board.asleep_o && !board.wake_i;
}

void gibbon_soc_wake(gibbon_soc *soc) { soc->board.wake_i = 1; }

uint64_t gibbon_soc_cycles(gibbon_soc *soc) { return soc->cycles; }

void gibbon_soc_count(gibbon_soc *soc, gibbon_sim_counts *counts) { *counts = soc->counts; }

int gibbon_soc_exit_code(gibbon_soc *soc) { return soc->board.exited_o ? soc->board.exit_code_o : -1; }

uint32_t gibbon_soc_gpio(gibbon_soc *soc) { return soc->board.gpio_o; }

void gibbon_soc_set_gpio(gibbon_soc *soc, uint32_t pins) { soc->board.gpio_i = pins; }

void gibbon_soc_entropy(gibbon_soc *soc, uint32_t mode, uint64_t seed) {
  soc->entropy.start(soc->board, static_cast<gibbon_sim_entropy_mode>(mode), seed);
}

void gibbon_soc_sideload(gibbon_soc *soc, uint32_t params, const uint8_t *words) {
  soc->key_manager.hold(params, words);
  soc->board.sideload_params_i = params;
}

void gibbon_soc_escalate(gibbon_soc *soc) { soc->board.escalate_i = 1; }

bool gibbon_soc_alert(gibbon_soc *soc) { return soc->board.alert_o; }

void gibbon_soc_uart_write(gibbon_soc *soc, const uint8_t *data, size_t len) {
  soc->terminal.to_send.insert(soc->terminal.to_send.end(), data, data + len);
}

size_t gibbon_soc_uart_read(gibbon_soc *soc, uint8_t *data, size_t len) {
  auto &heard = soc->terminal.heard;
  len = std::min(len, heard.size());
  std::copy_n(heard.begin(), len, data);
  heard.erase(heard.begin(), heard.begin() + static_cast<ptrdiff_t>(len));
  return len;
}
