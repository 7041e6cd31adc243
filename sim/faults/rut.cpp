#include "rut.h"

namespace {

// A chip that keeps reaching new states is simulated plainly for a while, which is faster than saving them.
constexpr size_t kMostStates = 2048;
constexpr uint64_t kRestCycles = 200'000;

}  // namespace

Outputs Rut::cycle(const Inputs &inputs) {
  if (current_) {
    for (const Step &step : current_->second) {
      if (step.inputs != inputs) continue;
      current_ = step.next;
      chip_lags_ = true;
      return step.outputs;
    }
    if (chip_lags_) chip_.state().restore(current_->first);
    chip_lags_ = false;
  }

  const Outputs outputs = chip_.cycle(inputs, watch_verdict_);
  if (resting_) {
    resting_--;
  } else if (states_.size() == kMostStates) {
    states_.clear();
    current_ = nullptr;
    resting_ = kRestCycles;
  } else {
    Checkpoint state;
    chip_.state().save(state);
    auto *next = &*states_.try_emplace(std::move(state)).first;
    if (current_) current_->second.push_back({inputs, outputs, next});
    current_ = next;
  }
  return outputs;
}
