/* Making and loading keys. */
#include "gibbon_bytes.h"
#include "gibbon_device.h"

static gibbon_status load_key(gibbon_device *device, const gibbon_params *params, const uint8_t *key, size_t len) {
  TRY(gibbon_device_check_new_key(device, params));
  if (!is_exactly(key, len, 4u * params->n)) return GIBBON_ERROR_ARGUMENT;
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

gibbon_status gibbon_loaded_key(gibbon_device *device, gibbon_params *params, bool *sealed) {
  gibbon_status status = params ? gibbon_device_check_idle(device) : GIBBON_ERROR_ARGUMENT;
  if (status == GIBBON_OK) status = gibbon_device_check_key(device);
  if (status == GIBBON_OK) copy(params, &device->key_params, sizeof *params);
  if (sealed) *sealed = status == GIBBON_OK && gibbon_device_is_sealed(device);
  return gibbon_device_conclude(device, status, params, sizeof *params);
}

/* The seeds are put straight into the private key, so that no copy of them is left to wipe. Without a seed or a
 * length for it, they are drawn. */
static gibbon_status make_key(gibbon_device *device, const gibbon_params *params, const uint8_t *seed, size_t seed_len,
                              uint8_t *private_key, size_t private_key_len, uint8_t *public_key,
                              size_t public_key_len) {
  TRY(gibbon_device_check_new_key(device, params));
  size_t n = params->n;
  if (!is_exactly(private_key, private_key_len, 4 * n) || !is_exactly(public_key, public_key_len, 2 * n)) {
    return GIBBON_ERROR_ARGUMENT;
  }
  if (seed || seed_len) {
    if (!is_exactly(seed, seed_len, 3 * n)) return GIBBON_ERROR_ARGUMENT;
    copy(private_key, seed, 3 * n);
  } else {
    TRY(gibbon_device_draw(device, private_key, 3 * n));
  }

  gibbon_device_start(device, COMMAND_KEYGEN, params, MAKING_KEY);
  gibbon_status status = gibbon_device_send(device, private_key, 3 * n);
  if (status == GIBBON_OK) status = gibbon_device_receive(device, private_key + 3 * n, n / 4);
  if (status == GIBBON_OK) status = gibbon_device_finish(device);
  gibbon_status wiped = gibbon_zeroize(device);
  copy(public_key, private_key + 2 * n, 2 * n);
  return status == GIBBON_OK ? wiped : status;
}

static gibbon_status keygen(gibbon_device *device, const gibbon_params *params, const uint8_t *seed, size_t seed_len,
                            uint8_t *private_key, size_t private_key_len, uint8_t *public_key, size_t public_key_len) {
  gibbon_status status =
      make_key(device, params, seed, seed_len, private_key, private_key_len, public_key, public_key_len);
  if (status != GIBBON_OK) wipe(public_key, public_key_len);
  return gibbon_device_conclude(device, status, private_key, private_key_len);
}

gibbon_status gibbon_keygen(gibbon_device *device, const gibbon_params *params, uint8_t *private_key,
                            size_t private_key_len, uint8_t *public_key, size_t public_key_len) {
  return keygen(device, params, NULL, 0, private_key, private_key_len, public_key, public_key_len);
}

gibbon_status gibbon_keygen_from_seed(gibbon_device *device, const gibbon_params *params, const uint8_t *seed,
                                      size_t seed_len, uint8_t *private_key, size_t private_key_len,
                                      uint8_t *public_key, size_t public_key_len) {
  /* A missing seed is a wrong one, whatever its length. */
  return keygen(device, params, seed, seed ? seed_len : 1, private_key, private_key_len, public_key, public_key_len);
}
