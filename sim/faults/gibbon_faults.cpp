#include "gibbon_faults.h"

#include <algorithm>

#include "driver.h"
#include "faulty_run.h"

struct gibbon_faults_chip : Chip {
  using Chip::Chip;
};

struct gibbon_faults_recording : Recording {
  using Recording::Recording;
};

gibbon_faults_chip *gibbon_faults_open(bool (*stopped)(void)) { return new gibbon_faults_chip(stopped); }

void gibbon_faults_close(gibbon_faults_chip *chip) { delete chip; }

gibbon_faults_recording *gibbon_faults_record(gibbon_faults_chip *chip, const gibbon_faults_job *job,
                                              uint32_t max_cycles, gibbon_faults_times *times,
                                              gibbon_faults_result *result, uint8_t *signature) try {
  auto *recording = new gibbon_faults_recording(*chip, *job, max_cycles);
  *times = recording->times;
  *result = recording->result;
  std::ranges::copy(recording->signature, signature);
  return recording;
} catch (const Abandoned &) {
  return nullptr;
}

void gibbon_faults_forget(gibbon_faults_recording *recording) { delete recording; }

bool gibbon_faults_inject(gibbon_faults_chip *chip, const gibbon_faults_recording *recording, uint32_t cycle,
                          const gibbon_faults_bit *bits, size_t count, bool shortcuts, gibbon_faults_result *result,
                          uint8_t *signature) try {
  FaultyRun run(*chip, *recording, cycle, {bits, count}, shortcuts);
  if (run.harmless()) {
    *result = recording->result;
    std::ranges::copy(recording->signature, signature);
    return true;
  }
  const uint64_t cycles_before = chip->cycles();
  Driver driver(recording->job, run);
  driver.open();
  *result = driver.call(signature);
  result->simulated_cycles = chip->cycles() - cycles_before;
  return true;
} catch (const Abandoned &) {
  return false;
}
