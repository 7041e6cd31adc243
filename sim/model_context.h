// What every model runs in: one thread, and flip-flops and RAM that power up with noise, the same in every run.
#ifndef GIBBON_MODEL_CONTEXT_H
#define GIBBON_MODEL_CONTEXT_H

#include "verilated.h"

struct ModelContext : VerilatedContext {
  ModelContext() {
    threads(1);
    randReset(2);
    randSeed(205);
  }
};

#endif
