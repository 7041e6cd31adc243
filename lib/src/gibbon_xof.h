/* What follows from GIBBON_XOF. All are constants, so a standard build holds no code for the others. Private to the
 * library. */
#ifndef GIBBON_XOF_H
#define GIBBON_XOF_H

#include "gibbon.h"

enum {
  XOF_IS_STANDARD = GIBBON_XOF == GIBBON_SHAKE,
  XOF_IS_ASCON = GIBBON_XOF >= GIBBON_ASCON_XOF,
  XOF_FUNCTION = XOF_IS_STANDARD ? GIBBON_HASH_SHAKE_256
  : XOF_IS_ASCON                 ? GIBBON_HASH_ASCON
                                 : GIBBON_HASH_TURBOSHAKE_256,
  XOF_SUFFIX = !XOF_IS_ASCON          ? 0x1f
  : GIBBON_XOF == GIBBON_ASCON_XOF128 ? 0x01
                                      : 0x80,

  ASCON_RATE = 8,
  ASCON_STATE_BYTES = 40,
  ASCON_ROUNDS = 12,                                             /* After the input's last block, */
  ASCON_INNER_ROUNDS = GIBBON_XOF == GIBBON_ASCON_XOFA ? 8 : 12, /* and after any other. */
};

/* No Keccak function has so small a rate. */
static inline bool is_ascon_rate(size_t rate) { return XOF_IS_ASCON && rate == ASCON_RATE; }

/* The permuted initial value, as 40 bytes in the XOF's order. */
void gibbon_ascon_first_state(uint8_t *state);

#endif
