// Records power traces: the C interface that the Python package loads. top_bench.cpp and soc_bench.cpp each give it.
#ifndef GIBBON_LEAKAGE_BENCH_H
#define GIBBON_LEAKAGE_BENCH_H

#include "toggle_counter.h"
#include "window.h"

struct Trace {
  uint32_t *samples;       // The toggles at each clock edge.
  size_t room;             // The trace is cut here.
  uint32_t *last_toggles;  // Unless null: for each of state_elements(), its part of sample room - 1.
  size_t length;

  bool full() const { return length == room; }
  void record(ToggleCounter &counter) {
    if (last_toggles && length + 1 == room) counter.count_each(last_toggles);
    samples[length++] = counter.count();
  }
};

class Bench;

extern "C" {
Bench *gibbon_bench_open();
void gibbon_bench_close(Bench *bench);

// Each trace starts from the same state, so it depends on its request alone. A bench serves one window and one set.
gibbon_status gibbon_bench_trace(Bench *bench, const window_request *request, Trace *trace);
}

#endif
