/* Byte order, and the little of <string.h> that the library needs: a freestanding target may have none. */
#ifndef GIBBON_BYTES_H
#define GIBBON_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Where the compiler lets a word stand for any bytes, aligned bytes move four at a time. */
#if defined(__GNUC__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
typedef uint32_t __attribute__((may_alias)) word_of_bytes;
static inline bool is_word_aligned(uintptr_t address) { return address % 4 == 0; }
#else
typedef uint32_t word_of_bytes;
static inline bool is_word_aligned(uintptr_t address) { return (void)address, false; }
#endif

/* The bytes before the first aligned word. The hardware takes a message in any pieces, so sending these apart lets
 * the rest go as whole words. */
static inline size_t unaligned_head(const uint8_t *bytes, size_t len) {
  return len < 4 ? 0 : (0 - (uintptr_t)bytes) % 4;
}

/* `bytes` may be NULL. */
void gibbon_wipe_bytes(void *bytes, size_t len);
void gibbon_copy_bytes(void *destination, const void *source, size_t len);
bool gibbon_equal_bytes(const uint8_t *a, const uint8_t *b, size_t len);

#define wipe gibbon_wipe_bytes
#define copy gibbon_copy_bytes
#define equal gibbon_equal_bytes

static inline uint32_t load_little32(const uint8_t *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline uint32_t load_big32(const uint8_t *bytes) {
  return bytes[3] | (uint32_t)bytes[2] << 8 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[0] << 24;
}

static inline void store_little32(uint8_t *bytes, uint32_t word) {
  for (unsigned i = 0; i < 4; i++) bytes[i] = (uint8_t)(word >> 8 * i);
}

/* Gives the next byte's address. */
uint8_t *gibbon_store_big32(uint8_t *bytes, uint32_t word);
#define store_big32 gibbon_store_big32

static inline bool is_buffer(const void *bytes, size_t len) { return bytes || len == 0; }

static inline bool is_exactly(const void *bytes, size_t len, size_t expected) { return bytes && len == expected; }

#endif
