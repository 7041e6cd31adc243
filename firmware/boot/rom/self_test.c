#include "self_test.h"

#include "known_answer.h"

static gibbon_status verify(gibbon_device *device, const known_answer *answer, size_t message_len) {
  const gibbon_params *params = &answer->params;
  return gibbon_verify(device, params, answer->public_key, gibbon_public_key_bytes(params), NULL, answer->message,
                       message_len, answer->signature, gibbon_signature_bytes(params));
}

boot_outcome boot_self_test(gibbon_device *device, const gibbon_params *params) {
  const known_answer *answer = boot_known_answer(params);
  if (verify(device, answer, answer->message_len) != GIBBON_OK) return BOOT_SELF_TEST;
  /* The rejection comes last, so that no success is left behind. */
  if (verify(device, answer, answer->message_len - 1) != GIBBON_ERROR_SIGNATURE) return BOOT_SELF_TEST;
  return BOOT_OK;
}
