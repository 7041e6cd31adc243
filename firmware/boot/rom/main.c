/* The boot ROM: tests itself, loads the image in the flash, verifies what it loaded, and only then runs it. */
#include "back_end.h"
#include "image.h"
#include "self_test.h"
#include "soc.h"

/* The last bytes of the ROM, so that one build serves every key. */
typedef struct {
  gibbon_params params;
  uint8_t zero;
  uint8_t public_key[2 * GIBBON_MAX_N];
} key_slot;

#define KEY ((const key_slot *)(SOC_ROM_BASE + SOC_ROM_BYTES - sizeof(key_slot)))

#define TRY(call)                           \
  do {                                      \
    gibbon_status status = (call);          \
    if (status != GIBBON_OK) return status; \
  } while (0)

static const char *const refusals[] = {
#define BOOT_REFUSAL(id, code, meaning) [code] = meaning,
#include "outcomes.def"
#undef BOOT_REFUSAL
};

/* The library sees only copies, because flash can change between two reads. The signature passes through in pieces,
 * so that it takes no room from the payload. */
static gibbon_status verify(gibbon_device *device, const boot_image *image, const uint8_t *loaded) {
  _Alignas(uint32_t) uint8_t piece[512];
  size_t n = KEY->params.n;
  memcpy(piece, image->signature, n);
  TRY(gibbon_verify_start(device, &KEY->params, KEY->public_key, 2 * n, NULL, piece, n));
  TRY(gibbon_message(device, image->header, sizeof image->header));
  TRY(gibbon_message(device, loaded, image->payload_len));
  for (size_t done = n, len; done < image->signature_len; done += len) {
    len = image->signature_len - done < sizeof piece ? image->signature_len - done : sizeof piece;
    memcpy(piece, image->signature + done, len);
    TRY(gibbon_verify_write(device, piece, len));
  }
  TRY(gibbon_verify_finish(device, piece, n));
  return memcmp(piece, KEY->public_key + n, n) == 0 ? GIBBON_OK : GIBBON_ERROR_SIGNATURE;
}

static boot_outcome load(boot_image *image) {
  gibbon_device device;
  if (boot_open_device(&device, &(gibbon_platform){.base = SOC_GIBBON_BASE}) != GIBBON_OK) return BOOT_DEVICE;
  if (!gibbon_signature_bytes(&KEY->params)) return BOOT_KEY;
  boot_outcome outcome = boot_self_test(&device, &KEY->params);
  if (outcome != BOOT_OK) return outcome;

  const boot_policy policy = {KEY->params, SOC_RAM_BASE, SOC_LOAD_BYTES};
  outcome = boot_parse_image((const uint8_t *)SOC_FLASH_BASE, SOC_FLASH_BYTES, &policy, image);
  if (outcome != BOOT_OK) return outcome;

  uint8_t *loaded = (uint8_t *)(uintptr_t)image->address;
  memcpy(loaded, image->payload, image->payload_len);
  gibbon_status verdict = verify(&device, image, loaded);
  if (verdict == GIBBON_OK) return BOOT_OK;
  /* Zeros are illegal instructions, so a stray jump finds nothing to run. */
  memset(loaded, 0, image->payload_len);
  return verdict == GIBBON_ERROR_SIGNATURE ? BOOT_SIGNATURE : BOOT_DEVICE;
}

int main(void) {
  boot_image image;
  boot_outcome outcome = load(&image);
  if (outcome == BOOT_OK) {
    uint32_t cycles = (uint32_t)soc_cycles();
    uart_print("ROM: verified in ");
    uart_print_decimal(cycles);
    uart_print(" cycles\n");
    uart_flush();
    soc_jump(image.address);
  }
  uart_print("ROM: refused: ");
  uart_print(refusals[outcome]);
  uart_print("\n");
  return (int)outcome;
}
