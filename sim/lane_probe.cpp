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

void lane_probe_round() {
  lane_probe_counts->lane_cycles++;
  lane_probe_counts->lane_loading--;
}

// Lanes with a job count as loading, and those that did a round take that back.
void lane_probe_cycle(int with_job, int idle, uint8_t walking, uint8_t emitting, uint8_t starved) {
  gibbon_sim_counts &counts = *lane_probe_counts;
  counts.lane_loading += static_cast<uint64_t>(with_job);
  uint64_t &cause = starved    ? counts.idle_input
                    : emitting ? counts.idle_output
                    : walking  ? counts.idle_walking
                               : counts.idle_other;
  cause += static_cast<uint64_t>(idle);
}
}
