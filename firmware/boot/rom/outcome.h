#ifndef BOOT_OUTCOME_H
#define BOOT_OUTCOME_H

typedef enum {
  BOOT_OK = 0x4b2d69c5, /* Far from every refusal, as GIBBON_OK is. */
#define BOOT_REFUSAL(id, code, meaning) BOOT_##id = (code),
#include "outcomes.def"
#undef BOOT_REFUSAL
} boot_outcome;

#endif
