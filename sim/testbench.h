// Drives the pins of a Verilated gibbon_top: clock, reset, an APB4 requester, both ends of the streams, a key manager
// and an entropy source.
#ifndef GIBBON_TESTBENCH_H
#define GIBBON_TESTBENCH_H

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <random>

#include "Vgibbon_top.h"
#include "lane_probe.h"
#include "model_context.h"
#include "surroundings.h"

class Testbench {
 public:
  explicit Testbench(int power_up = kUsualPowerUp);
  virtual ~Testbench();

  void reset();
  void run(uint64_t cycles);
  uint32_t access(bool write, uint32_t offset, uint32_t value);

  // These give up after `patience` cycles.
  bool send_beat(const uint8_t *data, size_t bytes, bool last, int patience);
  bool receive_beat(uint8_t *data, bool *last, int patience);

  void set_entropy(gibbon_sim_entropy_mode mode, uint64_t seed);
  void escalate();
  void stall(uint32_t seed, uint32_t percent);
  uint32_t interrupts() const;
  size_t find(const uint8_t *bytes, size_t len) const;

  std::atomic<uint64_t> cycles{0};
  std::atomic<bool> cancelled{false};
  gibbon_sim_counts counts{};
  uint64_t output_cycles = 0;
  uint8_t strobes = 15;
  bool bus_error = false;
  KeyManager key_manager;

 protected:
  // Called after every clock edge.
  virtual void clocked() {}

  // A cycle is: set the inputs, settle(), read the outputs, clock().
  void settle();
  void clock();
  bool stalls();

  ModelContext context_;
  Vgibbon_top top_{&context_};
  EntropySource entropy_;
  std::minstd_rand stall_random_;
  uint32_t stall_percent_ = 0;
};

#endif
