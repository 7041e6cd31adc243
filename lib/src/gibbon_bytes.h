/* The little of <string.h> that the library needs; a freestanding target may have none. The volatile stores keep
 * the compiler from dropping a wipe, and from calling memset or memcpy in the loops' place. */
#ifndef GIBBON_BYTES_H
#define GIBBON_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline void wipe(void *bytes, size_t len) {
  volatile uint8_t *to = bytes;
  for (size_t i = 0; to && i < len; i++) to[i] = 0;
}

static inline void copy(void *destination, const void *source, size_t len) {
  volatile uint8_t *to = destination;
  const uint8_t *from = source;
  for (size_t i = 0; i < len; i++) to[i] = from[i];
}

static inline bool equal(const uint8_t *a, const uint8_t *b, size_t len) {
  uint8_t difference = 0;
  for (size_t i = 0; i < len; i++) difference |= (uint8_t)(a[i] ^ b[i]);
  return difference == 0;
}

static inline bool is_buffer(const void *bytes, size_t len) { return bytes || len == 0; }

static inline bool is_exactly(const void *bytes, size_t len, size_t expected) { return bytes && len == expected; }

#endif
