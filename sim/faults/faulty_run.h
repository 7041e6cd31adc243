// The pins of a chip in which some bits flip. Wherever its run is certain to equal the recording, that answers instead.
#ifndef GIBBON_FAULTS_FAULTY_RUN_H
#define GIBBON_FAULTS_FAULTY_RUN_H

#include <span>
#include <vector>

#include "recording.h"
#include "rut.h"

class FaultyRun : public Pins {
 public:
  FaultyRun(Chip &chip, const Recording &recording, uint32_t cycle, std::span<const gibbon_faults_bit> bits,
            bool shortcuts);

  // No flipped bit is ever read, so there is nothing to run.
  bool harmless() const { return flip_at_ == Recording::kNever; }

  Outputs cycle(const Inputs &inputs) override;

 private:
  void postpone(std::span<const gibbon_faults_bit> bits, uint64_t cycle);
  bool differs_only_in_ram(const Checkpoint &checkpoint, std::vector<gibbon_faults_bit> &bits) const;

  Chip &chip_;
  const Recording &recording_;
  const bool shortcuts_;
  Rut rut_;

  uint64_t now_ = 0;
  uint64_t resume_at_ = 0;  // The recording answers until this checkpoint.
  uint64_t flip_at_;
  std::vector<gibbon_faults_bit> flips_;
  bool diverged_ = false;  // The driver has had another answer than the recording's.
};

#endif
