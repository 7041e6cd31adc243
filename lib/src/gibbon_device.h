/* What the public calls ask of a back end: the engine's commands and its two streams. The portable algorithm
 * answers in the same terms, so arguments, order and message formats are handled once. Private to the library. */
#ifndef GIBBON_DEVICE_H
#define GIBBON_DEVICE_H

#include "gibbon.h"
#include "gibbon_regs.h"
#include "gibbon_xof.h"

/* Returns early from a function that gives a gibbon_status. */
#define TRY(call)                             \
  do {                                        \
    gibbon_status status_ = (call);           \
    if (status_ != GIBBON_OK) return status_; \
  } while (0)

/* A register's field. */
#define GET(word, field) (((word) & field##_MASK) >> field##_SHIFT)
#define PUT(value, field) ((uint32_t)(value) << field##_SHIFT)

/* The engine takes an H_msg digest padded to this. */
#define PADDED_DIGEST_BYTES 64

/* gibbon_device's phase. */
enum {
  IDLE,
  MAKING_KEY,
  FIRST_PASS,
  SECOND_PASS,
  READING_SIGNATURE,
  VERIFYING_MESSAGE,
  WRITING_SIGNATURE,
  DIGEST_CLAIMED,
};

struct gibbon_backend {
  /* The busy, key_valid, sealed and alert bits of STATUS. */
  uint32_t (*status)(const gibbon_device *device);
  /* A command for the device's params, when idle. */
  void (*start)(gibbon_device *device, uint32_t command);
  /* Each key, R, addrnd or digest goes in one call. Outside a message, len is a multiple of four. `last` ends a
   * message or a signature. */
  gibbon_status (*send)(gibbon_device *device, const uint8_t *data, size_t len, bool last);
  gibbon_status (*receive)(gibbon_device *device, uint8_t *data, size_t words);
  /* Waits for the operation's end, and says how it went. */
  gibbon_status (*finish)(gibbon_device *device);
  /* GIBBON_OK only if the verification that has just finished found the signature valid. */
  gibbon_status (*verdict)(gibbon_device *device);
  /* COMMAND_ABORT or COMMAND_ZEROIZE. */
  gibbon_status (*interrupt)(gibbon_device *device, uint32_t command);

  /* Permutes the state, then absorbs `count` blocks of `rate` bytes. The rate tells Keccak from Ascon. */
  gibbon_status (*sponge)(gibbon_device *device, uint8_t state[200], unsigned rounds, size_t rate,
                          const uint8_t *blocks, size_t count);
  /* SHA-512 if `wide`, or else SHA-256 in the words' upper halves. */
  gibbon_status (*sha2)(gibbon_device *device, uint64_t state[8], bool wide, const uint8_t *blocks, size_t count);
};

/* The engine back end's operations. */
uint32_t gibbon_hardware_status(const gibbon_device *device);
void gibbon_hardware_start(gibbon_device *device, uint32_t command);
gibbon_status gibbon_hardware_send(gibbon_device *device, const uint8_t *data, size_t len, bool last);
gibbon_status gibbon_hardware_receive(gibbon_device *device, uint8_t *data, size_t words);
gibbon_status gibbon_hardware_finish(gibbon_device *device);
gibbon_status gibbon_hardware_verdict(gibbon_device *device);
gibbon_status gibbon_hardware_interrupt(gibbon_device *device, uint32_t command);

/* A glitch that skips the load of a function pointer jumps to whatever its register held, which may be a word of the
 * signature. With GIBBON_DIRECT_CALLS verification has no such pointer: no other back end, and no streams. */
#ifdef GIBBON_DIRECT_CALLS
#define BACKEND(device, operation) gibbon_hardware_##operation
#define HAS_BACKENDS false
#else
#define BACKEND(device, operation) (device)->backend->operation
#define HAS_BACKENDS true
#endif
#define HAS_STREAMS(platform) (HAS_BACKENDS && (platform)->streams != NULL)

GIBBON_MUST_CHECK gibbon_status gibbon_device_init(gibbon_device *device, const gibbon_platform *platform,
                                                   const struct gibbon_backend *backend, struct gibbon_walk *walk);

/* GIBBON_OK if neither the library nor the hardware has an operation in progress. */
GIBBON_MUST_CHECK gibbon_status gibbon_device_check_idle(const gibbon_device *device);

/* The same, but a claimed digest may be waiting. */
GIBBON_MUST_CHECK gibbon_status gibbon_device_check_can_hash(const gibbon_device *device);

/* Idle, with no sealed key in the way of a new one, which is of a set in range. */
GIBBON_MUST_CHECK gibbon_status gibbon_device_check_new_key(const gibbon_device *device, const gibbon_params *params);

static inline bool gibbon_device_is_sealed(const gibbon_device *device) {
  return BACKEND(device, status)(device) & STATUS_SEALED_MASK;
}

GIBBON_MUST_CHECK gibbon_status gibbon_device_check_key(const gibbon_device *device);

GIBBON_MUST_CHECK gibbon_status gibbon_device_draw(const gibbon_device *device, uint8_t *random, size_t len);

/* Gives an idle device a command, for a set that is in range, and enters `phase`. */
void gibbon_device_start(gibbon_device *device, uint32_t command, const gibbon_params *params, uint8_t phase);

GIBBON_MUST_CHECK gibbon_status gibbon_device_send(gibbon_device *device, const uint8_t *data, size_t len);
GIBBON_MUST_CHECK gibbon_status gibbon_device_send_end(gibbon_device *device);
GIBBON_MUST_CHECK gibbon_status gibbon_device_send_digest(gibbon_device *device, const uint8_t *digest, size_t len);
GIBBON_MUST_CHECK gibbon_status gibbon_device_receive(gibbon_device *device, uint8_t *data, size_t words);
GIBBON_MUST_CHECK gibbon_status gibbon_device_finish(gibbon_device *device);

/* Every public call ends here: a failure zeroes the output and, unless the device was busy, aborts. */
GIBBON_MUST_CHECK gibbon_status gibbon_device_conclude(gibbon_device *device, gibbon_status status, void *output,
                                                       size_t output_len);

#endif
