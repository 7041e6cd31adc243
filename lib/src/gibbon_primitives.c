/* The bare permutation and compression functions, for modes that the library lacks. */
#include "gibbon_bytes.h"
#include "gibbon_device.h"

gibbon_status gibbon_keccak_permute(gibbon_device *device, uint8_t state[200], unsigned rounds) {
  gibbon_status status = gibbon_device_check_can_hash(device);
  if (status == GIBBON_OK) {
    bool fits = state && rounds >= 1 && rounds <= 24;
    status = fits ? device->backend->sponge(device, state, rounds, 200, NULL, 0) : GIBBON_ERROR_ARGUMENT;
  }
  return gibbon_device_conclude(device, status, state, 200);
}

static gibbon_status compress(gibbon_device *device, uint64_t *state, bool wide, const uint8_t *blocks, size_t count) {
  TRY(gibbon_device_check_can_hash(device));
  if (!state || !is_buffer(blocks, count) || count > SIZE_MAX / 128) return GIBBON_ERROR_ARGUMENT;
  return device->backend->sha2(device, state, wide, blocks, count);
}

gibbon_status gibbon_sha256_compress(gibbon_device *device, uint32_t state[8], const uint8_t *blocks, size_t count) {
  uint64_t words[8];
  for (size_t i = 0; state && i < 8; i++) words[i] = (uint64_t)state[i] << 32;
  gibbon_status status = compress(device, state ? words : NULL, false, blocks, count);
  for (size_t i = 0; state && i < 8; i++) state[i] = (uint32_t)(words[i] >> 32);
  wipe(words, sizeof words);
  return gibbon_device_conclude(device, status, state, 32);
}

gibbon_status gibbon_sha512_compress(gibbon_device *device, uint64_t state[8], const uint8_t *blocks, size_t count) {
  return gibbon_device_conclude(device, compress(device, state, true, blocks, count), state, 64);
}
