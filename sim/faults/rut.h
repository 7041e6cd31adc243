// A hung chip goes round a few states while the driver polls it. This remembers each state's answer to each input, so
// that the driver's time-out runs its whole course without the simulation being repeated.
#ifndef GIBBON_FAULTS_RUT_H
#define GIBBON_FAULTS_RUT_H

#include <map>
#include <vector>

#include "chip.h"

class Rut {
 public:
  Rut(Chip &chip, bool watch_verdict) : chip_(chip), watch_verdict_(watch_verdict) {}

  // As Chip::cycle. Once this has been used, the chip's own state may lag behind.
  Outputs cycle(const Inputs &inputs);

 private:
  struct Step;
  using States = std::map<Checkpoint, std::vector<Step>>;
  struct Step {
    Inputs inputs;
    Outputs outputs;
    States::value_type *next;
  };

  Chip &chip_;
  const bool watch_verdict_;
  States states_;
  States::value_type *current_ = nullptr;
  bool chip_lags_ = false;
  uint64_t resting_ = 0;
};

#endif
