#include "gibbon_device.h"

#include "gibbon_bytes.h"

gibbon_status gibbon_device_init(gibbon_device *device, const gibbon_platform *platform,
                                 const struct gibbon_backend *backend, struct gibbon_walk *walk) {
  if (!device || !platform) return GIBBON_ERROR_ARGUMENT;
  copy(&device->platform, platform, sizeof *platform);
  device->key_params.n = 0;
  device->backend = backend;
  device->walk = walk;
  device->phase = IDLE;
  return GIBBON_OK;
}

gibbon_status gibbon_device_check_can_hash(const gibbon_device *device) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  uint32_t status = BACKEND(device, status)(device);
  if (status & STATUS_ALERT_MASK) return GIBBON_ERROR_FAULT;
  if (device->phase != IDLE && device->phase != DIGEST_CLAIMED) return GIBBON_ERROR_BUSY;
  return status & STATUS_BUSY_MASK ? GIBBON_ERROR_BUSY : GIBBON_OK;
}

gibbon_status gibbon_device_check_idle(const gibbon_device *device) {
  TRY(gibbon_device_check_can_hash(device));
  return device->phase == IDLE ? GIBBON_OK : GIBBON_ERROR_BUSY;
}

gibbon_status gibbon_device_check_new_key(const gibbon_device *device, const gibbon_params *params) {
  TRY(gibbon_device_check_idle(device));
  if (gibbon_device_is_sealed(device)) return GIBBON_ERROR_SEALED;
  return gibbon_public_key_bytes(params) ? GIBBON_OK : GIBBON_ERROR_PARAMS;
}

gibbon_status gibbon_device_check_key(const gibbon_device *device) {
  /* Of the keys from before the init call, only a sealed one is taken over. */
  return device->key_params.n && BACKEND(device, status)(device) & STATUS_KEY_VALID_MASK ? GIBBON_OK
                                                                                         : GIBBON_ERROR_NO_KEY;
}

gibbon_status gibbon_device_draw(const gibbon_device *device, uint8_t *random, size_t len) {
  const gibbon_platform *platform = &device->platform;
  return platform->random && platform->random(platform->user, random, len) ? GIBBON_OK : GIBBON_ERROR_RANDOM;
}

void gibbon_device_start(gibbon_device *device, uint32_t command, const gibbon_params *params, uint8_t phase) {
  copy(&device->params, params, sizeof *params);
  device->phase = phase;
  device->signature_left = gibbon_signature_bytes(params);
  BACKEND(device, start)(device, command);
}

gibbon_status gibbon_device_send(gibbon_device *device, const uint8_t *data, size_t len) {
  return BACKEND(device, send)(device, data, len, false);
}

gibbon_status gibbon_device_send_end(gibbon_device *device) { return BACKEND(device, send)(device, NULL, 0, true); }

gibbon_status gibbon_device_send_digest(gibbon_device *device, const uint8_t *digest, size_t len) {
  uint8_t padded[PADDED_DIGEST_BYTES];
  copy(padded, digest, len);
  wipe(padded + len, sizeof padded - len);
  return gibbon_device_send(device, padded, sizeof padded);
}

gibbon_status gibbon_device_receive(gibbon_device *device, uint8_t *data, size_t words) {
  return BACKEND(device, receive)(device, data, words);
}

gibbon_status gibbon_device_finish(gibbon_device *device) {
  TRY(BACKEND(device, finish)(device));
  device->phase = IDLE;
  return GIBBON_OK;
}

static gibbon_status interrupt(gibbon_device *device, uint32_t command) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  device->phase = IDLE;
  return BACKEND(device, interrupt)(device, command);
}

gibbon_status gibbon_device_conclude(gibbon_device *device, gibbon_status status, void *output, size_t output_len) {
  if (status == GIBBON_OK) return status;
  wipe(output, output_len);
  if (device && device->phase != IDLE && status != GIBBON_ERROR_BUSY) {
    (void)interrupt(device, COMMAND_ABORT); /* The first failure is the one to report. */
  }
  return status;
}

gibbon_status gibbon_abort(gibbon_device *device) { return interrupt(device, COMMAND_ABORT); }

gibbon_status gibbon_zeroize(gibbon_device *device) { return interrupt(device, COMMAND_ZEROIZE); }
