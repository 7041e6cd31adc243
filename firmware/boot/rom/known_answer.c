/* Tiny sets, which keep the ROM small and the self-test short. Hardware that is cut down to one set refuses them, so
 * for that `gibbon boot` replaces this file. */
#include "known_answer.h"

#include "known_answers.inc"

const known_answer *boot_known_answer(const gibbon_params *params) {
  return params->family == GIBBON_SHAKE ? &shake_16 : params->n == 16 ? &sha2_16 : &sha2_24;
}
