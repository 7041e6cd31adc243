// Runs a job through libgibbon on some pins, and watches what leaves the chip.
#ifndef GIBBON_FAULTS_DRIVER_H
#define GIBBON_FAULTS_DRIVER_H

#include "gibbon_faults.h"
#include "pins.h"

class Driver {
 public:
  Driver(const gibbon_faults_job &job, Pins &pins);

  // From just after reset. These two come in this order.
  void open();
  gibbon_faults_result call(uint8_t *signature);

  uint32_t access(bool write, uint32_t offset, uint32_t value);
  size_t send(const uint8_t *data, size_t words);
  size_t receive(uint8_t *data, size_t words);

 private:
  Outputs cycle(Inputs inputs);
  void watch(uint32_t word, bool taken);
  void draw_entropy();

  const gibbon_faults_job &job_;
  Pins &pins_;
  const size_t signature_bytes_;
  gibbon_device device_;
  gibbon_faults_result result_{};
  size_t released_bytes_ = 0;
  uint64_t entropy_state_;
  uint32_t entropy_;
};

#endif
