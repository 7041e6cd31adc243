/* What `gibbon study` calls through firmware/service's mailbox. BACK_END is the row's. */
#include "gibbon_hash.h"
#include "service.h"

enum { SOFTWARE, UNIT, ENGINE };

static gibbon_status use_back_end(gibbon_device *device) {
  static union {
    gibbon_unit_state unit;
    gibbon_software_state software;
  } state;
  if (BACK_END == SOFTWARE) return gibbon_init_software(device, &service_platform, &state.software);
  if (BACK_END == UNIT) return gibbon_init_unit(device, &service_platform, &state.unit);
  return gibbon_init(device, &service_platform);
}

/* The bare XOF, without the public calls' checks and wipes, which would swamp a short input. */
static gibbon_hash hash;

/* `domain` is TurboSHAKE's D, or 0 for the usual suffix. */
static gibbon_status xof_begin(gibbon_device *device, uint8_t domain) {
  (void)device;
  gibbon_hash_begin(&hash, XOF_FUNCTION);
  if (domain) hash.suffix = domain;
  return GIBBON_OK;
}

static gibbon_status xof_absorb(gibbon_device *device, const uint8_t *data, size_t len) {
  return gibbon_hash_absorb(device, &hash, data, len);
}

static gibbon_status xof_squeeze(gibbon_device *device, uint8_t *out, size_t len) {
  return gibbon_hash_squeeze(device, &hash, out, len);
}

static gibbon_status xof(gibbon_device *device, const uint8_t *data, size_t len, uint8_t *out, size_t out_len) {
  TRY(xof_begin(device, 0));
  TRY(xof_absorb(device, data, len));
  return xof_squeeze(device, out, out_len);
}

const service_offer service_offers[] = {
    OFFER(use_back_end),
    OFFER(gibbon_signature_bytes),
    OFFER(gibbon_keygen_from_seed),
    OFFER(gibbon_sign),
    OFFER(gibbon_verify),
    OFFER(xof_begin),
    OFFER(xof_absorb),
    OFFER(xof_squeeze),
    OFFER(xof),
    {0},
};
