/* Runs libgibbon calls for a host that can reach the RAM, and times each.
 *
 * While the CPU sleeps, the host fills in the mailbox and wakes it. The CPU makes the call, leaves the result and
 * sleeps again. src/gibbon/targets/soc.py is the other end.
 */
#include "service.h"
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

/* The SoC has no random source of its own. */
static bool take_entropy(void *user, uint8_t *out, size_t len) {
  (void)user;
  if (len > MAILBOX->entropy_left) return false;
  MAILBOX->entropy_left -= len;
  memcpy(out, MAILBOX->entropy + MAILBOX->entropy_left, len);
  return true;
}

const gibbon_platform service_platform = {.base = SOC_GIBBON_BASE, .random = take_entropy};

/* Every argument and result fills one register or stack word, and the RISC-V calling convention lets a function
 * ignore extra arguments, so one type of call serves them all. */
typedef uint32_t word_function(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t, uint32_t,
                               uint32_t, uint32_t, uint32_t);

static word_function *find(const char *name) {
  for (const service_offer *offer = service_offers; offer->name; offer++) {
    if (memcmp(name, offer->name, offer->name_bytes) == 0) return (word_function *)offer->function;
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
