/* Whatever the boot ROM's parser accepts lies within the image, and loads within the memory. */
#include "image.h"

#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
  static const boot_policy policy = {{GIBBON_SHAKE, 16, 1, 1, 1, 1, 4}, 0xffffff00, 0x100};
  boot_image image;
  if (boot_parse_image(data, len, &policy, &image) != BOOT_OK) {
    assert(!image.payload && !image.payload_len && !image.signature && !image.signature_len);
    return 0;
  }
  assert(image.payload == data + BOOT_HEADER_BYTES && image.signature == image.payload + image.payload_len);
  assert(image.signature_len == 624 && BOOT_HEADER_BYTES + (uint64_t)image.payload_len + 624 + 4 <= len);
  assert(image.payload_len && image.address >= policy.memory_start);
  assert((uint64_t)image.address + image.payload_len <= (uint64_t)policy.memory_start + policy.memory_bytes);
  return 0;
}
