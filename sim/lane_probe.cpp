#include "lane_probe.h"

thread_local constinit gibbon_sim_counts *lane_probe_counts = nullptr;

extern "C" {

void lane_probe_chain(uint8_t prf, uint8_t wots, int steps) {
  uint64_t calls_of_f = static_cast<uint64_t>(steps) + !prf;
  lane_probe_counts->prf += prf;
  lane_probe_counts->f += calls_of_f;
  lane_probe_counts->chains += wots;
  lane_probe_counts->chain_f += wots ? calls_of_f : 0;
}

void lane_probe_node(uint8_t pair) { ++(pair ? lane_probe_counts->h : lane_probe_counts->t); }

void lane_probe_round() { lane_probe_counts->lane_cycles++; }
}
