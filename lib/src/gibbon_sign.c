/* Signing: the streaming calls, and the whole-buffer call made of them. */
#include "gibbon_bytes.h"
#include "gibbon_engine.h"
#include "gibbon_message.h"

static gibbon_status start_hedged(gibbon_device *device, const uint8_t *addrnd) {
  gibbon_engine_start(device, COMMAND_SIGN, &device->key_params, FIRST_PASS);
  return gibbon_engine_send(device, addrnd, device->params.n, false);
}

static gibbon_status start(gibbon_device *device, const gibbon_options *options) {
  TRY(gibbon_engine_check_idle(device));
  TRY(gibbon_engine_check_key(device));
  TRY(gibbon_message_set_options(device, options));
  options = &device->options;
  size_t n = device->key_params.n;
  if (n == 0) return GIBBON_ERROR_NO_KEY; /* Loaded before gibbon_init, so its set is unknown here. */

  if (options->addrnd || options->addrnd_len) {
    if (options->deterministic || !is_exactly(options->addrnd, options->addrnd_len, n)) return GIBBON_ERROR_ARGUMENT;
    TRY(start_hedged(device, options->addrnd));
  } else if (options->deterministic) {
    gibbon_engine_start(device, COMMAND_SIGN_DETERMINISTIC, &device->key_params, FIRST_PASS);
  } else {
    uint8_t addrnd[GIBBON_MAX_N];
    bool drawn = device->platform.random && device->platform.random(device->platform.user, addrnd, n);
    gibbon_status status = drawn ? start_hedged(device, addrnd) : GIBBON_ERROR_RANDOM;
    wipe(addrnd, sizeof addrnd);
    TRY(status);
  }
  device->signature_left = gibbon_signature_bytes(&device->params);
  return gibbon_message_begin(device);
}

static gibbon_status second_pass(gibbon_device *device) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  if (device->phase != FIRST_PASS) return GIBBON_ERROR_SEQUENCE;
  TRY(gibbon_message_end(device));
  device->phase = SECOND_PASS;
  device->first_pass_len = device->message_len;
  return gibbon_message_begin(device);
}

static gibbon_status read_signature(gibbon_device *device, uint8_t *signature, size_t len) {
  if (!device || !is_buffer(signature, len)) return GIBBON_ERROR_ARGUMENT;
  if (device->phase == SECOND_PASS && device->message_len == device->first_pass_len) {
    TRY(gibbon_message_end(device));
    device->phase = READING_SIGNATURE;
  }
  if (device->phase != READING_SIGNATURE) return GIBBON_ERROR_SEQUENCE;
  if (len > device->signature_left) return GIBBON_ERROR_ARGUMENT;

  /* A piece that ends inside a word leaves the word in the device for the next. */
  while (len) {
    size_t offset = (0 - device->signature_left) % 4, moved = 1;
    if (offset == 0 && len >= 4) {
      moved = len - len % 4;
      TRY(gibbon_engine_receive(device, signature, len / 4));
    } else {
      if (offset == 0) TRY(gibbon_engine_receive(device, device->word, 1));
      *signature = device->word[offset];
    }
    signature += moved;
    len -= moved;
    device->signature_left -= moved;
  }
  return GIBBON_OK;
}

static gibbon_status finish(gibbon_device *device) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  if (device->phase != READING_SIGNATURE || device->signature_left) return GIBBON_ERROR_SEQUENCE;
  return gibbon_engine_finish(device);
}

gibbon_status gibbon_sign_start(gibbon_device *device, const gibbon_options *options) {
  return gibbon_engine_conclude(device, start(device, options), NULL, 0);
}

gibbon_status gibbon_sign_second_pass(gibbon_device *device) {
  return gibbon_engine_conclude(device, second_pass(device), NULL, 0);
}

gibbon_status gibbon_sign_read(gibbon_device *device, uint8_t *signature, size_t len) {
  return gibbon_engine_conclude(device, read_signature(device, signature, len), signature, len);
}

gibbon_status gibbon_sign_finish(gibbon_device *device) {
  return gibbon_engine_conclude(device, finish(device), NULL, 0);
}

static gibbon_status sign_with_loaded_key(gibbon_device *device, const gibbon_options *options, const uint8_t *message,
                                          size_t message_len, uint8_t *signature, size_t signature_len) {
  if (!is_exactly(signature, signature_len, gibbon_signature_bytes(&device->key_params))) return GIBBON_ERROR_ARGUMENT;
  TRY(start(device, options));
  TRY(gibbon_message(device, message, message_len));
  TRY(second_pass(device));
  TRY(gibbon_message(device, message, message_len));
  TRY(read_signature(device, signature, signature_len));
  return finish(device);
}

gibbon_status gibbon_sign(gibbon_device *device, const gibbon_params *params, const uint8_t *private_key,
                          size_t private_key_len, const gibbon_options *options, const uint8_t *message,
                          size_t message_len, uint8_t *signature, size_t signature_len) {
  gibbon_status status = gibbon_engine_check_idle(device);
  if (status == GIBBON_OK) {
    status = gibbon_load_key(device, params, private_key, private_key_len);
    if (status == GIBBON_OK) {
      status = sign_with_loaded_key(device, options, message, message_len, signature, signature_len);
    }
    gibbon_status wiped = gibbon_zeroize(device);
    if (status == GIBBON_OK) status = wiped;
  }
  return gibbon_engine_conclude(device, status, signature, signature_len);
}
