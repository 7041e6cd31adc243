/* The `tight` coupling: the sponge is software, over the four instructions of study/rtl/study_tight.sv. */
#include "coupling.h"

enum {
  RATE_WORDS = XOF_IS_ASCON ? 2 : 34,
  ROUNDS = XOF_IS_ASCON ? ASCON_ROUNDS : 24,
  LAST_BLOCK_ROUNDS = XOF_IS_STANDARD ? 24 : 12,
  INNER_ROUNDS = XOF_IS_ASCON ? ASCON_INNER_ROUNDS : LAST_BLOCK_ROUNDS,
};

/* The compiler takes each instruction to change all memory, so functions work on a copy of this. */
static size_t position;

static void xor_word(size_t index, uint32_t word) {
  __asm__ volatile(".insn r CUSTOM_0, 1, 0, x0, %z0, %z1" : : "rJ"(word), "rJ"(index));
}

static uint32_t read_word(size_t index) {
  uint32_t word;
  __asm__ volatile(".insn r CUSTOM_0, 2, 0, %0, x0, %z1" : "=r"(word) : "rJ"(index));
  return word;
}

/* The assembler repeats the instruction, as each round's number is part of it. */
#define PERMUTE(rounds)                                                        \
  __asm__ volatile(                                                            \
      ".set number, %0\n .rept %1\n .insn r CUSTOM_0, 3, number, x0, x0, x0\n" \
      ".set number, number + 1\n .endr"                                        \
      :                                                                        \
      : "i"(ROUNDS - (rounds)), "i"(rounds))

INLINED void coupling_begin(void) {
  __asm__ volatile(".insn r CUSTOM_0, 0, 0, x0, x0, x0");
  position = 0;
}

INLINED void coupling_absorb(const word_of_bytes *words, size_t count) {
  size_t at = position;
  for (; !at && count >= RATE_WORDS; count -= RATE_WORDS, words += RATE_WORDS) {
    UNROLLED for (size_t i = 0; i < RATE_WORDS; i++) xor_word(i, words[i]);
    PERMUTE(INNER_ROUNDS);
  }
  if (at + count < RATE_WORDS) {
    UNROLLED_BY_FOUR for (size_t i = 0; i < count; i++) xor_word(at++, words[i]);
  } else {
    while (count--) {
      xor_word(at++, *words++);
      if (at < RATE_WORDS) continue;
      PERMUTE(INNER_ROUNDS);
      at = 0;
    }
  }
  position = at;
}

INLINED void coupling_end(uint32_t last_word) {
  xor_word(position, last_word);
  if (!XOF_IS_ASCON) xor_word(RATE_WORDS - 1, UINT32_C(1) << 31);
  PERMUTE(LAST_BLOCK_ROUNDS);
  position = 0;
}

INLINED void coupling_squeeze(word_of_bytes *words, size_t count) {
  size_t at = position;
  const size_t here = count < RATE_WORDS - at ? count : RATE_WORDS - at;
  UNROLLED_BY_FOUR for (size_t i = 0; i < here; i++) *words++ = read_word(at++);
  for (count -= here; count >= RATE_WORDS; count -= RATE_WORDS, words += RATE_WORDS) {
    PERMUTE(INNER_ROUNDS);
    UNROLLED for (size_t i = 0; i < RATE_WORDS; i++) words[i] = read_word(i);
  }
  if (count) {
    PERMUTE(INNER_ROUNDS);
    UNROLLED_BY_FOUR for (at = 0; at < count; at++) words[at] = read_word(at);
  }
  position = at;
}
