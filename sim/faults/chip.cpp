#include "chip.h"

#include "gibbon_regs.h"

namespace {

constexpr uint64_t kCyclesBetweenQuestions = 1 << 18;
constexpr int kResetCycles = 4;

}  // namespace

void Chip::reset() {
  top_.pprot_i = top_.in_last_i = top_.sideload_valid_i = top_.escalate_i = 0;
  top_.sideload_params_i = top_.sideload_data_i = 0;
  top_.in_bytes_i = 4;
  top_.entropy_valid_i = 1;
  top_.rst_ni = 0;
  for (int i = 0; i < kResetCycles; i++) cycle({}, false);
  top_.rst_ni = 1;
}

Outputs Chip::cycle(const Inputs &inputs, bool watch_verdict) {
  if (++cycles_ % kCyclesBetweenQuestions == 0 && stopped_()) throw Abandoned();
  Outputs outputs;
  top_.clk_i = 0;

  // A read that is taken back before the clock edge leaves no trace.
  if (watch_verdict) {
    top_.psel_i = top_.penable_i = 1;
    top_.pwrite_i = 0;
    top_.paddr_i = REG_VERDICT;
    top_.eval();
    outputs.verdict_valid = top_.prdata_o == VERDICT_VALID;
  }

  top_.psel_i = inputs.select;
  top_.penable_i = inputs.enable;
  top_.pwrite_i = inputs.write;
  top_.pstrb_i = inputs.write ? 15 : 0;
  top_.paddr_i = inputs.address;
  top_.pwdata_i = inputs.write ? inputs.data : 0;
  top_.in_valid_i = inputs.in_valid;
  top_.in_data_i = inputs.in_valid ? inputs.data : 0;
  top_.out_ready_i = inputs.out_ready;
  top_.entropy_data_i = inputs.entropy;
  top_.eval();

  outputs.read_data = inputs.enable && !inputs.write ? top_.prdata_o : 0;
  outputs.out_data = top_.out_data_o;
  outputs.in_ready = top_.in_ready_o && inputs.in_valid;
  outputs.out_valid = top_.out_valid_o;
  outputs.entropy_request = top_.entropy_request_o;
  outputs.alert = top_.alert_o;

  top_.clk_i = 1;
  top_.eval();
  return outputs;
}
