// The C++ end of lane_probe.sv.
#ifndef GIBBON_LANE_PROBE_H
#define GIBBON_LANE_PROBE_H

#include "gibbon_sim.h"

// Where the model that this thread evaluates is counted. Set it before each evaluation.
extern thread_local constinit gibbon_sim_counts *lane_probe_counts;

#endif
