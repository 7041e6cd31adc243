/* Prints the most stack that libgibbon uses on the engine back end, and then on the unit back end. It has no
 * recursion and no arrays sized at run time, so one small set for each hash function takes every path. */
#include "gibbon.h"
#include "soc.h"

#define PAINT 0x5ac3e1d7u
#define PAINTED_WORDS 1500

static gibbon_device device;
static gibbon_unit_state unit;
static uint8_t private_key[128], public_key[64], signature[9000];

static bool draw(void *user, uint8_t *out, size_t len) {
  (void)user;
  while (len--) out[len] = (uint8_t)len;
  return true;
}

static bool use(const gibbon_params *set) {
  static const gibbon_options options = {.mode = GIBBON_PREHASH_SHA2_256};
  const size_t n = set->n, size = gibbon_signature_bytes(set);
  return gibbon_keygen(&device, set, private_key, 4 * n, public_key, 2 * n) == GIBBON_OK &&
         gibbon_sign(&device, set, private_key, 4 * n, &options, public_key, 32, signature, size) == GIBBON_OK &&
         gibbon_verify(&device, set, public_key, 2 * n, &options, public_key, 32, signature, size) == GIBBON_OK;
}

static bool print_stack(void) {
  static const gibbon_params sets[] = {
      {GIBBON_SHAKE, 32, 2, 2, 2, 2, 4}, {GIBBON_SHA2, 16, 2, 2, 2, 2, 4}, {GIBBON_SHA2, 32, 2, 2, 2, 2, 4}};
  volatile uint32_t *top;
  __asm__ volatile("mv %0, sp" : "=r"(top));
  for (size_t i = 1; i <= PAINTED_WORDS; i++) *(top - i) = PAINT;
  for (size_t i = 0; i < sizeof sets / sizeof *sets; i++) {
    if (!use(&sets[i])) return false;
  }
  uint32_t words = PAINTED_WORDS;
  while (*(top - words) == PAINT) words--;
  uart_print_decimal(4 * words);
  uart_put('\n');
  return true;
}

int main(void) {
  static const gibbon_platform platform = {.base = SOC_GIBBON_BASE, .random = draw};
  return !(gibbon_init(&device, &platform) == GIBBON_OK && print_stack() &&
           gibbon_init_unit(&device, &platform, &unit) == GIBBON_OK && print_stack());
}
