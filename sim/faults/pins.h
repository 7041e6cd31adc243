// One clock cycle at gibbon_top's boundary.
#ifndef GIBBON_FAULTS_PINS_H
#define GIBBON_FAULTS_PINS_H

#include <cstdint>

struct Inputs {
  uint32_t data = 0;  // For the register, or for the stream.
  uint32_t entropy = 0;
  uint16_t address = 0;
  bool select = false, enable = false, write = false;
  bool in_valid = false, out_ready = false;

  bool operator==(const Inputs &) const = default;
};

struct Outputs {
  uint32_t read_data = 0;  // Zero unless a register is read.
  uint32_t out_data = 0;
  bool in_ready : 1 = false;
  bool out_valid : 1 = false;
  bool entropy_request : 1 = false;
  bool alert : 1 = false;
  bool verdict_valid : 1 = false;  // VERDICT would read as VALID in this cycle.

  bool operator==(const Outputs &) const = default;
};

// Whatever answers the driver.
class Pins {
 public:
  virtual Outputs cycle(const Inputs &inputs) = 0;

 protected:
  ~Pins() = default;
};

#endif
