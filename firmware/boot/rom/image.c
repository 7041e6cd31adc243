#include "image.h"

enum { MAGIC_AT = 0, VERSION_AT = 8, ADDRESS_AT = 12, LENGTH_AT = 16, PARAMS_AT = 20 };
enum { VERSION = 1 };

static const uint8_t magic[] = {'G', 'I', 'B', 'B', 'O', 'N', 'F', 'W'};
/* Flash has no length, and a signature may end in bytes that look erased. This shows that all of it was written. */
static const uint8_t end_mark[] = {'G', 'E', 'N', 'D'};

static uint32_t little_endian(const uint8_t *bytes) {
  return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static bool holds(const uint8_t *field, const uint8_t *expected, size_t len) {
  while (len && *field++ == *expected++) len--;
  return len == 0;
}

boot_outcome boot_parse_image(const uint8_t *data, size_t len, const boot_policy *policy, boot_image *image) {
  *image = (boot_image){0};
  if (len < BOOT_HEADER_BYTES) return BOOT_CUT_SHORT;
  /* Volatile, or the compiler could take a field from the flash again, where it may have changed. */
  for (size_t i = 0; i < BOOT_HEADER_BYTES; i++) image->header[i] = ((const volatile uint8_t *)data)[i];
  const uint8_t *header = image->header;

  if (!holds(header + MAGIC_AT, magic, sizeof magic)) return BOOT_MAGIC;
  if (little_endian(header + VERSION_AT) != VERSION) return BOOT_VERSION;
  const gibbon_params *p = &policy->params;
  const uint8_t params[] = {p->family, p->n, p->h, p->d, p->a, p->k, p->lg_w, 0};
  if (!holds(header + PARAMS_AT, params, sizeof params)) return BOOT_SET;

  /* Only differences are compared, because a sum could wrap. An address below the memory gives a huge offset. */
  uint32_t address = little_endian(header + ADDRESS_AT), payload_len = little_endian(header + LENGTH_AT);
  uint32_t offset = address - policy->memory_start;
  if (address % 4 != 0 || offset >= policy->memory_bytes) return BOOT_ADDRESS;
  if (payload_len == 0 || payload_len % 4 != 0 || payload_len > policy->memory_bytes - offset) return BOOT_LENGTH;

  size_t left = len - BOOT_HEADER_BYTES, signature_len = gibbon_signature_bytes(p);
  if (payload_len > left || signature_len + sizeof end_mark > left - payload_len) return BOOT_CUT_SHORT;
  const uint8_t *payload = data + BOOT_HEADER_BYTES, *signature = payload + payload_len;
  if (!holds(signature + signature_len, end_mark, sizeof end_mark)) return BOOT_CUT_SHORT;

  image->address = address;
  image->payload = payload;
  image->payload_len = payload_len;
  image->signature = signature;
  image->signature_len = signature_len;
  return BOOT_OK;
}
