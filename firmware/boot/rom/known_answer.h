#ifndef BOOT_KNOWN_ANSWER_H
#define BOOT_KNOWN_ANSWER_H

#include "gibbon.h"

typedef struct {
  gibbon_params params;
  const uint8_t *public_key;
  const uint8_t *signature;
  const uint8_t *message;
  size_t message_len;
} known_answer;

/* A valid signature that the hardware for this set can check, made with the same hash functions. */
const known_answer *boot_known_answer(const gibbon_params *params);

#endif
