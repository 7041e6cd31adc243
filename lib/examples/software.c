/* Makes a key, signs and verifies on a PC, with no accelerator. On a chip, only the platform and the init call
 * differ. */
#include <stdio.h>
#include <sys/random.h>

#include "gibbon.h"

static bool draw_random(void *user, uint8_t *out, size_t len) {
  (void)user;
  return getentropy(out, len) == 0;
}

int main(void) {
  static gibbon_software_state state;
  static uint8_t private_key[64], public_key[32], signature[17088];
  static const uint8_t message[] = "firmware";
  const gibbon_params *set = &gibbon_slh_dsa_shake_128f;
  const gibbon_platform platform = {.random = draw_random};
  gibbon_device device;

  gibbon_status status = gibbon_init_software(&device, &platform, &state);
  if (status == GIBBON_OK) {
    status = gibbon_keygen(&device, set, private_key, sizeof private_key, public_key, sizeof public_key);
  }
  if (status == GIBBON_OK) {
    status = gibbon_sign(&device, set, private_key, sizeof private_key, NULL, message, sizeof message, signature,
                         sizeof signature);
  }
  if (status == GIBBON_OK) {
    status = gibbon_verify(&device, set, public_key, sizeof public_key, NULL, message, sizeof message, signature,
                           sizeof signature);
  }
  puts(status == GIBBON_OK ? "valid" : "failed");
  return status != GIBBON_OK;
}
