/* Verification: the streaming calls, and the whole-buffer call made of them. */
#include "gibbon_bytes.h"
#include "gibbon_engine.h"
#include "gibbon_message.h"

static gibbon_status start(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                           size_t public_key_len, const gibbon_options *options, const uint8_t *randomizer,
                           size_t randomizer_len) {
  TRY(gibbon_engine_check_idle(device));
  if (!gibbon_public_key_bytes(params)) return GIBBON_ERROR_PARAMS;
  size_t n = params->n;
  if (!is_exactly(public_key, public_key_len, 2 * n) || !is_buffer(randomizer, randomizer_len)) {
    return GIBBON_ERROR_ARGUMENT;
  }
  TRY(gibbon_message_set_options(device, options));
  if (randomizer_len != n) return GIBBON_ERROR_SIGNATURE;

  copy(device->root, public_key + n, n);
  device->signature_left = gibbon_signature_bytes(params) - n;
  gibbon_engine_start(device, COMMAND_VERIFY, params, VERIFYING_MESSAGE);
  TRY(gibbon_engine_send(device, public_key, public_key_len, false));
  TRY(gibbon_engine_send(device, randomizer, n, false));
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
      TRY(gibbon_engine_send(device, signature, moved, false));
    } else {
      device->word[offset] = *signature;
      if (offset == 3) TRY(gibbon_engine_send(device, device->word, 4, false));
    }
    signature += moved;
    len -= moved;
    device->signature_left -= moved;
  }
  return GIBBON_OK;
}

static gibbon_status finish(gibbon_device *device, uint8_t *root, size_t root_len) {
  TRY(write_signature(device, NULL, 0));
  size_t n = device->params.n;
  if (root_len != (root ? n : 0)) return GIBBON_ERROR_ARGUMENT;
  if (device->signature_left) return GIBBON_ERROR_SIGNATURE;

  uint8_t computed[GIBBON_MAX_N];
  TRY(gibbon_engine_send(device, NULL, 0, true));
  TRY(gibbon_engine_receive(device, computed, n / 4));
  TRY(gibbon_engine_finish(device));
  copy(root, computed, root_len);
  gibbon_status verdict = gibbon_engine_verdict(device);
  return equal(computed, device->root, n) ? verdict : GIBBON_ERROR_SIGNATURE;
}

gibbon_status gibbon_verify_start(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                                  size_t public_key_len, const gibbon_options *options, const uint8_t *randomizer,
                                  size_t randomizer_len) {
  gibbon_status status = start(device, params, public_key, public_key_len, options, randomizer, randomizer_len);
  return gibbon_engine_conclude(device, status, NULL, 0);
}

gibbon_status gibbon_verify_write(gibbon_device *device, const uint8_t *signature, size_t len) {
  return gibbon_engine_conclude(device, write_signature(device, signature, len), NULL, 0);
}

gibbon_status gibbon_verify_finish(gibbon_device *device, uint8_t *root, size_t root_len) {
  return gibbon_engine_conclude(device, finish(device, root, root_len), root, root_len);
}

gibbon_status gibbon_verify(gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                            size_t public_key_len, const gibbon_options *options, const uint8_t *message,
                            size_t message_len, const uint8_t *signature, size_t signature_len) {
  /* A signature of the wrong length is given no R, so that it is refused before any hashing. */
  size_t n = gibbon_public_key_bytes(params) / 2;
  size_t randomizer_len = signature_len == gibbon_signature_bytes(params) ? n : 0;
  TRY(gibbon_verify_start(device, params, public_key, public_key_len, options, signature, randomizer_len));
  TRY(gibbon_message(device, message, message_len));
  TRY(gibbon_verify_write(device, signature + n, signature_len - n));
  return gibbon_verify_finish(device, NULL, 0);
}
