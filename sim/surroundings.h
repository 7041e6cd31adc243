// What a chip has around Gibbon: a key manager and an entropy source, on the pins of gibbon_top or of the SoC.
#ifndef GIBBON_SURROUNDINGS_H
#define GIBBON_SURROUNDINGS_H

#include <algorithm>
#include <cstdint>

#include "gibbon_sim.h"

// Answers each request of the sideload port a cycle later.
struct KeyManager {
  uint32_t params = 0;
  uint32_t words[128] = {};  // By address.
  bool silent = false;

  void hold(uint32_t new_params, const uint8_t *new_words) {
    *this = {.params = new_params, .silent = !new_words};
    if (new_words) std::copy_n(new_words, sizeof words, reinterpret_cast<uint8_t *>(words));
  }
};

// SplitMix64, which is enough for a simulation.
struct EntropySource {
  gibbon_sim_entropy_mode mode = GIBBON_SIM_ENTROPY_ON;
  uint64_t state = 0;

  uint32_t next() {
    uint64_t z = state += 0x9e3779b97f4a7c15;
    z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
    z = (z ^ z >> 27) * 0x94d049bb133111eb;
    return mode == GIBBON_SIM_ENTROPY_ON ? static_cast<uint32_t>(z ^ z >> 31) : 0;
  }

  void start(auto &pins, gibbon_sim_entropy_mode new_mode, uint64_t seed) {
    *this = {new_mode, seed};
    pins.entropy_valid_i = mode != GIBBON_SIM_ENTROPY_OFF;
    pins.entropy_data_i = next();
  }
};

// Clocks a settled model, and with it these two.
void rising_edge(auto &pins, const KeyManager &key_manager, EntropySource &entropy) {
  bool answers = pins.sideload_request_o && !pins.sideload_valid_i && !key_manager.silent;
  uint32_t key_word = answers ? key_manager.words[pins.sideload_address_o] : 0;
  bool entropy_taken = pins.entropy_request_o && pins.entropy_valid_i;

  pins.clk_i = 1;
  pins.eval();

  pins.sideload_valid_i = answers;
  pins.sideload_data_i = key_word;
  if (entropy_taken) pins.entropy_data_i = entropy.next();
}

#endif
