// What every model runs in: one thread, and flip-flops and RAM that power up with noise, by default the same in
// every run.
#ifndef GIBBON_MODEL_CONTEXT_H
#define GIBBON_MODEL_CONTEXT_H

#include "verilated.h"

constexpr int kUsualPowerUp = 205;

struct ModelContext : VerilatedContext {
  // 0 and 1 fill them with that bit; any other value seeds the noise.
  explicit ModelContext(int power_up = kUsualPowerUp) {
    threads(1);
    randReset(power_up == 0 || power_up == 1 ? power_up : 2);
    randSeed(power_up);
  }
};

#endif
