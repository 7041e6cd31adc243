/* libgibbon: SLH-DSA (FIPS 205) on the Gibbon accelerator. Freestanding C11 with no heap.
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
  GIBBON_ERROR_SIGNATURE = 1,   /* The signature does not verify, whatever its length. */
  GIBBON_ERROR_ARGUMENT = 2,    /* A null pointer, a wrong length or contradictory options. */
  GIBBON_ERROR_CONTEXT = 3,     /* The context is longer than 255 bytes. */
  GIBBON_ERROR_PARAMS = 4,      /* The parameter set is out of range. */
  GIBBON_ERROR_UNSUPPORTED = 5, /* This build of the hardware lacks the set's family or its n. */
  GIBBON_ERROR_RANDOM = 6,      /* The random source failed, or there is none. */
  GIBBON_ERROR_NO_KEY = 7,      /* No private key is loaded. */
  GIBBON_ERROR_KEY = 8,         /* PK.root does not belong to the key's seeds and parameter set. */
  GIBBON_ERROR_SEQUENCE = 9,    /* Streaming calls out of order, or two passes that differ in length. */
  GIBBON_ERROR_BUSY = 10,       /* Another operation is in progress; it is not disturbed. */
  GIBBON_ERROR_TIMEOUT = 11,    /* The hardware or a stream stopped answering. */
  GIBBON_ERROR_HARDWARE = 12,   /* No Gibbon at this address, or it reported the unexpected. */
} gibbon_status;

/* ---- Parameter sets ---- */

typedef enum { GIBBON_SHAKE = 0, GIBBON_SHA2 = 1 } gibbon_family;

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

#define GIBBON_MAX_N 32
#define GIBBON_MAX_CONTEXT_BYTES 255

/* Sizes in bytes; 0 for a set that is out of range. */
size_t gibbon_seed_bytes(const gibbon_params *params);        /* SK.seed, SK.prf, PK.seed */
size_t gibbon_private_key_bytes(const gibbon_params *params); /* SK.seed, SK.prf, PK.seed, PK.root */
size_t gibbon_public_key_bytes(const gibbon_params *params);  /* PK.seed, PK.root */
size_t gibbon_signature_bytes(const gibbon_params *params);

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

/* The members are the library's own. It keeps no secret here. */
typedef struct {
  gibbon_platform platform;
  gibbon_params key_params;
  gibbon_params params;
  gibbon_options options;
  uint8_t phase;
  uint8_t word[4];
  uint8_t root[GIBBON_MAX_N];
  size_t signature_left;
  uint64_t message_len;
  uint64_t first_pass_len;
} gibbon_device;

/* Checks that the hardware is there and ends whatever it was doing. */
GIBBON_MUST_CHECK gibbon_status gibbon_init(gibbon_device *device, const gibbon_platform *platform);

/* Ends the operation in progress. A loaded key stays. */
GIBBON_MUST_CHECK gibbon_status gibbon_abort(gibbon_device *device);

/* Ends the operation in progress and wipes the key, the RAM and the hash states. */
GIBBON_MUST_CHECK gibbon_status gibbon_zeroize(gibbon_device *device);

/* ---- Whole buffers. Key generation and signing replace a loaded key, and zeroize when they end. ---- */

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

/* The key stays in the hardware, through any number of signatures and verifications, until zeroize. */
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

#ifdef __cplusplus
}
#endif

#endif
