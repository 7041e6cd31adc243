/* libgibbon: SLH-DSA (FIPS 205) on the Gibbon accelerator, or without it. Freestanding C11 with no heap.
 *
 * Buffers may have any alignment, and may be NULL when their length is 0. Every length must be exact.
 * Outputs must not overlap inputs. A call that fails zeroes its outputs and, unless it reports
 * GIBBON_ERROR_BUSY, ends the operation in progress, so the device is ready for the next one.
 * One device serves one thread at a time.
 */
#ifndef GIBBON_H
#define GIBBON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifdef __GNUC__
#define GIBBON_MUST_CHECK __attribute__((warn_unused_result))
#else
#define GIBBON_MUST_CHECK
#endif

/* ---- Results ---- */

/* Success is neither 0 nor 1, so that a cleared register or a flipped bit is not taken for it.
 * Always compare with GIBBON_OK. */
typedef enum {
  GIBBON_OK = 0x6c93a5d2,
  GIBBON_PENDING = 0x39c65a2d,  /* From gibbon_verify_digest_start only. Not success. */
  GIBBON_ERROR_SIGNATURE = 1,   /* The signature does not verify, whatever its length. */
  GIBBON_ERROR_ARGUMENT = 2,    /* A null pointer, a wrong length or contradictory options. */
  GIBBON_ERROR_CONTEXT = 3,     /* The context is longer than 255 bytes. */
  GIBBON_ERROR_PARAMS = 4,      /* The parameter set is out of range. */
  GIBBON_ERROR_UNSUPPORTED = 5, /* This build of the hardware lacks the level, the family or the n. */
  GIBBON_ERROR_RANDOM = 6,      /* The random source or the entropy port failed, or there is none. */
  GIBBON_ERROR_NO_KEY = 7,      /* No private key is loaded. */
  GIBBON_ERROR_KEY = 8,         /* PK.root does not belong to the key's seeds and parameter set. */
  GIBBON_ERROR_SEQUENCE = 9,    /* Streaming calls out of order, or two passes that differ in length. */
  GIBBON_ERROR_BUSY = 10,       /* Another operation is in progress; it is not disturbed. */
  GIBBON_ERROR_TIMEOUT = 11,    /* The hardware or a stream stopped answering. */
  GIBBON_ERROR_HARDWARE = 12,   /* No Gibbon at this address, or it reported the unexpected. */
  GIBBON_ERROR_SEALED = 13,     /* The loaded key is sealed, and the call would replace or expose it. It stays. */
  GIBBON_ERROR_FAULT = 14,      /* The alert is up: the secrets are wiped, and nothing works until reset. */
} gibbon_status;

/* ---- Parameter sets ---- */

typedef enum {
  GIBBON_SHAKE = 0,
  GIBBON_SHA2 = 1,
  /* Not standard: a SHA2 set whose PRF and PRF_msg are SHAKE's, which is how masked hardware signs with SHA2. Its
   * public keys and signatures are the SHA2 set's, but the same seeds give another key. */
  GIBBON_SHA2_KECCAK_PRF = 2,
  /* Not standard: a SHAKE set with another function in SHAKE256's place. Ascon takes n = 16 only. */
  GIBBON_TURBOSHAKE256 = 3,
  GIBBON_ASCON_XOF = 4,
  GIBBON_ASCON_XOFA = 5,
  GIBBON_ASCON_XOF128 = 6,
} gibbon_family;

/* The library and the hardware are built for one of those five XOFs, and take no set of the others. Beside the four
 * that are not standard, only GIBBON_SHA2 remains. `gibbon export` sets this value. */
#ifndef GIBBON_XOF
#define GIBBON_XOF GIBBON_SHAKE
#endif

/* The names are those of FIPS 205. In range are: n of 16, 24 or 32; h/d and a of 1 to 25; d of 1 to 32
 * with h - h/d at most 64; k of 1 to 35; lg_w of 2 to 4; and a message digest of at most 49 bytes. */
typedef struct {
  uint8_t family; /* A gibbon_family. */
  uint8_t n, h, d, a, k, lg_w;
} gibbon_params;

/* gibbon_slh_dsa_sha2_128s, gibbon_slh_dsa_shake_256f and so on. */
#define GIBBON_SET(id, name, family, n, h, d, a, k, lg_w) extern const gibbon_params gibbon_slh_dsa_##id;
#include "gibbon_sets.def"
#undef GIBBON_SET

/* gibbon_draft_slh_dsa_shake_128_24 and so on. */
#define GIBBON_SET(id, name, family, n, h, d, a, k, lg_w) extern const gibbon_params gibbon_draft_slh_dsa_##id;
#include "gibbon_draft_sets.def"
#undef GIBBON_SET

#define GIBBON_MAX_N 32
#define GIBBON_MAX_DIGEST_BYTES 49
#define GIBBON_MAX_CONTEXT_BYTES 255

/* Sizes in bytes; 0 for a set that is out of range. */
size_t gibbon_seed_bytes(const gibbon_params *params);        /* SK.seed, SK.prf, PK.seed */
size_t gibbon_private_key_bytes(const gibbon_params *params); /* SK.seed, SK.prf, PK.seed, PK.root */
size_t gibbon_public_key_bytes(const gibbon_params *params);  /* PK.seed, PK.root */
size_t gibbon_signature_bytes(const gibbon_params *params);
size_t gibbon_digest_bytes(const gibbon_params *params); /* m, the length of H_msg */

/* ---- What is signed, and how ---- */

typedef enum {
  GIBBON_PURE = 0, /* Algorithms 22 and 24. */
/* Algorithms 23 and 25: GIBBON_PREHASH_SHA2_256 and so on. The message passed is the digest. */
#define GIBBON_PREHASH(id, name, arc, bytes) GIBBON_PREHASH_##id = (arc),
#include "gibbon_prehashes.def"
#undef GIBBON_PREHASH
  GIBBON_INTERNAL = 255, /* Algorithms 19 and 20: the message as it is, with no context. */
} gibbon_mode;

/* All zeros, or a null pointer in its place, means pure and hedged with an empty context. */
typedef struct {
  uint8_t mode;       /* A gibbon_mode. */
  bool deterministic; /* Signing only. */
  const uint8_t *context;
  size_t context_len;
  const uint8_t *addrnd; /* Signing only: n bytes in place of the random source, for known-answer tests. */
  size_t addrnd_len;
} gibbon_options;

/* ---- The device ---- */

/* A DMA engine on the stream ports. Each call moves up to `words` beats of four bytes, returns within a bounded
 * time, and says how many have crossed the port. The library calls again for the rest. */
typedef struct {
  size_t (*send)(void *user, const uint8_t *data, size_t words);
  size_t (*receive)(void *user, uint8_t *data, size_t words);
} gibbon_streams;

typedef struct {
  uintptr_t base;                                       /* Address of the registers. */
  bool (*random)(void *user, uint8_t *out, size_t len); /* An approved source; false if it failed. */
  const gibbon_streams *streams;                        /* NULL to move data through the registers. */
  void *user;                                           /* Passed to the functions above. */
} gibbon_platform;

/* The caller provides the memory for these; their members are the library's own. */
typedef struct gibbon_device gibbon_device;
typedef struct gibbon_hash gibbon_hash;
typedef struct gibbon_unit_state gibbon_unit_state;
typedef struct gibbon_software_state gibbon_software_state;

#include "gibbon_state.h"

/* Each of these chooses a back end, and the linker keeps only those that are called. The two with hardware check
 * that it is there, and end whatever it was doing. Every other call is the same on all three. */

/* The engine does whole operations. The library keeps no secret. */
GIBBON_MUST_CHECK gibbon_status gibbon_init(gibbon_device *device, const gibbon_platform *platform);

/* The CPU walks the trees and the hash unit hashes. `state` holds SK.prf until zeroize. */
GIBBON_MUST_CHECK gibbon_status gibbon_init_unit(gibbon_device *device, const gibbon_platform *platform,
                                                 gibbon_unit_state *state);

/* The CPU does everything; platform's base and streams are not used. `state` holds the key until zeroize. */
GIBBON_MUST_CHECK gibbon_status gibbon_init_software(gibbon_device *device, const gibbon_platform *platform,
                                                     gibbon_software_state *state);

/* Ends the operation in progress. A loaded key stays. */
GIBBON_MUST_CHECK gibbon_status gibbon_abort(gibbon_device *device);

/* Ends the operation in progress and wipes the key, even a sealed one, the RAM and the hash states. */
GIBBON_MUST_CHECK gibbon_status gibbon_zeroize(gibbon_device *device);

/* ---- Whole buffers. Key generation and signing replace a loaded key, and zeroize when they end. Beside a sealed
 * key they give GIBBON_ERROR_SEALED, and it stays. ---- */

/* Algorithm 21. */
GIBBON_MUST_CHECK gibbon_status gibbon_keygen(gibbon_device *device, const gibbon_params *params, uint8_t *private_key,
                                              size_t private_key_len, uint8_t *public_key, size_t public_key_len);

/* Algorithm 18. */
GIBBON_MUST_CHECK gibbon_status gibbon_keygen_from_seed(gibbon_device *device, const gibbon_params *params,
                                                        const uint8_t *seed, size_t seed_len, uint8_t *private_key,
                                                        size_t private_key_len, uint8_t *public_key,
                                                        size_t public_key_len);

/* Algorithms 19, 22 and 23. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign(gibbon_device *device, const gibbon_params *params,
                                            const uint8_t *private_key, size_t private_key_len,
                                            const gibbon_options *options, const uint8_t *message, size_t message_len,
                                            uint8_t *signature, size_t signature_len);

/* Algorithms 20, 24 and 25. */
GIBBON_MUST_CHECK gibbon_status gibbon_verify(gibbon_device *device, const gibbon_params *params,
                                              const uint8_t *public_key, size_t public_key_len,
                                              const gibbon_options *options, const uint8_t *message, size_t message_len,
                                              const uint8_t *signature, size_t signature_len);

/* ---- Streaming. Pieces may have any size. ----
 *
 * Sign:   load_key, sign_start, message..., sign_second_pass, message..., sign_read..., sign_finish
 * Verify: verify_start, message..., verify_write..., verify_finish
 */

/* The key stays loaded, through any number of signatures and verifications, until zeroize. */
GIBBON_MUST_CHECK gibbon_status gibbon_load_key(gibbon_device *device, const gibbon_params *params,
                                                const uint8_t *private_key, size_t private_key_len);

/* The context must stay in place until gibbon_sign_second_pass returns. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign_start(gibbon_device *device, const gibbon_options *options);

/* The next piece of the message. */
GIBBON_MUST_CHECK gibbon_status gibbon_message(gibbon_device *device, const uint8_t *data, size_t len);

/* Ends the first pass. The second must be the same bytes: whoever can change a deterministic signature's
 * message between the passes can choose which one-time secrets it reveals. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign_second_pass(gibbon_device *device);

/* The next piece of the signature. The first call ends the message. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign_read(gibbon_device *device, uint8_t *signature, size_t len);

/* Succeeds once the whole signature has been read. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign_finish(gibbon_device *device);

/* `randomizer` is R, the first n bytes of the signature, which is hashed before the message. */
GIBBON_MUST_CHECK gibbon_status gibbon_verify_start(gibbon_device *device, const gibbon_params *params,
                                                    const uint8_t *public_key, size_t public_key_len,
                                                    const gibbon_options *options, const uint8_t *randomizer,
                                                    size_t randomizer_len);

/* The next piece of the signature after R. The first call ends the message. Only gibbon_verify_finish
 * says that a signature is valid; one that has grown too long is GIBBON_ERROR_SIGNATURE at once. */
GIBBON_MUST_CHECK gibbon_status gibbon_verify_write(gibbon_device *device, const uint8_t *signature, size_t len);

/* GIBBON_OK if the signature is valid. `root` is NULL, or takes the n bytes of the computed root, for a
 * caller that compares them with PK.root once more. */
GIBBON_MUST_CHECK gibbon_status gibbon_verify_finish(gibbon_device *device, uint8_t *root, size_t root_len);

/* ---- Keys that stay in the hardware ----
 *
 * Until zeroize, a sealed key cannot be replaced, and makes only hedged signatures whose addrnd comes from the entropy
 * port. It signs through the streaming calls or gibbon_sign_loaded, on the engine back end, even if it was sealed
 * before gibbon_init. Nothing gives its public key again, so keep that.
 */

/* Makes a sealed key of the key manager's seeds. If the key manager's set is not `params`, the result is
 * GIBBON_ERROR_PARAMS and no key is left. Engine only. */
GIBBON_MUST_CHECK gibbon_status gibbon_sideload(gibbon_device *device, const gibbon_params *params, uint8_t *public_key,
                                                size_t public_key_len);

/* Seals the loaded key. Engine only. */
GIBBON_MUST_CHECK gibbon_status gibbon_seal(gibbon_device *device);

/* As gibbon_load_key, on masked hardware. `shares` is three strings of 2n bytes that XOR to SK.seed and SK.prf.
 * Engine only. */
GIBBON_MUST_CHECK gibbon_status gibbon_load_key_shares(gibbon_device *device, const gibbon_params *params,
                                                       const uint8_t *shares, size_t shares_len,
                                                       const uint8_t *public_key, size_t public_key_len);

/* The set of the key that gibbon_sign_start would use, and whether that is sealed. `sealed` may be NULL. */
GIBBON_MUST_CHECK gibbon_status gibbon_loaded_key(gibbon_device *device, gibbon_params *params, bool *sealed);

/* As gibbon_sign, with the loaded key, which stays whatever the result. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign_loaded(gibbon_device *device, const gibbon_options *options,
                                                   const uint8_t *message, size_t message_len, uint8_t *signature,
                                                   size_t signature_len);

/* ---- Plain hashes ----
 *
 * A hash keeps its state in its gibbon_hash, so any number may be open at once. The device must have no signing or
 * verification in progress during a call. A failure wipes the gibbon_hash.
 */

typedef enum {
/* GIBBON_HASH_SHA2_256 and so on, equal to GIBBON_PREHASH_SHA2_256 and so on. */
#define GIBBON_PREHASH(id, name, arc, bytes) GIBBON_HASH_##id = (arc),
#include "gibbon_prehashes.def"
#undef GIBBON_PREHASH
  GIBBON_HASH_TURBOSHAKE_128 = 13, /* RFC 9861 */
  GIBBON_HASH_TURBOSHAKE_256 = 14,
  GIBBON_HASH_ASCON = 15, /* The one that GIBBON_XOF names, if it names one. */
} gibbon_hash_function;

/* `function` is a gibbon_hash_function. */
GIBBON_MUST_CHECK gibbon_status gibbon_hash_start(gibbon_device *device, gibbon_hash *hash, uint8_t function);

/* TurboSHAKE's domain byte D, 0x01 to 0x7f; it starts as 0x1f. Before the first read. */
GIBBON_MUST_CHECK gibbon_status gibbon_hash_set_domain(gibbon_hash *hash, uint8_t domain);

GIBBON_MUST_CHECK gibbon_status gibbon_hash_update(gibbon_device *device, gibbon_hash *hash, const uint8_t *data,
                                                   size_t len);

/* The next bytes of output. Only SHAKE, TurboSHAKE and Ascon have more than their digest's length. */
GIBBON_MUST_CHECK gibbon_status gibbon_hash_read(gibbon_device *device, gibbon_hash *hash, uint8_t *out, size_t len);

void gibbon_hash_wipe(gibbon_hash *hash);

/* Start, update, read and wipe. */
GIBBON_MUST_CHECK gibbon_status gibbon_hash_bytes(gibbon_device *device, uint8_t function, const uint8_t *data,
                                                  size_t len, uint8_t *out, size_t out_len);

/* Keccak-p[1600, rounds] of FIPS 202. The hardware takes multiples of its rounds per cycle, so always 12 and 24. */
GIBBON_MUST_CHECK gibbon_status gibbon_keccak_permute(gibbon_device *device, uint8_t state[200], unsigned rounds);

/* The same on masked hardware, for a state in three shares of 200 bytes that are never joined. */
GIBBON_MUST_CHECK gibbon_status gibbon_keccak_permute_shares(gibbon_device *device, uint8_t shares[3 * 200],
                                                             unsigned rounds);

/* The compression functions of FIPS 180-4, over `count` blocks of 64 or 128 bytes. */
GIBBON_MUST_CHECK gibbon_status gibbon_sha256_compress(gibbon_device *device, uint32_t state[8], const uint8_t *blocks,
                                                       size_t count);
GIBBON_MUST_CHECK gibbon_status gibbon_sha512_compress(gibbon_device *device, uint64_t state[8], const uint8_t *blocks,
                                                       size_t count);

/* ---- From an H_msg digest, so that something else can hash a long message meanwhile. This is not pre-hashing:
 * the signatures are the ordinary ones of that message. ---- */

/* H_msg of a message, with R the first n bytes of its signature: digest_start, hash_update..., digest_finish.
 * With a pre-hash mode, the message is the pre-hash's digest. */
GIBBON_MUST_CHECK gibbon_status gibbon_digest_start(gibbon_device *device, gibbon_hash *hash,
                                                    const gibbon_params *params, const uint8_t *public_key,
                                                    size_t public_key_len, const gibbon_options *options,
                                                    const uint8_t *randomizer, size_t randomizer_len);
GIBBON_MUST_CHECK gibbon_status gibbon_digest_finish(gibbon_device *device, gibbon_hash *hash, uint8_t *digest,
                                                     size_t digest_len);

/* As gibbon_sign, for an R drawn afresh from an approved source and the digest made with it. The digest says which
 * one-time secrets are revealed, so whoever may choose it can forge: never take one from an untrusted party. */
GIBBON_MUST_CHECK gibbon_status gibbon_sign_digest(gibbon_device *device, const gibbon_params *params,
                                                   const uint8_t *private_key, size_t private_key_len,
                                                   const uint8_t *randomizer, size_t randomizer_len,
                                                   const uint8_t *digest, size_t digest_len, uint8_t *signature,
                                                   size_t signature_len);

/* Checks the whole signature against the digest that it is claimed to sign. That says nothing yet about any
 * message, so the best result is GIBBON_PENDING. Until the finishing call the device does plain hashes only. */
GIBBON_MUST_CHECK gibbon_status gibbon_verify_digest_start(gibbon_device *device, const gibbon_params *params,
                                                           const uint8_t *public_key, size_t public_key_len,
                                                           const uint8_t *claimed_digest, size_t digest_len,
                                                           const uint8_t *signature, size_t signature_len);

/* GIBBON_OK if `digest`, which the caller has computed from the message itself, is the one that was claimed. */
GIBBON_MUST_CHECK gibbon_status gibbon_verify_digest_finish(gibbon_device *device, const uint8_t *digest,
                                                            size_t digest_len);

#ifdef __cplusplus
}
#endif

#endif
