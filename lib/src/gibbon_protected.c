/* The calls that only protected hardware can serve: sealing, sideloading, and values in shares. They speak to the
 * registers themselves, so a program that makes none of them links none of this. */
#include "gibbon_bytes.h"
#include "gibbon_hardware.h"

/* Each n is a multiple of this many bytes. */
#define N_STEP 8

static gibbon_status check_new_key(const gibbon_device *device, const gibbon_params *params, const uint8_t *public_key,
                                   size_t public_key_len) {
  TRY(gibbon_device_check_new_key(device, params));
  if (device->walk) return GIBBON_ERROR_UNSUPPORTED;
  return is_exactly(public_key, public_key_len, 2u * params->n) ? GIBBON_OK : GIBBON_ERROR_ARGUMENT;
}

/* Takes all that the hardware gives: the key manager chooses the set, and so the length. */
static gibbon_status receive_public_key(gibbon_device *device, uint8_t public_key[2 * GIBBON_MAX_N]) {
  for (size_t at = 0; at < 2 * GIBBON_MAX_N; at += 2 * N_STEP) {
    gibbon_status status = gibbon_device_receive(device, public_key + at, 2 * N_STEP / 4);
    if (status == GIBBON_ERROR_HARDWARE && at == 2 * N_STEP * GET(read_register(device, REG_KEY_PARAMS), PARAMS_N8)) {
      break;
    }
    TRY(status);
  }
  return gibbon_device_finish(device);
}

static gibbon_status sideload(gibbon_device *device, const gibbon_params *params, uint8_t *public_key, size_t len) {
  TRY(check_new_key(device, params, public_key, len));
  uint8_t given[2 * GIBBON_MAX_N];
  gibbon_device_start(device, COMMAND_SIDELOAD, params, MAKING_KEY);
  TRY(receive_public_key(device, given));
  if (read_register(device, REG_KEY_PARAMS) != params_word(params)) {
    TRY(gibbon_zeroize(device));
    return GIBBON_ERROR_PARAMS;
  }
  copy(&device->key_params, params, sizeof *params);
  copy(public_key, given, len);
  return gibbon_device_is_sealed(device) ? GIBBON_OK : GIBBON_ERROR_HARDWARE;
}

gibbon_status gibbon_sideload(gibbon_device *device, const gibbon_params *params, uint8_t *public_key,
                              size_t public_key_len) {
  gibbon_status status = sideload(device, params, public_key, public_key_len);
  return gibbon_device_conclude(device, status, public_key, public_key_len);
}

static gibbon_status seal(gibbon_device *device) {
  TRY(gibbon_device_check_idle(device));
  if (device->walk) return GIBBON_ERROR_UNSUPPORTED;
  TRY(gibbon_device_check_key(device));
  gibbon_device_start(device, COMMAND_SEAL, &device->key_params, MAKING_KEY);
  TRY(gibbon_device_finish(device));
  return gibbon_device_is_sealed(device) ? GIBBON_OK : GIBBON_ERROR_HARDWARE;
}

gibbon_status gibbon_seal(gibbon_device *device) { return gibbon_device_conclude(device, seal(device), NULL, 0); }

static gibbon_status load_key_shares(gibbon_device *device, const gibbon_params *params, const uint8_t *shares,
                                     size_t shares_len, const uint8_t *public_key, size_t public_key_len) {
  TRY(check_new_key(device, params, public_key, public_key_len));
  if (!is_exactly(shares, shares_len, 3 * 2u * params->n)) return GIBBON_ERROR_ARGUMENT;
  copy(&device->params, params, sizeof *params);
  device->phase = MAKING_KEY;
  write_register(device, REG_PARAMS, params_word(params) | PARAMS_IN_SHARES_MASK);
  gibbon_hardware_command(device, COMMAND_LOAD_KEY);
  TRY(gibbon_device_send(device, shares, shares_len));
  TRY(gibbon_device_send(device, public_key, public_key_len));
  TRY(gibbon_device_finish(device));
  copy(&device->key_params, params, sizeof *params);
  return gibbon_device_check_key(device);
}

gibbon_status gibbon_load_key_shares(gibbon_device *device, const gibbon_params *params, const uint8_t *shares,
                                     size_t shares_len, const uint8_t *public_key, size_t public_key_len) {
  gibbon_status status = load_key_shares(device, params, shares, shares_len, public_key, public_key_len);
  return gibbon_device_conclude(device, status, NULL, 0);
}

static gibbon_status permute_shares(gibbon_device *device, uint8_t *shares, unsigned rounds) {
  TRY(gibbon_device_check_can_hash(device));
  if (!shares || rounds < 1 || rounds > 24) return GIBBON_ERROR_ARGUMENT;
  if (device->backend->sponge != gibbon_hardware_sponge) return GIBBON_ERROR_UNSUPPORTED;
  uint32_t settings = PUT(PRIMITIVE_KECCAK, HASH_ALGORITHM) | PUT(rounds, HASH_ROUNDS) | PUT(25, HASH_RATE) |
                      PUT(25, HASH_WORDS) | HASH_IN_SHARES_MASK;
  return gibbon_hardware_hash(device, settings, shares, 3 * 200, NULL, 0);
}

gibbon_status gibbon_keccak_permute_shares(gibbon_device *device, uint8_t shares[3 * 200], unsigned rounds) {
  return gibbon_device_conclude(device, permute_shares(device, shares, rounds), shares, 3 * 200);
}
