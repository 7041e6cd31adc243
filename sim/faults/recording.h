// A job's run without a fault: each cycle's outputs, checkpoints, and when each row of each RAM was used.
#ifndef GIBBON_FAULTS_RECORDING_H
#define GIBBON_FAULTS_RECORDING_H

#include <vector>

#include "chip.h"
#include "gibbon_faults.h"

class Recording : Pins {
 public:
  static constexpr uint64_t kNever = UINT64_MAX;

  struct Use {
    uint64_t cycle;  // Or kNever.
    bool read;
  };

  // Throws Abandoned after `max_cycles`.
  Recording(Chip &chip, const gibbon_faults_job &job, uint32_t max_cycles);

  // From this cycle on. A row that is read as it is written counts as read.
  Use next_use(const gibbon_faults_bit &ram_bit, uint64_t cycle) const;

  const gibbon_faults_job job;
  gibbon_faults_times times{};
  gibbon_faults_result result;
  std::vector<uint8_t> signature;
  std::vector<Outputs> outputs;

  // Checkpoint i is the state at the start of cycle i * interval.
  std::vector<Checkpoint> checkpoints;
  uint64_t interval = 16;

 private:
  struct Uses {
    uint32_t first, last;
    bool read;
  };

  struct Ram {
    const StateElement *probe = nullptr;
    std::vector<std::vector<Uses>> rows;
  };

  Outputs cycle(const Inputs &inputs) override;
  void find_elements();
  void save_checkpoint();
  void note_use(Ram &ram, uint32_t row, bool read);

  Chip &chip_;  // Only while recording.
  const uint32_t max_cycles_;
  std::vector<Ram> rams_;  // By element; empty for flip-flops.
  std::vector<Ram *> probed_;
  std::vector<const StateElement *> comparators_busy_;
};

#endif
