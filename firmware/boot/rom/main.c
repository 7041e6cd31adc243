/* The boot ROM: tests itself, loads the image in the flash, verifies what it loaded, and only then runs it.
 *
 * A glitch may skip any one instruction. So every decision about the image is made twice, and the word that lets the
 * CPU fetch from the RAM is computed from all their outcomes. Copies of the flash are static: on the stack, a skipped
 * adjustment would make them return addresses. tests/boot/test_skipped_instructions.py tries it. */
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

/* The key to the RAM appears in no register unless this is CHECKS times BOOT_OK, so a stray jump cannot use it. */
static volatile uint32_t sum_of_outcomes;
enum { CHECKS = 6 };

static uint8_t *loaded(const boot_image *image) { return (uint8_t *)(uintptr_t)image->address; }

/* The library sees only copies, because flash can change between two reads. The signature passes through in pieces,
 * so that it takes no room from the payload. */
static gibbon_status verify(gibbon_device *device, const boot_image *image) {
  static _Alignas(uint32_t) uint8_t piece[512];
  size_t n = KEY->params.n;
  memcpy(piece, image->signature, n);
  TRY(gibbon_verify_start(device, &KEY->params, KEY->public_key, 2 * n, NULL, piece, n));
  TRY(gibbon_message(device, image->header, sizeof image->header));
  TRY(gibbon_message(device, loaded(image), image->payload_len));
  for (size_t done = n, len; done < image->signature_len; done += len) {
    len = image->signature_len - done < sizeof piece ? image->signature_len - done : sizeof piece;
    memcpy(piece, image->signature + done, len);
    TRY(gibbon_verify_write(device, piece, len));
  }
  TRY(gibbon_verify_finish(device, piece, n));
  return memcmp(piece, KEY->public_key + n, n) == 0 ? GIBBON_OK : GIBBON_ERROR_SIGNATURE;
}

/* Never inlined, so that the two calls share no value that one skipped instruction could spoil. */
__attribute__((noinline)) static boot_outcome authenticate(gibbon_device *device, const boot_image *image) {
  gibbon_status verdict = verify(device, image);
  return verdict == GIBBON_OK ? BOOT_OK : verdict == GIBBON_ERROR_SIGNATURE ? BOOT_SIGNATURE : BOOT_DEVICE;
}

__attribute__((noinline)) static boot_outcome parse(boot_image *image) {
  const boot_policy policy = {KEY->params, SOC_RAM_BASE, SOC_LOAD_BYTES};
  return boot_parse_image((const uint8_t *)SOC_FLASH_BASE, SOC_FLASH_BYTES, &policy, image);
}

static boot_outcome record(boot_outcome outcome) {
  sum_of_outcomes += outcome;
  return outcome;
}

static boot_outcome load(boot_image *image) {
  gibbon_device device;
  if (boot_open_device(&device, &(gibbon_platform){.base = SOC_GIBBON_BASE}) != GIBBON_OK) return BOOT_DEVICE;
  if (!gibbon_signature_bytes(&KEY->params)) return BOOT_KEY;

  /* The header says where the copy goes, so both readings come before it. */
  static boot_image again;
  boot_outcome outcome = record(boot_self_test(&device, &KEY->params));
  if (outcome == BOOT_OK) outcome = record(parse(image));
  if (outcome == BOOT_OK) outcome = record(parse(&again));
  if (outcome == BOOT_OK) outcome = record(memcmp(image, &again, sizeof again) == 0 ? BOOT_OK : BOOT_UNSTEADY);
  if (outcome != BOOT_OK) return outcome;

  /* Checking one verdict twice would not do: a skipped load can hide a changed word of the payload from the hash. */
  memcpy(loaded(image), image->payload, image->payload_len);
  outcome = record(authenticate(&device, image));
  if (outcome == BOOT_OK) outcome = record(authenticate(&device, &again));
  if (outcome != BOOT_OK) memset(loaded(image), 0, image->payload_len);
  return outcome;
}

int main(void) {
  static boot_image image;
  boot_outcome outcome = load(&image);
  if (outcome == BOOT_OK) {
    uint32_t cycles = (uint32_t)soc_cycles();
    uart_print("ROM: verified in ");
    uart_print_decimal(cycles);
    uart_print(" cycles\n");
    uart_flush();
    SOC_REGISTER(SOC_RAM_FETCH) = sum_of_outcomes + (SOC_RAM_FETCH_KEY - CHECKS * (uint32_t)BOOT_OK);
    soc_jump(image.address);
  }
  uart_print("ROM: refused: ");
  uart_print(refusals[outcome]);
  uart_print("\n");
  return (int)outcome;
}
