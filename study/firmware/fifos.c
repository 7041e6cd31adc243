/* The `lsu` and `bus-fifo` couplings, which differ only in their WINDOW. An access waits for its FIFO. */
#include "coupling.h"
#include "soc.h"

#define BEGIN SOC_REGISTER(WINDOW + 0x0)
#define DATA SOC_REGISTER(WINDOW + 0x4)
#define LAST SOC_REGISTER(WINDOW + 0x8)

void coupling_begin(void) { BEGIN = 0; }

/* Loads go ahead of stores, so that none waits for the one before. */
void coupling_absorb(const word_of_bytes *words, size_t count) {
  for (; count >= 4; count -= 4, words += 4) {
    const uint32_t a = words[0], b = words[1], c = words[2], d = words[3];
    DATA = a, DATA = b, DATA = c, DATA = d;
  }
  while (count--) DATA = *words++;
}

void coupling_end(uint32_t last_word) { LAST = last_word; }

void coupling_squeeze(word_of_bytes *words, size_t count) {
  for (; count >= 4; count -= 4, words += 4) {
    const uint32_t a = DATA, b = DATA, c = DATA, d = DATA;
    words[0] = a, words[1] = b, words[2] = c, words[3] = d;
  }
  while (count--) *words++ = DATA;
}
