/* Verification: the streaming calls, and the whole-buffer and digest calls made of them. */
#include "gibbon_bytes.h"
#include "gibbon_device.h"
#include "gibbon_message.h"

/* TRY, for where success means a valid signature. A skipped instruction can spoil the comparison and so take the early
 * return with GIBBON_OK in hand. Every failure fits in a byte, and GIBBON_OK does not. */
#define TRY_OR_REJECT(call)                                           \
  do {                                                                \
    gibbon_status status_ = (call);                                   \
    if (status_ != GIBBON_OK) return (gibbon_status)(status_ & 0xff); \
  } while (0)

static gibbon_status check_key(const gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                               size_t len) {
  TRY(gibbon_device_check_idle(device));
  if (!gibbon_public_key_bytes(params)) return GIBBON_ERROR_PARAMS;
  return is_exactly(public_key, len, 2u * params->n) ? GIBBON_OK : GIBBON_ERROR_ARGUMENT;
}

static gibbon_status send_key(gibbon_device *device, uint32_t command, uint8_t phase, const gibbon_params *params,
                              const uint8_t *public_key) {
  size_t n = params->n;
  copy(device->expected, public_key + n, n);
  gibbon_device_start(device, command, params, phase);
  device->signature_left -= n;
  return gibbon_device_send(device, public_key, 2 * n);
}

static gibbon_status start(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                           size_t public_key_len, const gibbon_options *options, const uint8_t *randomizer,
                           size_t randomizer_len) {
  TRY(check_key(device, params, public_key, public_key_len));
  if (!is_buffer(randomizer, randomizer_len)) return GIBBON_ERROR_ARGUMENT;
  TRY(gibbon_message_set_options(device, options));
  if (randomizer_len != params->n) return GIBBON_ERROR_SIGNATURE;
  TRY(send_key(device, COMMAND_VERIFY, VERIFYING_MESSAGE, params, public_key));
  TRY(gibbon_device_send(device, randomizer, randomizer_len));
  return gibbon_message_begin(device);
}

static gibbon_status write_signature(gibbon_device *device, const uint8_t *signature, size_t len) {
  if (!device || !is_buffer(signature, len)) return GIBBON_ERROR_ARGUMENT;
  if (device->phase == VERIFYING_MESSAGE) {
    TRY(gibbon_message_end(device));
    device->phase = WRITING_SIGNATURE;
  }
  if (device->phase != WRITING_SIGNATURE) return GIBBON_ERROR_SEQUENCE;
  if (len > device->signature_left) return GIBBON_ERROR_SIGNATURE;

  /* A piece that ends inside a word leaves the word in the device for the next. */
  while (len) {
    size_t offset = (0 - device->signature_left) % 4, moved = 1;
    if (offset == 0 && len >= 4) {
      moved = len - len % 4;
      TRY(gibbon_device_send(device, signature, moved));
    } else {
      device->word[offset] = *signature;
      if (offset == 3) TRY(gibbon_device_send(device, device->word, 4));
    }
    signature += moved;
    len -= moved;
    device->signature_left -= moved;
  }
  return GIBBON_OK;
}

static gibbon_status finish(gibbon_device *device, uint8_t *root, size_t root_len) {
  TRY_OR_REJECT(write_signature(device, NULL, 0));
  size_t n = device->params.n;
  if (root_len != (root ? n : 0)) return GIBBON_ERROR_ARGUMENT;
  if (device->signature_left) return GIBBON_ERROR_SIGNATURE;

  uint8_t computed[GIBBON_MAX_N];
  TRY_OR_REJECT(gibbon_device_send_end(device));
  TRY_OR_REJECT(gibbon_device_receive(device, computed, n / 4));
  TRY_OR_REJECT(gibbon_device_finish(device));
  copy(root, computed, root_len);
  /* Two comparisons, the back end's and this one, so that skipping either is not enough. */
  gibbon_status verdict = BACKEND(device, verdict)(device);
  return equal(computed, device->expected, n) ? verdict : GIBBON_ERROR_SIGNATURE;
}

gibbon_status gibbon_verify_start(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                                  size_t public_key_len, const gibbon_options *options, const uint8_t *randomizer,
                                  size_t randomizer_len) {
  gibbon_status status = start(device, params, public_key, public_key_len, options, randomizer, randomizer_len);
  return gibbon_device_conclude(device, status, NULL, 0);
}

gibbon_status gibbon_verify_write(gibbon_device *device, const uint8_t *signature, size_t len) {
  return gibbon_device_conclude(device, write_signature(device, signature, len), NULL, 0);
}

gibbon_status gibbon_verify_finish(gibbon_device *device, uint8_t *root, size_t root_len) {
  return gibbon_device_conclude(device, finish(device, root, root_len), root, root_len);
}

gibbon_status gibbon_verify(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                            size_t public_key_len, const gibbon_options *options, const uint8_t *message,
                            size_t message_len, const uint8_t *signature, size_t signature_len) {
  /* A signature of the wrong length is given no R, so that it is refused before any hashing. */
  size_t n = gibbon_public_key_bytes(params) / 2;
  size_t randomizer_len = signature_len == gibbon_signature_bytes(params) ? n : 0;
  TRY_OR_REJECT(gibbon_verify_start(device, params, public_key, public_key_len, options, signature, randomizer_len));
  TRY_OR_REJECT(gibbon_message(device, message, message_len));
  TRY_OR_REJECT(gibbon_verify_write(device, signature + n, signature_len - n));
  return gibbon_verify_finish(device, NULL, 0);
}

static gibbon_status check_claim(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                                 size_t public_key_len, const uint8_t *digest, size_t digest_len,
                                 const uint8_t *signature, size_t signature_len) {
  TRY(check_key(device, params, public_key, public_key_len));
  if (!is_exactly(digest, digest_len, gibbon_digest_bytes(params)) || !is_buffer(signature, signature_len)) {
    return GIBBON_ERROR_ARGUMENT;
  }
  if (signature_len != gibbon_signature_bytes(params)) return GIBBON_ERROR_SIGNATURE;
  TRY(send_key(device, COMMAND_VERIFY_DIGEST, WRITING_SIGNATURE, params, public_key));
  TRY(gibbon_device_send_digest(device, digest, digest_len));
  TRY(write_signature(device, signature + params->n, signature_len - params->n));
  return finish(device, NULL, 0);
}

gibbon_status gibbon_verify_digest_start(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                                         size_t public_key_len, const uint8_t *claimed_digest, size_t digest_len,
                                         const uint8_t *signature, size_t signature_len) {
  gibbon_status status =
      check_claim(device, params, public_key, public_key_len, claimed_digest, digest_len, signature, signature_len);
  TRY(gibbon_device_conclude(device, status, NULL, 0));
  copy(device->expected, claimed_digest, digest_len);
  device->phase = DIGEST_CLAIMED;
  return GIBBON_PENDING;
}

static gibbon_status compare_claim(gibbon_device *device, const uint8_t *digest, size_t len) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  if (device->phase != DIGEST_CLAIMED) return GIBBON_ERROR_SEQUENCE;
  device->phase = IDLE;
  TRY_OR_REJECT(gibbon_device_check_idle(device));
  if (!is_exactly(digest, len, gibbon_digest_bytes(&device->params))) return GIBBON_ERROR_ARGUMENT;
  return equal(digest, device->expected, len) ? GIBBON_OK : GIBBON_ERROR_SIGNATURE;
}

gibbon_status gibbon_verify_digest_finish(gibbon_device *device, const uint8_t *digest, size_t digest_len) {
  return gibbon_device_conclude(device, compare_claim(device, digest, digest_len), NULL, 0);
}
