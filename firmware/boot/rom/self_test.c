#include "self_test.h"

typedef struct {
  gibbon_params params;
  const uint8_t *public_key;
  const uint8_t *signature;
} known_answer;

#include "known_answers.inc"

static gibbon_status verify(gibbon_device *device, const known_answer *answer, size_t message_len) {
  const gibbon_params *params = &answer->params;
  return gibbon_verify(device, params, answer->public_key, gibbon_public_key_bytes(params), NULL, known_message,
                       message_len, answer->signature, gibbon_signature_bytes(params));
}

boot_outcome boot_self_test(gibbon_device *device, const gibbon_params *params) {
  const known_answer *answer = params->family == GIBBON_SHAKE ? &shake_16 : params->n == 16 ? &sha2_16 : &sha2_24;
  if (verify(device, answer, sizeof known_message) != GIBBON_OK) return BOOT_SELF_TEST;
  /* The rejection comes last, so that no success is left behind. */
  if (verify(device, answer, sizeof known_message - 1) != GIBBON_ERROR_SIGNATURE) return BOOT_SELF_TEST;
  return BOOT_OK;
}
