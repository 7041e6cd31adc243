// A Verilated gibbon_top, a cycle at a time.
#ifndef GIBBON_FAULTS_CHIP_H
#define GIBBON_FAULTS_CHIP_H

#include "model_context.h"
#include "pins.h"
#include "state_map.h"

// Ends a run from below libgibbon's frames, which hold no resources.
struct Abandoned {};

class Chip {
 public:
  // `stopped` is asked now and then; if it says so, the cycle throws Abandoned.
  explicit Chip(bool (*stopped)()) : stopped_(stopped) {}
  ~Chip() { Verilated::threadContextp(&context_); }

  void reset();
  Outputs cycle(const Inputs &inputs, bool watch_verdict);

  StateMap &state() { return state_; }
  uint64_t cycles() const { return cycles_; }

 private:
  bool (*stopped_)();
  uint64_t cycles_ = 0;
  ModelContext context_;
  Model top_{&context_};
  StateMap state_{top_};
};

#endif
