/* The volatile stores keep the compiler from dropping a wipe, and from calling memset or memcpy in these loops' place.
 */
#include "gibbon_bytes.h"

void gibbon_wipe_bytes(void *bytes, size_t len) {
  volatile uint8_t *to = bytes;
  if (!to) return;
  if (is_word_aligned((uintptr_t)to)) {
    for (; len >= 4; len -= 4, to += 4) *(volatile word_of_bytes *)to = 0;
  }
  while (len--) *to++ = 0;
}

void gibbon_copy_bytes(void *destination, const void *source, size_t len) {
  volatile uint8_t *to = destination;
  const uint8_t *from = source;
  if (is_word_aligned((uintptr_t)to | (uintptr_t)from)) {
    for (; len >= 4; len -= 4, to += 4, from += 4) *(volatile word_of_bytes *)to = *(const word_of_bytes *)from;
  }
  while (len--) *to++ = *from++;
}

bool gibbon_equal_bytes(const uint8_t *a, const uint8_t *b, size_t len) {
  uint8_t difference = 0;
  for (size_t i = 0; i < len; i++) difference |= (uint8_t)(a[i] ^ b[i]);
  return difference == 0;
}

uint8_t *gibbon_store_big32(uint8_t *bytes, uint32_t word) {
  for (unsigned i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> (24 - 8 * i));
  return bytes + 4;
}
