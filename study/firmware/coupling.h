/* One hash at a time on a coupling, in whole words. Each coupling has a file that gives these. */
#ifndef COUPLING_H
#define COUPLING_H

#include "gibbon_bytes.h"
#include "gibbon_xof.h"

#define INLINED __attribute__((always_inline))
#define UNROLLED _Pragma("unroll")
#define UNROLLED_BY_FOUR _Pragma("unroll 4")

void coupling_begin(void);
void coupling_absorb(const word_of_bytes *words, size_t count);

/* Up to three more bytes of input, then the XOF's suffix byte, then zeros. */
void coupling_end(uint32_t last_word);

void coupling_squeeze(word_of_bytes *words, size_t count);

#endif
