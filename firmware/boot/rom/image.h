/* The boot image's format, as docs/secure-boot.md defines it. Nothing here touches hardware. */
#ifndef BOOT_IMAGE_H
#define BOOT_IMAGE_H

#include "gibbon.h"
#include "outcome.h"

#define BOOT_HEADER_BYTES 28

/* What the ROM knows without trusting the image. */
typedef struct {
  gibbon_params params;  /* Of its key, and in range. */
  uint32_t memory_start; /* Where a payload may lie. */
  uint32_t memory_bytes;
} boot_policy;

typedef struct {
  uint8_t header[BOOT_HEADER_BYTES]; /* The copy that was parsed, and so the one to verify. */
  uint32_t address;                  /* Where the payload is loaded, and entered. */
  const uint8_t *payload;
  size_t payload_len;
  const uint8_t *signature;
  size_t signature_len;
} boot_image;

/* Finds the parts of the image that `data` starts with, reading no byte twice. After BOOT_OK they lie within `data`,
 * and the payload fits the policy's memory; otherwise they are empty. Nothing is authentic yet. */
GIBBON_MUST_CHECK boot_outcome boot_parse_image(const uint8_t *data, size_t len, const boot_policy *policy,
                                                boot_image *image);

#endif
