/* All of libgibbon that the Python package calls, on any back end. */
#include "service.h"

static union {
  gibbon_unit_state unit;
  gibbon_software_state software;
} state;

static gibbon_status use_engine(gibbon_device *device) { return gibbon_init(device, &service_platform); }
static gibbon_status use_unit(gibbon_device *device) {
  return gibbon_init_unit(device, &service_platform, &state.unit);
}
static gibbon_status use_software(gibbon_device *device) {
  return gibbon_init_software(device, &service_platform, &state.software);
}

const service_offer service_offers[] = {
    OFFER(use_engine),
    OFFER(use_unit),
    OFFER(use_software),
    OFFER(gibbon_signature_bytes),
    OFFER(gibbon_digest_bytes),
    OFFER(gibbon_abort),
    OFFER(gibbon_zeroize),
    OFFER(gibbon_keygen),
    OFFER(gibbon_keygen_from_seed),
    OFFER(gibbon_sign),
    OFFER(gibbon_verify),
    OFFER(gibbon_load_key),
    OFFER(gibbon_load_key_shares),
    OFFER(gibbon_sideload),
    OFFER(gibbon_seal),
    OFFER(gibbon_loaded_key),
    OFFER(gibbon_sign_loaded),
    OFFER(gibbon_sign_start),
    OFFER(gibbon_message),
    OFFER(gibbon_sign_second_pass),
    OFFER(gibbon_sign_read),
    OFFER(gibbon_sign_finish),
    OFFER(gibbon_verify_start),
    OFFER(gibbon_verify_write),
    OFFER(gibbon_verify_finish),
    OFFER(gibbon_hash_start),
    OFFER(gibbon_hash_set_domain),
    OFFER(gibbon_hash_update),
    OFFER(gibbon_hash_read),
    OFFER(gibbon_digest_start),
    OFFER(gibbon_digest_finish),
    OFFER(gibbon_sign_digest),
    OFFER(gibbon_verify_digest_start),
    OFFER(gibbon_verify_digest_finish),
    {0},
};
