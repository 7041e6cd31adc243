/* PRF_msg and H_msg (FIPS 205, sections 11.1 and 11.2) on plain hashes. */
#include "gibbon_bytes.h"
#include "gibbon_hash.h"
#include "gibbon_message.h"

uint8_t gibbon_set_function(const gibbon_params *params) {
  if (params->family == GIBBON_XOF) return XOF_FUNCTION;
  return params->n == 16 ? GIBBON_HASH_SHA2_256 : GIBBON_HASH_SHA2_512;
}

/* SHAKE takes the key as it is; HMAC takes a block of it, XOR `pad`. */
static gibbon_status begin_keyed(gibbon_device *device, gibbon_hash *hash, const gibbon_params *params,
                                 const uint8_t *key, uint8_t pad) {
  bool hmac = params->family == GIBBON_SHA2;
  gibbon_hash_begin(hash, hmac ? gibbon_set_function(params) : XOF_FUNCTION);
  if (!hmac) return gibbon_hash_absorb(device, hash, key, params->n);
  uint8_t block[128];
  for (size_t i = 0; i < sizeof block; i++) block[i] = i < params->n ? key[i] ^ pad : pad;
  gibbon_status status = gibbon_hash_absorb(device, hash, block, params->n == 16 ? 64 : 128);
  wipe(block, sizeof block);
  return status;
}

gibbon_status gibbon_prf_msg_begin(gibbon_device *device, gibbon_hash *hash, const gibbon_params *params,
                                   const uint8_t *sk_prf, const uint8_t *opt_rand) {
  TRY(begin_keyed(device, hash, params, sk_prf, 0x36));
  return gibbon_hash_absorb(device, hash, opt_rand, params->n);
}

gibbon_status gibbon_prf_msg_end(gibbon_device *device, gibbon_hash *hash, const gibbon_params *params,
                                 const uint8_t *sk_prf, uint8_t *randomizer) {
  if (params->family == GIBBON_SHA2) {
    uint8_t *inner = hash->mgf1_seed; /* Outlives a new start, and is wiped with the hash. */
    size_t size = gibbon_prehash_bytes(hash->function);
    TRY(gibbon_hash_squeeze(device, hash, inner, size));
    TRY(begin_keyed(device, hash, params, sk_prf, 0x5c));
    TRY(gibbon_hash_absorb(device, hash, inner, size));
  }
  return gibbon_hash_squeeze(device, hash, randomizer, params->n);
}

gibbon_status gibbon_h_msg_begin(gibbon_device *device, gibbon_hash *hash, const gibbon_params *params,
                                 const uint8_t *randomizer, const uint8_t *public_key) {
  size_t n = params->n;
  gibbon_hash_begin(hash, gibbon_set_function(params));
  hash->n = params->n;
  hash->m = (uint8_t)gibbon_digest_bytes(params);
  copy(hash->mgf1_seed, randomizer, n);
  copy(hash->mgf1_seed + n, public_key, n);
  TRY(gibbon_hash_absorb(device, hash, randomizer, n));
  return gibbon_hash_absorb(device, hash, public_key, 2 * n);
}

gibbon_status gibbon_h_msg_end(gibbon_device *device, gibbon_hash *hash, uint8_t *digest) {
  const uint8_t function = hash->function;
  const size_t n = hash->n, m = hash->m, size = gibbon_prehash_bytes(function);
  if (function == XOF_FUNCTION) return gibbon_hash_squeeze(device, hash, digest, m);

  /* MGF1 (RFC 8017, appendix B.2.1) of R, PK.seed and the hash so far. */
  uint8_t tail[64 + 4];
  TRY(gibbon_hash_squeeze(device, hash, tail, size));
  for (size_t done = 0; done < m; done += size) {
    store_big32(tail + size, (uint32_t)(done / size));
    gibbon_hash_begin(hash, function);
    TRY(gibbon_hash_absorb(device, hash, hash->mgf1_seed, 2 * n));
    TRY(gibbon_hash_absorb(device, hash, tail, size + 4));
    TRY(gibbon_hash_squeeze(device, hash, digest + done, m - done < size ? m - done : size));
  }
  return GIBBON_OK;
}

/* ---- The public calls ---- */

static gibbon_status start(gibbon_device *device, gibbon_hash *hash, const gibbon_params *params,
                           const uint8_t *public_key, size_t public_key_len, const gibbon_options *options,
                           const uint8_t *randomizer, size_t randomizer_len) {
  TRY(gibbon_device_check_can_hash(device));
  if (!gibbon_public_key_bytes(params)) return GIBBON_ERROR_PARAMS;
  if (!hash || !is_exactly(public_key, public_key_len, 2u * params->n) ||
      !is_exactly(randomizer, randomizer_len, params->n)) {
    return GIBBON_ERROR_ARGUMENT;
  }
  TRY(gibbon_message_set_options(device, options));
  TRY(gibbon_h_msg_begin(device, hash, params, randomizer, public_key));
  TRY(gibbon_message_prefix(device, gibbon_hash_absorb, hash));
  size_t prehash_bytes = gibbon_prehash_bytes(device->options.mode);
  if (prehash_bytes) hash->exact_length = (uint16_t)(hash->length + prehash_bytes);
  return GIBBON_OK;
}

static gibbon_status finish(gibbon_device *device, gibbon_hash *hash, uint8_t *digest, size_t digest_len) {
  TRY(gibbon_device_check_can_hash(device));
  if (!hash) return GIBBON_ERROR_ARGUMENT;
  if (!hash->m || hash->reading) return GIBBON_ERROR_SEQUENCE;
  if (!is_exactly(digest, digest_len, hash->m) || (hash->exact_length && hash->length != hash->exact_length)) {
    return GIBBON_ERROR_ARGUMENT;
  }
  return gibbon_h_msg_end(device, hash, digest);
}

gibbon_status gibbon_digest_start(gibbon_device *device, gibbon_hash *hash, const gibbon_params *params,
                                  const uint8_t *public_key, size_t public_key_len, const gibbon_options *options,
                                  const uint8_t *randomizer, size_t randomizer_len) {
  gibbon_status status = start(device, hash, params, public_key, public_key_len, options, randomizer, randomizer_len);
  return gibbon_device_conclude(device, status, hash, sizeof *hash);
}

gibbon_status gibbon_digest_finish(gibbon_device *device, gibbon_hash *hash, uint8_t *digest, size_t digest_len) {
  gibbon_status status = finish(device, hash, digest, digest_len);
  gibbon_hash_wipe(hash);
  return gibbon_device_conclude(device, status, digest, digest_len);
}
