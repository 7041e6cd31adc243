/* The back end on which the hardware does whole operations. */
#include "gibbon_hardware.h"

static gibbon_status verdict(gibbon_device *device) {
  return read_register(device, REG_VERDICT) == VERDICT_VALID ? GIBBON_OK : GIBBON_ERROR_SIGNATURE;
}

gibbon_status gibbon_init(gibbon_device *device, const gibbon_platform *platform) {
  static const struct gibbon_backend engine = {
      .status = gibbon_hardware_status,
      .start = gibbon_hardware_start,
      .send = gibbon_hardware_send,
      .receive = gibbon_hardware_receive,
      .finish = gibbon_hardware_finish,
      .verdict = verdict,
      .interrupt = gibbon_hardware_interrupt,
      .keccak = gibbon_hardware_keccak,
      .sha2 = gibbon_hardware_sha2,
  };
  TRY(gibbon_device_init(device, platform, &engine, NULL));
  return gibbon_hardware_probe(device);
}
