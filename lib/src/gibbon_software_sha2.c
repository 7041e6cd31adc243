/* The compression functions of FIPS 180-4, sections 6.2.2 and 6.4.2. */
#include "gibbon_bytes.h"
#include "gibbon_software.h"

/* SHA-512's. The upper halves of the first 64 are SHA-256's. */
static const uint64_t round_constants[80] = {
    0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
    0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
    0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
    0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
    0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
    0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
    0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
    0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
    0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
    0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
    0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
    0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
    0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
    0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
    0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
    0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};

#define ROTATE(x, by) ((x) >> (by) | (x) << (8 * sizeof(x) - (by)))
#define BIG_SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ ROTATE(x, c))
#define SIGMA(x, a, b, c) (ROTATE(x, a) ^ ROTATE(x, b) ^ (x) >> (c))

/* The two functions differ in their word size, their rounds and their rotations. A word is the top of a uint64_t. */
#define DEFINE_COMPRESS(name, word, rounds, load, A0, A1, A2, E0, E1, E2, P0, P1, P2, Q0, Q1, Q2)                     \
  static void name(uint64_t state[8], const uint8_t *block) {                                                         \
    const unsigned unused_bits = 64 - 8 * sizeof(word);                                                               \
    word v[8], w[16];                                                                                                 \
    for (unsigned i = 0; i < 8; i++) v[i] = (word)(state[i] >> unused_bits);                                          \
    for (unsigned i = 0; i < 16; i++) w[i] = load(block + sizeof(word) * i);                                          \
    for (unsigned base = 0; base < (rounds); base += 16) {                                                            \
      UNROLLED for (unsigned t = 0; t < 16; t++) {                                                                    \
        if (base) w[t] += SIGMA(w[(t + 1) % 16], P0, P1, P2) + w[(t + 9) % 16] + SIGMA(w[(t + 14) % 16], Q0, Q1, Q2); \
        word a = v[0], e = v[4];                                                                                      \
        word t1 = v[7] + BIG_SIGMA(e, E0, E1, E2) + ((e & v[5]) ^ (~e & v[6])) + w[t] +                               \
                  (word)(round_constants[base + t] >> unused_bits);                                                   \
        word t2 = BIG_SIGMA(a, A0, A1, A2) + ((a & v[1]) ^ ((a ^ v[1]) & v[2]));                                      \
        UNROLLED for (unsigned i = 7; i > 0; i--) v[i] = v[i - 1];                                                    \
        v[4] += t1;                                                                                                   \
        v[0] = t1 + t2;                                                                                               \
      }                                                                                                               \
    }                                                                                                                 \
    for (unsigned i = 0; i < 8; i++) state[i] += (uint64_t)v[i] << unused_bits;                                       \
    wipe(w, sizeof w);                                                                                                \
  }

static uint64_t load_big64(const uint8_t *bytes) { return (uint64_t)load_big32(bytes) << 32 | load_big32(bytes + 4); }

DEFINE_COMPRESS(sha256_compress, uint32_t, 64, load_big32, 2, 13, 22, 6, 11, 25, 7, 18, 3, 17, 19, 10)
DEFINE_COMPRESS(sha512_compress, uint64_t, 80, load_big64, 28, 34, 39, 14, 18, 41, 1, 8, 7, 19, 61, 6)

gibbon_status gibbon_software_sha2(gibbon_device *device, uint64_t state[8], bool wide, const uint8_t *blocks,
                                   size_t count) {
  (void)device;
  for (; count; count--, blocks += wide ? 128 : 64) (wide ? sha512_compress : sha256_compress)(state, blocks);
  return GIBBON_OK;
}
