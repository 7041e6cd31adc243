#include "testbench.h"

#include <algorithm>
#include <cstring>

#include "Vgibbon_top___024root.h"

Testbench::Testbench(int power_up) : context_(power_up) {
  top_.psel_i = top_.penable_i = top_.in_valid_i = top_.out_ready_i = 0;
  top_.pprot_i = top_.sideload_valid_i = top_.escalate_i = 0;
  top_.sideload_data_i = 0;
  set_entropy(GIBBON_SIM_ENTROPY_ON, std::random_device()());
  reset();
  output_cycles = 0;
  counts = {};
}

Testbench::~Testbench() {
#if VM_COVERAGE
  context_.coveragep()->write();
#endif
}

void Testbench::settle() {
  lane_probe_counts = &counts;
  top_.sideload_params_i = key_manager.params;
  top_.clk_i = 0;
  top_.eval();
  output_cycles += top_.out_valid_o || top_.out_data_o;
}

void Testbench::clock() {
  rising_edge(top_, key_manager, entropy_);
  cycles.store(cycles.load(std::memory_order_relaxed) + 1, std::memory_order_relaxed);
  clocked();
}

void Testbench::run(uint64_t count) {
  for (; count && !cancelled; count--) {
    settle();
    clock();
  }
}

void Testbench::reset() {
  top_.rst_ni = 0;
  run(2);
  top_.rst_ni = 1;
}

uint32_t Testbench::access(bool write, uint32_t offset, uint32_t value) {
  if (cancelled) return 0;
  top_.psel_i = 1;
  top_.pwrite_i = write;
  top_.paddr_i = offset & 0xfff;
  top_.pwdata_i = value;
  top_.pstrb_i = write ? strobes : 0;
  run(1);

  top_.penable_i = 1;
  settle();
  value = top_.prdata_o;
  bus_error = top_.pslverr_o || !top_.pready_o;
  clock();
  top_.psel_i = top_.penable_i = 0;
  top_.pwdata_i = 0;
  return value;
}

void Testbench::set_entropy(gibbon_sim_entropy_mode mode, uint64_t seed) { entropy_.start(top_, mode, seed); }

void Testbench::escalate() {
  top_.escalate_i = 1;
  run(1);
  top_.escalate_i = 0;
}

void Testbench::stall(uint32_t seed, uint32_t percent) {
  stall_random_.seed(seed);
  stall_percent_ = std::min(percent, 99u);
}

bool Testbench::stalls() { return stall_percent_ && stall_random_() % 100 < stall_percent_; }

bool Testbench::send_beat(const uint8_t *data, size_t bytes, bool last, int patience) {
  // What lies on the wires outside a beat, or past its bytes, must not matter.
  top_.in_data_i = 0xa5a5a5a5;
  top_.in_last_i = 1;
  while (stalls()) run(1);

  std::copy_n(data, bytes, reinterpret_cast<uint8_t *>(&top_.in_data_i));
  top_.in_bytes_i = static_cast<uint8_t>(bytes);
  top_.in_last_i = last;
  top_.in_valid_i = 1;
  bool taken = false;
  for (int waited = 0; !taken && waited < patience && !cancelled; waited++) {
    settle();
    taken = top_.in_ready_o;
    clock();
  }
  top_.in_valid_i = 0;
  top_.in_data_i = 0;
  return taken;
}

bool Testbench::receive_beat(uint8_t *data, bool *last, int patience) {
  bool taken = false;
  for (int waited = 0; !taken && waited < patience && !cancelled; waited++) {
    top_.out_ready_i = !stalls();
    settle();
    taken = top_.out_valid_o && top_.out_ready_i;
    if (taken) {
      std::memcpy(data, &top_.out_data_o, 4);
      *last = top_.out_last_o;
    }
    clock();
  }
  top_.out_ready_i = 0;
  return taken;
}

uint32_t Testbench::interrupts() const {
  return (top_.irq_done_o ? 1u : 0u) | (top_.irq_error_o ? 2u : 0u) | (top_.alert_o ? 4u : 0u);
}

// Verilator keeps every signal of the flattened design in one object.
size_t Testbench::find(const uint8_t *bytes, size_t len) const {
  const auto *begin = reinterpret_cast<const uint8_t *>(top_.rootp), *end = begin + sizeof *top_.rootp;
  size_t found = 0;
  for (; len && (begin = std::search(begin, end, bytes, bytes + len)) != end; begin++) found++;
  return found;
}
