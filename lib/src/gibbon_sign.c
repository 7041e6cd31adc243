/* Signing: the streaming calls, and the whole-buffer calls made of them. */
#include "gibbon_bytes.h"
#include "gibbon_device.h"
#include "gibbon_message.h"

static gibbon_status send_addrnd(gibbon_device *device) {
  const size_t n = device->params.n;
  if (device->options.addrnd) return gibbon_device_send(device, device->options.addrnd, n);
  uint8_t drawn[GIBBON_MAX_N];
  gibbon_status status = gibbon_device_draw(device, drawn, n);
  if (status == GIBBON_OK) status = gibbon_device_send(device, drawn, n);
  wipe(drawn, sizeof drawn);
  return status;
}

static gibbon_status start(gibbon_device *device, const gibbon_options *options) {
  TRY(gibbon_device_check_idle(device));
  TRY(gibbon_device_check_key(device));
  TRY(gibbon_message_set_options(device, options));
  options = &device->options;
  size_t addrnd_len = options->addrnd ? device->key_params.n : 0;
  if (options->addrnd_len != addrnd_len || (addrnd_len && options->deterministic)) return GIBBON_ERROR_ARGUMENT;

  uint32_t command = options->deterministic ? COMMAND_SIGN_DETERMINISTIC : COMMAND_SIGN;
  if (gibbon_device_is_sealed(device)) {
    if (command != COMMAND_SIGN || addrnd_len || device->walk) return GIBBON_ERROR_SEALED;
    command = COMMAND_SIGN_ENTROPY;
  }
  gibbon_device_start(device, command, &device->key_params, FIRST_PASS);
  if (command == COMMAND_SIGN) TRY(send_addrnd(device));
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
      TRY(gibbon_device_receive(device, signature, len / 4));
    } else {
      if (offset == 0) TRY(gibbon_device_receive(device, device->word, 1));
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
  return gibbon_device_finish(device);
}

gibbon_status gibbon_sign_start(gibbon_device *device, const gibbon_options *options) {
  return gibbon_device_conclude(device, start(device, options), NULL, 0);
}

gibbon_status gibbon_sign_second_pass(gibbon_device *device) {
  return gibbon_device_conclude(device, second_pass(device), NULL, 0);
}

gibbon_status gibbon_sign_read(gibbon_device *device, uint8_t *signature, size_t len) {
  return gibbon_device_conclude(device, read_signature(device, signature, len), signature, len);
}

gibbon_status gibbon_sign_finish(gibbon_device *device) {
  return gibbon_device_conclude(device, finish(device), NULL, 0);
}

/* Brings a signature of the loaded key to the point where it can be read. */
static gibbon_status take_message(gibbon_device *device, const gibbon_options *options, const uint8_t *message,
                                  size_t len) {
  TRY(start(device, options));
  TRY(gibbon_message(device, message, len));
  TRY(second_pass(device));
  return gibbon_message(device, message, len);
}

static gibbon_status take_digest(gibbon_device *device, const uint8_t *randomizer, size_t randomizer_len,
                                 const uint8_t *digest, size_t digest_len) {
  const gibbon_params *params = &device->key_params;
  if (!is_exactly(randomizer, randomizer_len, params->n) ||
      !is_exactly(digest, digest_len, gibbon_digest_bytes(params))) {
    return GIBBON_ERROR_ARGUMENT;
  }
  gibbon_device_start(device, COMMAND_SIGN_DIGEST, params, READING_SIGNATURE);
  TRY(gibbon_device_send(device, randomizer, randomizer_len));
  return gibbon_device_send_digest(device, digest, digest_len);
}

/* How a whole-buffer call ends, given its status so far. Another operation's key, or a sealed one, is never wiped. */
static gibbon_status read_whole(gibbon_device *device, gibbon_status status, uint8_t *signature, size_t len,
                                bool zeroize) {
  if (status == GIBBON_OK && len != device->signature_left) status = GIBBON_ERROR_ARGUMENT;
  if (status == GIBBON_OK) status = read_signature(device, signature, len);
  if (status == GIBBON_OK) status = finish(device);
  if (zeroize && status != GIBBON_ERROR_BUSY && status != GIBBON_ERROR_SEALED) {
    gibbon_status wiped = gibbon_zeroize(device);
    if (status == GIBBON_OK) status = wiped;
  }
  return gibbon_device_conclude(device, status, signature, len);
}

gibbon_status gibbon_sign_loaded(gibbon_device *device, const gibbon_options *options, const uint8_t *message,
                                 size_t message_len, uint8_t *signature, size_t signature_len) {
  return read_whole(device, take_message(device, options, message, message_len), signature, signature_len, false);
}

gibbon_status gibbon_sign(gibbon_device *device, const gibbon_params *params, const uint8_t *private_key,
                          size_t private_key_len, const gibbon_options *options, const uint8_t *message,
                          size_t message_len, uint8_t *signature, size_t signature_len) {
  gibbon_status status = gibbon_load_key(device, params, private_key, private_key_len);
  if (status == GIBBON_OK) status = take_message(device, options, message, message_len);
  return read_whole(device, status, signature, signature_len, true);
}

gibbon_status gibbon_sign_digest(gibbon_device *device, const gibbon_params *params, const uint8_t *private_key,
                                 size_t private_key_len, const uint8_t *randomizer, size_t randomizer_len,
                                 const uint8_t *digest, size_t digest_len, uint8_t *signature, size_t signature_len) {
  gibbon_status status = gibbon_load_key(device, params, private_key, private_key_len);
  if (status == GIBBON_OK) status = take_digest(device, randomizer, randomizer_len, digest, digest_len);
  return read_whole(device, status, signature, signature_len, true);
}
