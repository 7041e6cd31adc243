/* Hashes for the library's own use: these check neither arguments nor the device's phase. Private to the library. */
#ifndef GIBBON_HASH_H
#define GIBBON_HASH_H

#include "gibbon_device.h"

/* The length of a pre-hash's digest; 0 for any other mode or function. */
size_t gibbon_prehash_bytes(uint8_t mode);

/* Any function but the truncated ones of SHA-2. */
void gibbon_hash_begin(gibbon_hash *hash, uint8_t function);
GIBBON_MUST_CHECK gibbon_status gibbon_hash_absorb(gibbon_device *device, gibbon_hash *hash, const uint8_t *data,
                                                   size_t len);
GIBBON_MUST_CHECK gibbon_status gibbon_hash_squeeze(gibbon_device *device, gibbon_hash *hash, uint8_t *out, size_t len);

/* The function behind a set's H, T, PRF_msg and H_msg (FIPS 205, section 11). */
uint8_t gibbon_set_function(const gibbon_params *params);

/* The message goes in between, through gibbon_hash_absorb. */
GIBBON_MUST_CHECK gibbon_status gibbon_prf_msg_begin(gibbon_device *device, gibbon_hash *hash,
                                                     const gibbon_params *params, const uint8_t *sk_prf,
                                                     const uint8_t *opt_rand);
GIBBON_MUST_CHECK gibbon_status gibbon_prf_msg_end(gibbon_device *device, gibbon_hash *hash,
                                                   const gibbon_params *params, const uint8_t *sk_prf,
                                                   uint8_t *randomizer);
GIBBON_MUST_CHECK gibbon_status gibbon_h_msg_begin(gibbon_device *device, gibbon_hash *hash,
                                                   const gibbon_params *params, const uint8_t *randomizer,
                                                   const uint8_t *public_key);
GIBBON_MUST_CHECK gibbon_status gibbon_h_msg_end(gibbon_device *device, gibbon_hash *hash, uint8_t *digest);

#endif
