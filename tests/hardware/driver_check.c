/* Runs libgibbon under ASan and UBSan against the simulator given as the argument. Each buffer ends where its
 * allocation does and starts at an odd address, so one byte too many or a misaligned word stops the program. */
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gibbon.h"
#include "gibbon_hardware.h"

#define CHECK(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))

static uint32_t (*sim_read)(void *, uint32_t);
static void (*sim_write)(void *, uint32_t, uint32_t);
static void (*sim_sideload)(void *, uint32_t, const uint8_t *);

/* From this many accesses on, the hardware reads as the stuck value and ignores writes. */
static long working_accesses = -1;
static uint32_t stuck_value;

static bool works(void) { return working_accesses < 0 || (working_accesses > 0 && working_accesses--); }

uint32_t gibbon_io_read(uintptr_t base, uint32_t offset) {
  return works() ? sim_read((void *)base, offset) : stuck_value;
}

void gibbon_io_write(uintptr_t base, uint32_t offset, uint32_t value) {
  if (works()) sim_write((void *)base, offset, value);
}

static uint8_t *odd_buffer(size_t len, const uint8_t *contents) {
  uint8_t *buffer = (uint8_t *)malloc(len + 1) + 1;
  return contents ? memcpy(buffer, contents, len) : memset(buffer, 0xff, len);
}

static void release(uint8_t *buffer) { free(buffer - 1); }

static bool all_zero(const uint8_t *bytes, size_t len) { return !bytes[0] && !memcmp(bytes, bytes + 1, len - 1); }

typedef gibbon_status init_function(gibbon_device *, const gibbon_platform *);

static gibbon_status init_unit(gibbon_device *device, const gibbon_platform *platform) {
  static gibbon_unit_state state;
  return gibbon_init_unit(device, platform, &state);
}

static gibbon_status init_software(gibbon_device *device, const gibbon_platform *platform) {
  static gibbon_software_state state;
  return gibbon_init_software(device, platform, &state);
}

static void check_set(gibbon_device *device, init_function *init, const gibbon_params *p) {
  _Alignas(8) static uint8_t ones[96], aligned_key[128], aligned_public[64], aligned_signature[16384];
  const size_t n = p->n, size = gibbon_signature_bytes(p);
  const gibbon_options options = {.mode = GIBBON_PREHASH_SHA2_512, .deterministic = true};
  memset(ones, 0xff, sizeof ones);
  CHECK(gibbon_keygen_from_seed(device, p, ones, 3 * n, aligned_key, 4 * n, aligned_public, 2 * n) == GIBBON_OK);
  CHECK(gibbon_sign(device, p, aligned_key, 4 * n, &options, ones, 64, aligned_signature, size) == GIBBON_OK);

  uint8_t *seed = odd_buffer(3 * n, NULL), *key = odd_buffer(4 * n, NULL), *public_key = odd_buffer(2 * n, NULL);
  uint8_t *digest = odd_buffer(64, NULL), *signature = odd_buffer(size, NULL);
  CHECK(gibbon_keygen_from_seed(device, p, seed, 3 * n, key, 4 * n, public_key, 2 * n) == GIBBON_OK);
  CHECK(gibbon_sign(device, p, key, 4 * n, &options, digest, 64, signature, size) == GIBBON_OK);
  CHECK(!memcmp(key, aligned_key, 4 * n) && !memcmp(signature, aligned_signature, size));
  CHECK(gibbon_verify(device, p, public_key, 2 * n, &options, digest, 64, signature, size) == GIBBON_OK);

  const size_t wrong_sizes[] = {0, 1, n, size - 1, size + 1};
  for (size_t i = 0; i < sizeof wrong_sizes / sizeof *wrong_sizes; i++) {
    uint8_t *wrong = odd_buffer(wrong_sizes[i], aligned_signature);
    CHECK(gibbon_verify(device, p, public_key, 2 * n, &options, digest, 64, wrong, wrong_sizes[i]) ==
          GIBBON_ERROR_SIGNATURE);
    release(wrong);
  }
  CHECK(gibbon_verify(device, p, public_key, 2 * n, NULL, NULL, 0, NULL, 0) == GIBBON_ERROR_SIGNATURE);
  CHECK(gibbon_verify(NULL, p, public_key, 2 * n, NULL, NULL, 0, signature, size) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_verify(device, NULL, public_key, 2 * n, NULL, NULL, 0, signature, size) == GIBBON_ERROR_PARAMS);
  CHECK(gibbon_verify(device, p, public_key, 2 * n, NULL, NULL, 1, signature, size) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_sign(device, p, key, 4 * n, &options, digest, 64, NULL, size) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_keygen(device, p, key, 4 * n, public_key, 2 * n) == GIBBON_ERROR_RANDOM);

  uint8_t *h_msg = odd_buffer(gibbon_digest_bytes(p), NULL);
  CHECK(gibbon_sign_digest(device, p, aligned_key, 4 * n, ones, n, h_msg, gibbon_digest_bytes(p), signature, size) ==
        GIBBON_OK);
  CHECK(gibbon_verify_digest_start(device, p, aligned_public, 2 * n, h_msg, gibbon_digest_bytes(p), signature, size) ==
        GIBBON_PENDING);
  CHECK(gibbon_verify_digest_finish(device, h_msg, gibbon_digest_bytes(p)) == GIBBON_OK);
  gibbon_hash hash;
  CHECK(gibbon_digest_start(device, &hash, p, aligned_public, 2 * n, NULL, ones, n) == GIBBON_OK);
  CHECK(gibbon_digest_finish(device, &hash, h_msg, gibbon_digest_bytes(p)) == GIBBON_OK);
  release(h_msg);

  /* Hardware that hangs, or drops off the bus, in the middle of an operation. */
  const uint32_t stuck_values[] = {STATUS_BUSY_MASK, 0, UINT32_MAX};
  for (size_t i = 0; init != init_software && i < sizeof stuck_values / sizeof *stuck_values; i++) {
    gibbon_status status;
    stuck_value = stuck_values[i];
    working_accesses = 3000;
    status = gibbon_sign(device, p, aligned_key, 4 * n, &options, digest, 64, signature, size);
    CHECK(status != GIBBON_OK && all_zero(signature, size));
    CHECK(stuck_value != STATUS_BUSY_MASK || status == GIBBON_ERROR_TIMEOUT);
    CHECK(init(device, &device->platform) == GIBBON_ERROR_HARDWARE);
    working_accesses = -1;
    CHECK(init(device, &device->platform) == GIBBON_OK);

    working_accesses = 300;
    CHECK(gibbon_verify(device, p, aligned_public, 2 * n, &options, digest, 64, aligned_signature, size) != GIBBON_OK);
    working_accesses = -1;
    CHECK(gibbon_abort(device) == GIBBON_OK);
  }

  release(seed), release(key), release(public_key), release(digest), release(signature);
}

static void check_sealed(gibbon_device *device, const gibbon_params *p) {
  static uint8_t words[512];
  const size_t n = p->n, size = gibbon_signature_bytes(p);
  uint8_t *public_key = odd_buffer(2 * n, NULL), *signature = odd_buffer(size, NULL);
  sim_sideload((void *)device->platform.base, params_word(p), memset(words, 0xff, sizeof words));
  CHECK(gibbon_sideload(device, p, public_key, 2 * n - 1) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_sideload(device, p, NULL, 2 * n) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_sideload(device, NULL, public_key, 2 * n) == GIBBON_ERROR_PARAMS);
  CHECK(gibbon_sideload(device, p, public_key, 2 * n) == GIBBON_OK);
  CHECK(gibbon_sign_loaded(device, NULL, NULL, 0, NULL, size) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_sign_loaded(device, NULL, NULL, 0, signature, size) == GIBBON_OK);
  CHECK(gibbon_verify(device, p, public_key, 2 * n, NULL, NULL, 0, signature, size) == GIBBON_OK);
  CHECK(gibbon_loaded_key(device, NULL, NULL) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_seal(NULL) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_sign_loaded(NULL, NULL, NULL, 0, signature, size) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_keccak_permute_shares(device, NULL, 24) == GIBBON_ERROR_ARGUMENT);
  CHECK(gibbon_zeroize(device) == GIBBON_OK);
  CHECK(gibbon_keygen_from_seed(device, p, NULL, 0, signature, 4 * n, public_key, 2 * n) == GIBBON_ERROR_ARGUMENT);
  release(public_key), release(signature);
}

int main(int argc, char **argv) {
  void *simulator = argc == 2 ? dlopen(argv[1], RTLD_NOW) : NULL;
  CHECK(simulator);
  void *(*sim_open)(bool) = dlsym(simulator, "gibbon_sim_open");
  sim_read = dlsym(simulator, "gibbon_sim_read");
  sim_write = dlsym(simulator, "gibbon_sim_write");
  sim_sideload = dlsym(simulator, "gibbon_sim_sideload");

  static gibbon_device device;
  const gibbon_platform platform = {.base = (uintptr_t)sim_open(false)};

  /* The last one's MGF1 output ends inside its second block. */
  const gibbon_params sets[] = {
      {GIBBON_SHAKE, 24, 2, 2, 2, 3, 4}, {GIBBON_SHA2, 24, 2, 2, 2, 3, 2}, {GIBBON_SHA2, 16, 1, 1, 8, 35, 2}};
  init_function *const inits[] = {gibbon_init, init_unit, init_software};
  for (size_t i = 0; i < 3; i++) {
    CHECK(inits[i](&device, &platform) == GIBBON_OK);
    for (size_t j = 0; j < sizeof sets / sizeof *sets; j++) check_set(&device, inits[i], &sets[j]);
  }
  CHECK(gibbon_init(&device, &platform) == GIBBON_OK);
  check_sealed(&device, &sets[0]);
  puts("all checks passed");
}
