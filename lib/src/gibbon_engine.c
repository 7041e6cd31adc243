/* The back end on which the hardware does whole operations. */
#include "gibbon_hardware.h"

gibbon_status gibbon_hardware_verdict(gibbon_device *device) {
  return read_register(device, REG_VERDICT) == VERDICT_VALID ? GIBBON_OK : GIBBON_ERROR_SIGNATURE;
}

/* An earlier boot stage may have left one. Its set is all that the library needs to know of it. */
static void adopt_sealed_key(gibbon_device *device) {
  if (!(gibbon_hardware_status(device) & STATUS_SEALED_MASK)) return;
  const uint32_t word = read_register(device, REG_KEY_PARAMS);
  gibbon_params *p = &device->key_params;
  p->family = (uint8_t)(GET(word, PARAMS_SHA2) + GET(word, PARAMS_KECCAK_PRF));
  if (p->family == GIBBON_SHAKE) p->family = GIBBON_XOF;
  p->n = (uint8_t)(8 * GET(word, PARAMS_N8));
  p->d = (uint8_t)GET(word, PARAMS_D);
  p->h = (uint8_t)(p->d * GET(word, PARAMS_H_PRIME));
  p->a = (uint8_t)GET(word, PARAMS_A);
  p->k = (uint8_t)GET(word, PARAMS_K);
  p->lg_w = (uint8_t)GET(word, PARAMS_LG_W);
}

gibbon_status gibbon_init(gibbon_device *device, const gibbon_platform *platform) {
  static const struct gibbon_backend engine = {
      .status = gibbon_hardware_status,
      .start = gibbon_hardware_start,
      .send = gibbon_hardware_send,
      .receive = gibbon_hardware_receive,
      .finish = gibbon_hardware_finish,
      .verdict = gibbon_hardware_verdict,
      .interrupt = gibbon_hardware_interrupt,
      .sponge = gibbon_hardware_sponge,
      .sha2 = gibbon_hardware_sha2,
  };
  TRY(gibbon_device_init(device, platform, &engine, NULL));
  TRY(gibbon_hardware_probe(device));
  adopt_sealed_key(device);
  return GIBBON_OK;
}
