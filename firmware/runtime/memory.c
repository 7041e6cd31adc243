#include "soc.h"

typedef uint32_t __attribute__((may_alias)) word;

void *memcpy(void *restrict to, const void *restrict from, size_t len) {
  uint8_t *out = to, *end = out + len;
  const uint8_t *in = from;
  if (((uintptr_t)out | (uintptr_t)in) % 4 == 0) {
    for (uint8_t *words_end = end - len % 4; out != words_end; out += 4, in += 4) *(word *)out = *(const word *)in;
  }
  while (out != end) *out++ = *in++;
  return to;
}

void *memmove(void *to, const void *from, size_t len) {
  uint8_t *out = to;
  const uint8_t *in = from;
  if ((uintptr_t)out < (uintptr_t)in) {
    while (len--) *out++ = *in++;
  } else {
    while (len--) out[len] = in[len];
  }
  return to;
}

void *memset(void *to, int byte, size_t len) {
  uint8_t *out = to, *end = out + len;
  if ((uintptr_t)out % 4 == 0) {
    for (uint8_t *words_end = end - len % 4; out != words_end; out += 4) *(word *)out = (uint8_t)byte * 0x01010101u;
  }
  while (out != end) *out++ = (uint8_t)byte;
  return to;
}

int memcmp(const void *a, const void *b, size_t len) {
  for (const uint8_t *left = a, *right = b; len--; left++, right++) {
    if (*left != *right) return *left - *right;
  }
  return 0;
}
