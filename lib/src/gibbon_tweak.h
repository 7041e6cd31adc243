/* PRF, F, H and T for the software back end: hashes of PK.seed, ADRS and values of n bytes (FIPS 205, section 11).
 * Private to the library. */
#ifndef GIBBON_TWEAK_H
#define GIBBON_TWEAK_H

#include "gibbon_device.h"

/* Prepares chain_start and node_start, and if `keyed` prf_start. */
gibbon_status gibbon_tweak_open(gibbon_software_state *state, const uint8_t *pk_seed, bool keyed);

/* `start` is one of those three. `words` are ADRS's type and the three that follow; the rest is the walk's. */
gibbon_status gibbon_tweak_begin(gibbon_software_state *state, const gibbon_hash *start, const uint32_t words[4]);
gibbon_status gibbon_tweak_absorb(gibbon_software_state *state, const uint8_t *value);
gibbon_status gibbon_tweak_end(gibbon_software_state *state, uint8_t *result);

#endif
