/* Runs libgibbon calls for a host that can reach the RAM, and times each.
 *
 * While the CPU sleeps, the host fills in the mailbox and wakes it. The CPU makes the call, leaves the result and
 * sleeps again. src/gibbon/targets/soc.py is the other end.
 */
#include "gibbon.h"
#include "soc.h"

typedef struct {
  /* From the CPU. */
  gibbon_device *device;
  uint32_t result;
  uint64_t cycles;

  /* From the host. Pointers among the arguments lead into the RAM that follows the mailbox. */
  char function[32];
  uint32_t arguments[12];
  uint32_t entropy_left;
  uint8_t entropy[3 * GIBBON_MAX_N];
} mailbox;

#define MAILBOX ((mailbox *)SOC_RAM_BASE)

enum { EXIT_NO_SUCH_FUNCTION = 1 };

static union {
  gibbon_unit_state unit;
  gibbon_software_state software;
} state;

/* The SoC has no random source of its own. */
static bool take_entropy(void *user, uint8_t *out, size_t len) {
  (void)user;
  if (len > MAILBOX->entropy_left) return false;
  MAILBOX->entropy_left -= len;
  memcpy(out, MAILBOX->entropy + MAILBOX->entropy_left, len);
  return true;
}

static const gibbon_platform platform = {.base = SOC_GIBBON_BASE, .random = take_entropy};

static gibbon_status use_engine(gibbon_device *device) { return gibbon_init(device, &platform); }
static gibbon_status use_unit(gibbon_device *device) { return gibbon_init_unit(device, &platform, &state.unit); }
static gibbon_status use_software(gibbon_device *device) {
  return gibbon_init_software(device, &platform, &state.software);
}

/* Every argument and result fills one register or stack word, and the RISC-V calling convention lets a function
 * ignore extra arguments, so one type of call serves them all. */
typedef void any_function(void);
typedef uint32_t word_function(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,
                               uint32_t, uint32_t, uint32_t);

#define OFFER(function) {#function, sizeof #function, (any_function *)function}

static const struct {
  const char *name;
  size_t name_bytes;
  any_function *function;
} offers[] = {
    OFFER(use_engine),
    OFFER(use_unit),
    OFFER(use_software),
    OFFER(gibbon_signature_bytes),
    OFFER(gibbon_digest_bytes),
    OFFER(gibbon_abort),
    OFFER(gibbon_zeroize),
    OFFER(gibbon_keygen),
    OFFER(gibbon_keygen_from_seed),
    OFFER(gibbon_sign),
    OFFER(gibbon_verify),
    OFFER(gibbon_load_key),
    OFFER(gibbon_load_key_shares),
    OFFER(gibbon_sideload),
    OFFER(gibbon_seal),
    OFFER(gibbon_loaded_key),
    OFFER(gibbon_sign_loaded),
    OFFER(gibbon_sign_start),
    OFFER(gibbon_message),
    OFFER(gibbon_sign_second_pass),
    OFFER(gibbon_sign_read),
    OFFER(gibbon_sign_finish),
    OFFER(gibbon_verify_start),
    OFFER(gibbon_verify_write),
    OFFER(gibbon_verify_finish),
    OFFER(gibbon_hash_start),
    OFFER(gibbon_hash_set_domain),
    OFFER(gibbon_hash_update),
    OFFER(gibbon_hash_read),
    OFFER(gibbon_digest_start),
    OFFER(gibbon_digest_finish),
    OFFER(gibbon_sign_digest),
    OFFER(gibbon_verify_digest_start),
    OFFER(gibbon_verify_digest_finish),
};

static word_function *find(const char *name) {
  for (size_t i = 0; i < sizeof offers / sizeof *offers; i++) {
    if (memcmp(name, offers[i].name, offers[i].name_bytes) == 0) return (word_function *)offers[i].function;
  }
  soc_exit(EXIT_NO_SUCH_FUNCTION);
}

int main(void) {
  static gibbon_device device;
  MAILBOX->device = &device;
  for (;;) {
    soc_sleep();
    word_function *function = find(MAILBOX->function);
    const uint32_t *a = MAILBOX->arguments;
    uint64_t start = soc_cycles();
    uint32_t result = function(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11]);
    MAILBOX->cycles = soc_cycles() - start;
    MAILBOX->result = result;
  }
}
