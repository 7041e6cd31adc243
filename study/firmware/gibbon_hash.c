/* Takes the place of libgibbon's file of this name: the build's XOF alone, on a coupling. A coupling holds the state,
 * so one hash is open at a time, which is all that SLH-DSA needs. */
#include "gibbon_hash.h"

#include "coupling.h"

/* The bytes of an unfinished word: those that came, or those that are still to go. */
static uint32_t carry;
static unsigned carried;

size_t gibbon_prehash_bytes(uint8_t mode) {
  (void)mode;
  return 0; /* With no other function there is no pre-hash, and the library refuses every such mode. */
}

void gibbon_hash_begin(gibbon_hash *hash, uint8_t function) {
  hash->function = function;
  hash->suffix = XOF_SUFFIX;
  hash->reading = false;
  carry = carried = 0;
  coupling_begin();
}

gibbon_status gibbon_hash_absorb(gibbon_device *device, gibbon_hash *hash, const uint8_t *data, size_t len) {
  (void)device, (void)hash;
  if (!carried && is_word_aligned((uintptr_t)data)) {
    coupling_absorb((const word_of_bytes *)data, len / 4);
    data += len - len % 4;
    len %= 4;
  }
  while (len--) {
    carry |= (uint32_t)*data++ << 8 * carried;
    if (++carried == 4) {
      coupling_absorb(&carry, 1);
      carry = carried = 0;
    }
  }
  return GIBBON_OK;
}

gibbon_status gibbon_hash_squeeze(gibbon_device *device, gibbon_hash *hash, uint8_t *out, size_t len) {
  (void)device;
  if (!hash->reading) {
    coupling_end(carry | (uint32_t)hash->suffix << 8 * carried);
    hash->reading = true;
    carried = 0;
  }
  if (!carried && is_word_aligned((uintptr_t)out)) {
    coupling_squeeze((word_of_bytes *)out, len / 4);
    out += len - len % 4;
    len %= 4;
  }
  for (; len; len--, carried--, carry >>= 8) {
    if (!carried) {
      coupling_squeeze(&carry, 1);
      carried = 4;
    }
    *out++ = (uint8_t)carry;
  }
  return GIBBON_OK;
}

void gibbon_hash_wipe(gibbon_hash *hash) { gibbon_hash_begin(hash, 0); }
