/* SHA-2, SHA-3, SHAKE, TurboSHAKE and Ascon: their modes and padding, over the back end's primitives. */
#include "gibbon_hash.h"

#include "gibbon_bytes.h"

_Static_assert(sizeof(gibbon_hash) <= 320, "bindings allot this much");

size_t gibbon_prehash_bytes(uint8_t mode) {
  static const uint8_t by_arc[] = {
#define GIBBON_PREHASH(id, name, arc, bytes) [arc] = (bytes),
#include "gibbon_prehashes.def"
#undef GIBBON_PREHASH
  };
  return mode < sizeof by_arc ? by_arc[mode] : 0;
}

static bool is_sha2(const gibbon_hash *hash) { return hash->function < GIBBON_HASH_SHA3_224; }

static bool is_extendable(const gibbon_hash *hash) { return hash->function >= GIBBON_HASH_SHAKE_128; }

static bool is_ascon(const gibbon_hash *hash) { return XOF_IS_ASCON && hash->function == GIBBON_HASH_ASCON; }

static bool is_turbo(const gibbon_hash *hash) {
  return hash->function >= GIBBON_HASH_TURBOSHAKE_128 && !is_ascon(hash);
}

static size_t block_bytes(const gibbon_hash *hash) {
  uint8_t function = hash->function;
  if (is_sha2(hash)) return function == GIBBON_HASH_SHA2_256 || function == GIBBON_HASH_SHA2_224 ? 64 : 128;
  if (is_ascon(hash)) return ASCON_RATE;
  if (!is_extendable(hash)) return 200 - 2 * gibbon_prehash_bytes(function);
  return function == GIBBON_HASH_SHAKE_128 || function == GIBBON_HASH_TURBOSHAKE_128 ? 168 : 136;
}

/* Ends the block in the state, and goes on with `count` more. */
static gibbon_status run_blocks(gibbon_device *device, gibbon_hash *hash, const uint8_t *blocks, size_t count) {
  const struct gibbon_backend *backend = device->backend;
  size_t size = block_bytes(hash);
  hash->position = 0;
  if (!is_sha2(hash)) {
    unsigned rounds = is_ascon(hash) ? ASCON_INNER_ROUNDS : is_turbo(hash) ? 12 : 24;
    return backend->sponge(device, hash->state.sponge, rounds, size, blocks, count);
  }
  TRY(backend->sha2(device, hash->state.sha2.words, size == 128, hash->state.sha2.block, 1));
  wipe(hash->state.sha2.block, size);
  return count ? backend->sha2(device, hash->state.sha2.words, size == 128, blocks, count) : GIBBON_OK;
}

/* Input is XORed into the block: a sponge's is its state, and SHA-2's starts as zeros. */
static uint8_t *block_of(gibbon_hash *hash) { return is_sha2(hash) ? hash->state.sha2.block : hash->state.sponge; }

static void xor_into(uint8_t *to, const uint8_t *from, size_t len) {
  if (is_word_aligned((uintptr_t)to | (uintptr_t)from)) {
    for (; len >= 4; len -= 4, to += 4, from += 4) *(word_of_bytes *)to ^= *(const word_of_bytes *)from;
  }
  while (len--) *to++ ^= *from++;
}

gibbon_status gibbon_hash_absorb(gibbon_device *device, gibbon_hash *hash, const uint8_t *data, size_t len) {
  size_t size = block_bytes(hash);
  hash->length += len;
  while (len) {
    uint8_t *rest = block_of(hash) + hash->position;
    size_t taken = len < size - hash->position ? len : size - hash->position;
    xor_into(rest, data, taken);
    hash->position = (uint8_t)(hash->position + taken);
    if (hash->position < size) break;
    size_t count = (len - taken) / size;
    TRY(run_blocks(device, hash, data + taken, count));
    data += taken + count * size;
    len -= taken + count * size;
  }
  return GIBBON_OK;
}

/* FIPS 180-4, section 5.1, and FIPS 202, section 5.1. The output then lies where the block did. */
static gibbon_status pad(gibbon_device *device, gibbon_hash *hash) {
  size_t size = block_bytes(hash);
  uint8_t *block = block_of(hash);
  hash->reading = true;
  block[hash->position] ^= hash->suffix;
  if (is_ascon(hash)) {
    hash->position = 0;
    return device->backend->sponge(device, block, ASCON_ROUNDS, size, NULL, 0);
  }
  if (!is_sha2(hash)) {
    block[size - 1] ^= 0x80;
    return run_blocks(device, hash, NULL, 0);
  }
  if (hash->position >= size - size / 8) TRY(run_blocks(device, hash, NULL, 0));
  store_big32(block + size - 8, (uint32_t)(hash->length >> 29));
  store_big32(block + size - 4, (uint32_t)hash->length << 3);
  TRY(run_blocks(device, hash, NULL, 0));
  for (size_t i = 0; i < 8; i++, block += size / 16) {
    store_big32(block, (uint32_t)(hash->state.sha2.words[i] >> 32));
    if (size == 128) store_big32(block + 4, (uint32_t)hash->state.sha2.words[i]);
  }
  return GIBBON_OK;
}

gibbon_status gibbon_hash_squeeze(gibbon_device *device, gibbon_hash *hash, uint8_t *out, size_t len) {
  if (!hash->reading) TRY(pad(device, hash));
  if (!is_extendable(hash) && len > gibbon_prehash_bytes(hash->function) - hash->position) return GIBBON_ERROR_ARGUMENT;
  const uint8_t *block = block_of(hash);
  for (size_t size = block_bytes(hash), taken; len; len -= taken, out += taken) {
    if (hash->position == size) TRY(run_blocks(device, hash, NULL, 0));
    taken = len < size - hash->position ? len : size - hash->position;
    copy(out, block + hash->position, taken);
    hash->position = (uint8_t)(hash->position + taken);
  }
  return GIBBON_OK;
}

void gibbon_hash_begin(gibbon_hash *hash, uint8_t function) {
  /* FIPS 180-4, section 5.3.5. SHA-256's is the upper halves. */
  static const uint64_t sha512_iv[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b, 0xa54ff53a5f1d36f1,
                                        0x510e527fade682d1, 0x9b05688c2b3e6c1f, 0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};

  wipe(hash, offsetof(gibbon_hash, mgf1_seed));
  hash->function = function;
  hash->suffix = is_sha2(hash) ? 0x80 : is_extendable(hash) ? 0x1f : 0x06;
  if (is_sha2(hash)) copy(hash->state.sha2.words, sha512_iv, sizeof sha512_iv);
  if (is_ascon(hash)) {
    hash->suffix = XOF_SUFFIX;
    gibbon_ascon_first_state(hash->state.sponge);
  }
}

/* The truncated SHA-2 functions start from values of their own. SLH-DSA needs none of them. */
static gibbon_status begin_any(gibbon_device *device, gibbon_hash *hash, uint8_t function) {
  /* Section 5.3.4. SHA-224's is the lower halves. */
  static const uint64_t sha384_iv[8] = {0xcbbb9d5dc1059ed8, 0x629a292a367cd507, 0x9159015a3070dd17, 0x152fecd8f70e5939,
                                        0x67332667ffc00b31, 0x8eb44a8768581511, 0xdb0c2e0d64f98fa7, 0x47b5481dbefa4fa4};
  gibbon_hash_begin(hash, function);
  uint64_t *words = hash->state.sha2.words;
  for (size_t i = 0; i < 8; i++) {
    if (function == GIBBON_HASH_SHA2_384) words[i] = sha384_iv[i];
    if (function == GIBBON_HASH_SHA2_224) words[i] = sha384_iv[i] << 32;
  }
  if (function != GIBBON_HASH_SHA2_512_224 && function != GIBBON_HASH_SHA2_512_256) return GIBBON_OK;

  /* Section 5.3.6: SHA-512/t starts from the hash of its own name. */
  for (size_t i = 0; i < 8; i++) words[i] ^= 0xa5a5a5a5a5a5a5a5;
  const char *name = function == GIBBON_HASH_SHA2_512_224 ? "SHA-512/224" : "SHA-512/256";
  TRY(gibbon_hash_absorb(device, hash, (const uint8_t *)name, 11));
  TRY(pad(device, hash));
  wipe(hash->state.sha2.block, sizeof hash->state.sha2.block);
  hash->length = 0;
  hash->reading = false;
  return GIBBON_OK;
}

/* ---- The public calls ---- */

static gibbon_status check(const gibbon_device *device, const gibbon_hash *hash, const uint8_t *bytes, size_t len) {
  TRY(gibbon_device_check_can_hash(device));
  if (!hash || !is_buffer(bytes, len)) return GIBBON_ERROR_ARGUMENT;
  return hash->function ? GIBBON_OK : GIBBON_ERROR_SEQUENCE;
}

gibbon_status gibbon_hash_start(gibbon_device *device, gibbon_hash *hash, uint8_t function) {
  gibbon_status status = gibbon_device_check_can_hash(device);
  if (status == GIBBON_OK) {
    bool known = function >= GIBBON_HASH_SHA2_256 && function <= GIBBON_HASH_TURBOSHAKE_256 + XOF_IS_ASCON;
    status = hash && known ? begin_any(device, hash, function) : GIBBON_ERROR_ARGUMENT;
  }
  return gibbon_device_conclude(device, status, hash, sizeof *hash);
}

gibbon_status gibbon_hash_set_domain(gibbon_hash *hash, uint8_t domain) {
  if (!hash || !is_turbo(hash) || hash->reading || domain < 0x01 || domain > 0x7f) {
    gibbon_hash_wipe(hash);
    return GIBBON_ERROR_ARGUMENT;
  }
  hash->suffix = domain;
  return GIBBON_OK;
}

gibbon_status gibbon_hash_update(gibbon_device *device, gibbon_hash *hash, const uint8_t *data, size_t len) {
  gibbon_status status = check(device, hash, data, len);
  if (status == GIBBON_OK) status = hash->reading ? GIBBON_ERROR_SEQUENCE : gibbon_hash_absorb(device, hash, data, len);
  return gibbon_device_conclude(device, status, hash, sizeof *hash);
}

gibbon_status gibbon_hash_read(gibbon_device *device, gibbon_hash *hash, uint8_t *out, size_t len) {
  gibbon_status status = check(device, hash, out, len);
  if (status == GIBBON_OK) status = gibbon_hash_squeeze(device, hash, out, len);
  if (status != GIBBON_OK) gibbon_hash_wipe(hash);
  return gibbon_device_conclude(device, status, out, len);
}

void gibbon_hash_wipe(gibbon_hash *hash) { wipe(hash, sizeof *hash); }

gibbon_status gibbon_hash_bytes(gibbon_device *device, uint8_t function, const uint8_t *data, size_t len, uint8_t *out,
                                size_t out_len) {
  gibbon_hash hash;
  gibbon_status status = gibbon_hash_start(device, &hash, function);
  if (status == GIBBON_OK) status = gibbon_hash_update(device, &hash, data, len);
  if (status == GIBBON_OK) status = gibbon_hash_read(device, &hash, out, out_len);
  gibbon_hash_wipe(&hash);
  return gibbon_device_conclude(device, status, out, out_len);
}
