/* Making and loading keys. */
#include "gibbon_bytes.h"
#include "gibbon_device.h"

static gibbon_status load_key(gibbon_device *device, const gibbon_params *params, const uint8_t *key, size_t len) {
  TRY(gibbon_device_check_idle(device));
  size_t key_bytes = gibbon_private_key_bytes(params);
  if (!key_bytes) return GIBBON_ERROR_PARAMS;
  if (!is_exactly(key, len, key_bytes)) return GIBBON_ERROR_ARGUMENT;
  gibbon_device_start(device, COMMAND_LOAD_KEY, params, MAKING_KEY);
  TRY(gibbon_device_send(device, key, len));
  TRY(gibbon_device_finish(device));
  copy(&device->key_params, params, sizeof *params);
  return gibbon_device_check_key(device);
}

gibbon_status gibbon_load_key(gibbon_device *device, const gibbon_params *params, const uint8_t *private_key,
                              size_t private_key_len) {
  return gibbon_device_conclude(device, load_key(device, params, private_key, private_key_len), NULL, 0);
}

/* The seeds are put straight into the private key, so that no copy of them is left to wipe. */
static gibbon_status make_key(gibbon_device *device, const gibbon_params *params, bool from_seed, const uint8_t *seed,
                              size_t seed_len, uint8_t *private_key, size_t private_key_len, uint8_t *public_key,
                              size_t public_key_len) {
  TRY(gibbon_device_check_idle(device));
  if (!gibbon_private_key_bytes(params)) return GIBBON_ERROR_PARAMS;
  size_t n = params->n;
  if (!is_exactly(private_key, private_key_len, 4 * n) || !is_exactly(public_key, public_key_len, 2 * n)) {
    return GIBBON_ERROR_ARGUMENT;
  }
  if (from_seed) {
    if (!is_exactly(seed, seed_len, 3 * n)) return GIBBON_ERROR_ARGUMENT;
    copy(private_key, seed, 3 * n);
  } else if (!device->platform.random || !device->platform.random(device->platform.user, private_key, 3 * n)) {
    return GIBBON_ERROR_RANDOM;
  }

  gibbon_device_start(device, COMMAND_KEYGEN, params, MAKING_KEY);
  gibbon_status status = gibbon_device_send(device, private_key, 3 * n);
  if (status == GIBBON_OK) status = gibbon_device_receive(device, private_key + 3 * n, n / 4);
  if (status == GIBBON_OK) status = gibbon_device_finish(device);
  gibbon_status wiped = gibbon_zeroize(device);
  copy(public_key, private_key + 2 * n, 2 * n);
  return status == GIBBON_OK ? wiped : status;
}

static gibbon_status conclude(gibbon_device *device, gibbon_status status, uint8_t *private_key, size_t private_key_len,
                              uint8_t *public_key, size_t public_key_len) {
  if (status != GIBBON_OK) wipe(public_key, public_key_len);
  return gibbon_device_conclude(device, status, private_key, private_key_len);
}

gibbon_status gibbon_keygen(gibbon_device *device, const gibbon_params *params, uint8_t *private_key,
                            size_t private_key_len, uint8_t *public_key, size_t public_key_len) {
  gibbon_status status =
      make_key(device, params, false, NULL, 0, private_key, private_key_len, public_key, public_key_len);
  return conclude(device, status, private_key, private_key_len, public_key, public_key_len);
}

gibbon_status gibbon_keygen_from_seed(gibbon_device *device, const gibbon_params *params, const uint8_t *seed,
                                      size_t seed_len, uint8_t *private_key, size_t private_key_len,
                                      uint8_t *public_key, size_t public_key_len) {
  gibbon_status status =
      make_key(device, params, true, seed, seed_len, private_key, private_key_len, public_key, public_key_len);
  return conclude(device, status, private_key, private_key_len, public_key, public_key_len);
}
