/* Sizes that both the parameter check and the algorithm need. Private to the library. */
#ifndef GIBBON_SIZES_H
#define GIBBON_SIZES_H

#include "gibbon.h"

static inline unsigned whole_bytes(unsigned bits) { return (bits + 7) / 8; }

/* FIPS 205, equations 5.2 to 5.4. */
static inline unsigned wots_len1(const gibbon_params *p) { return (8u * p->n + p->lg_w - 1) / p->lg_w; }

static inline unsigned wots_len(const gibbon_params *p) {
  unsigned len = wots_len1(p);
  for (unsigned checksum = len * ((1u << p->lg_w) - 1); checksum; checksum >>= p->lg_w) len++;
  return len;
}

#endif
