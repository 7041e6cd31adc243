/* Keccak-p[1600] (FIPS 202, section 3). Word x + 5y is the standard's lane (x, y). */
#include "gibbon_bytes.h"
#include "gibbon_software.h"

static uint64_t rotate_left(uint64_t word, unsigned by) { return word << by | word >> (64 - by) % 64; }

/* Once the loops are unrolled, every index and rotation is a constant. */
static void round_function(uint64_t a[25], uint64_t constant) {
  static const uint8_t rho[25] = {0,  1,  62, 28, 27, 36, 44, 6,  55, 20, 3,  10, 43,
                                  25, 39, 41, 45, 15, 21, 8,  18, 2,  61, 56, 14};
  uint64_t parity[5], b[25];
  UNROLLED for (unsigned x = 0; x < 5; x++) parity[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
  UNROLLED for (unsigned i = 0; i < 25; i++) {
    unsigned x = i % 5, y = i / 5;
    uint64_t theta = parity[(x + 4) % 5] ^ rotate_left(parity[(x + 1) % 5], 1);
    b[y + 5 * ((2 * x + 3 * y) % 5)] = rotate_left(a[i] ^ theta, rho[i]);
  }
  UNROLLED for (unsigned i = 0; i < 25; i++) {
    unsigned row = i - i % 5;
    a[i] = b[i] ^ (~b[row + (i + 1) % 5] & b[row + (i + 2) % 5]);
  }
  a[0] ^= constant;
}

static uint64_t load_little64(const uint8_t *bytes) {
  return load_little32(bytes) | (uint64_t)load_little32(bytes + 4) << 32;
}

void gibbon_software_keccak(uint8_t state[200], unsigned rounds, size_t rate, const uint8_t *blocks, size_t count) {
  static const uint64_t constants[24] = {
      0x0000000000000001, 0x0000000000008082, 0x800000000000808a, 0x8000000080008000, 0x000000000000808b,
      0x0000000080000001, 0x8000000080008081, 0x8000000000008009, 0x000000000000008a, 0x0000000000000088,
      0x0000000080008009, 0x000000008000000a, 0x000000008000808b, 0x800000000000008b, 0x8000000000008089,
      0x8000000000008003, 0x8000000000008002, 0x8000000000000080, 0x000000000000800a, 0x800000008000000a,
      0x8000000080008081, 0x8000000000008080, 0x0000000080000001, 0x8000000080008008};
  uint64_t words[25];
  for (size_t i = 0; i < 25; i++) words[i] = load_little64(state + 8 * i);
  for (;; blocks += rate) {
    for (unsigned round = 24 - rounds; round < 24; round++) round_function(words, constants[round]);
    if (!count--) break;
    for (size_t i = 0; i < rate / 8; i++) words[i] ^= load_little64(blocks + 8 * i);
  }
  for (size_t i = 0; i < 25; i++) {
    store_little32(state + 8 * i, (uint32_t)words[i]);
    store_little32(state + 8 * i + 4, (uint32_t)(words[i] >> 32));
  }
  wipe(words, sizeof words);
}
