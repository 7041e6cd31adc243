#define _DEFAULT_SOURCE

#include "gibbon_host.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>

typedef struct {
  gibbon_device device;
  gibbon_software_state state;
} host;

static bool draw_random(void *user, uint8_t *out, size_t len) {
  (void)user;
  return getentropy(out, len) == 0;
}

gibbon_device *gibbon_host_open(void) {
  static const gibbon_platform platform = {.random = draw_random};
  host *opened = malloc(sizeof *opened);
  if (opened && gibbon_init_software(&opened->device, &platform, &opened->state) == GIBBON_OK) return &opened->device;
  free(opened);
  return NULL;
}

void gibbon_host_close(gibbon_device *device) {
  explicit_bzero(device, sizeof(host));
  free(device);
}
