/* Ascon-p (NIST SP 800-232, section 3), for a build whose GIBBON_XOF is one of Ascon's. */
#include "gibbon_bytes.h"
#include "gibbon_software.h"

/* Version 1.2 is big-endian. */
static uint64_t load(const uint8_t *bytes) {
  if (GIBBON_XOF == GIBBON_ASCON_XOF128) return load_little32(bytes) | (uint64_t)load_little32(bytes + 4) << 32;
  return (uint64_t)load_big32(bytes) << 32 | load_big32(bytes + 4);
}

static void store(uint8_t *state, const uint64_t words[5]) {
  for (size_t i = 0; i < 5; i++, state += 8) {
    if (GIBBON_XOF == GIBBON_ASCON_XOF128) {
      store_little32(state, (uint32_t)words[i]);
      store_little32(state + 4, (uint32_t)(words[i] >> 32));
    } else {
      store_big32(store_big32(state, (uint32_t)(words[i] >> 32)), (uint32_t)words[i]);
    }
  }
}

static uint64_t rotate_right(uint64_t word, unsigned by) { return word >> by | word << (64 - by); }

static void round_function(uint64_t x[5], unsigned number) {
  static const uint8_t rotations[5][2] = {{19, 28}, {61, 39}, {1, 6}, {10, 17}, {7, 41}};
  uint64_t y[5];
  x[2] ^= x[1] ^ (0xf0 - 15 * number);
  x[0] ^= x[4];
  x[4] ^= x[3];
  UNROLLED for (unsigned i = 0; i < 5; i++) y[i] = x[i] ^ (~x[(i + 1) % 5] & x[(i + 2) % 5]);
  y[1] ^= y[0];
  y[0] ^= y[4];
  y[3] ^= y[2];
  y[2] = ~y[2];
  UNROLLED for (unsigned i = 0; i < 5; i++) {
    x[i] = y[i] ^ rotate_right(y[i], rotations[i][0]) ^ rotate_right(y[i], rotations[i][1]);
  }
}

void gibbon_ascon_first_state(uint8_t *state) {
  static const uint64_t first[3][5] = {
      {0xb57e273b814cd416, 0x2b51042562ae2420, 0x66a3a7768ddf2218, 0x5aad0a7a8153650c, 0x4f3e0e32539493b6},
      {0x44906568b77b9832, 0xcd8d6cae53455532, 0xf7b5212756422129, 0x246885e1de0d225b, 0xa8cb5ce33449973f},
      {0xda82ce768d9447eb, 0xcc7ce6c75f1ef969, 0xe7508fd780085631, 0x0ee0ea53416b58cc, 0xe0547524db6f0bde}};
  store(state, first[XOF_IS_ASCON ? GIBBON_XOF - GIBBON_ASCON_XOF : 0]);
}

void gibbon_software_ascon(uint8_t *state, unsigned rounds, const uint8_t *blocks, size_t count) {
  uint64_t words[5];
  for (size_t i = 0; i < 5; i++) words[i] = load(state + 8 * i);
  for (;; blocks += ASCON_RATE) {
    for (unsigned number = ASCON_ROUNDS - rounds; number < ASCON_ROUNDS; number++) round_function(words, number);
    if (!count--) break;
    words[0] ^= load(blocks);
  }
  store(state, words);
  wipe(words, sizeof words);
}
