/* The `bus-sram` coupling. A hash that fits the SRAM takes one command. */
#include "coupling.h"
#include "soc.h"

enum { SRAM_WORDS = 1023, FIRST = 1 << 21, LAST = 1 << 20, IN_WORDS_SHIFT = 10 };

#define SRAM ((volatile uint32_t *)WINDOW)
#define COMMAND SRAM[SRAM_WORDS]

static uint32_t flags;
static size_t stored;

INLINED static void run(size_t out_words) {
  COMMAND = flags | stored << IN_WORDS_SHIFT | out_words;
  flags = stored = 0;
  while (COMMAND) continue;
}

INLINED void coupling_begin(void) {
  flags = FIRST;
  stored = 0;
}

INLINED static void store(const word_of_bytes *words, size_t count) {
  const size_t at = stored;
  UNROLLED_BY_FOUR for (size_t i = 0; i < count; i++) SRAM[at + i] = words[i];
  stored = at + count;
}

INLINED void coupling_absorb(const word_of_bytes *words, size_t count) {
  if (count >= SRAM_WORDS - stored) {
    for (size_t room; count >= (room = SRAM_WORDS - stored); count -= room, words += room) {
      store(words, room);
      run(0);
    }
    store(words, count);
  } else {
    store(words, count); /* Apart, so that the compiler sees the usual case whole. */
  }
}

INLINED void coupling_end(uint32_t last_word) {
  SRAM[stored++] = last_word;
  flags |= LAST;
}

INLINED void coupling_squeeze(word_of_bytes *words, size_t count) {
  for (size_t run_words; count; count -= run_words, words += run_words) {
    run_words = count < SRAM_WORDS ? count : SRAM_WORDS;
    run(run_words);
    UNROLLED_BY_FOUR for (size_t i = 0; i < run_words; i++) words[i] = SRAM[i];
  }
}
