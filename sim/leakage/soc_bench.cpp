// Traces of the SoC with no accelerator. As on a bench, the firmware holds a GPIO pin high while it is to be recorded.
#include <algorithm>
#include <cstring>

#include "bench.h"
#include "model_context.h"
#include "trigger.h"

namespace {

constexpr uint8_t kRom[] = {
#include "rom.inc"
};

}  // namespace

class Bench {
 public:
  Bench() {
    std::memcpy(board_.rootp->soc_board__DOT__u_soc__DOT__u_rom__DOT__words.data(), kRom, sizeof kRom);
    board_.uart_rx_i = 1;
    board_.gpio_i = board_.wake_i = board_.rst_ni = 0;
    clock();
    clock();
    board_.rst_ni = 1;
    do clock();
    while (!board_.asleep_o);
    state_.save(awaiting_request_);
  }

  gibbon_status record(const window_request &request, Trace &trace) {
    state_.restore(awaiting_request_);
    std::memcpy(board_.rootp->soc_board__DOT__u_soc__DOT__u_ram__DOT__words.data(), &request, sizeof request);
    board_.wake_i = 1;
    while (!triggered() && !board_.exited_o) clock();
    counter_.start();
    for (trace.length = 0; triggered() && !trace.full() && !board_.exited_o; trace.record(counter_)) clock();
    return board_.exited_o ? GIBBON_ERROR_HARDWARE : GIBBON_OK;
  }

 private:
  bool triggered() const { return board_.gpio_o & TRIGGER_PIN; }

  void clock() {
    board_.clk_i = 0;
    board_.eval();
    board_.clk_i = 1;
    board_.eval();
  }

  ModelContext context_;
  Model board_{&context_};
  StateMap state_{board_};
  ToggleCounter counter_{state_};
  Checkpoint awaiting_request_;
};

Bench *gibbon_bench_open() { return new Bench; }
void gibbon_bench_close(Bench *bench) { delete bench; }

gibbon_status gibbon_bench_trace(Bench *bench, const window_request *request, Trace *trace) {
  return bench->record(*request, *trace);
}
