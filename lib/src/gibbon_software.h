/* The primitives of struct gibbon_backend, in software. Private to the library. */
#ifndef GIBBON_SOFTWARE_H
#define GIBBON_SOFTWARE_H

#include "gibbon_device.h"

#ifdef __GNUC__
#define UNROLLED _Pragma("GCC unroll 25")
#else
#define UNROLLED
#endif

void gibbon_software_keccak(uint8_t state[200], unsigned rounds, size_t rate, const uint8_t *blocks, size_t count);
void gibbon_software_ascon(uint8_t *state, unsigned rounds, const uint8_t *blocks, size_t count);
gibbon_status gibbon_software_sha2(gibbon_device *device, uint64_t state[8], bool wide, const uint8_t *blocks,
                                   size_t count);

#endif
