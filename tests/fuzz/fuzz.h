/* What the libFuzzer targets share. */
#ifndef FUZZ_H
#define FUZZ_H

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "gibbon.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len);

typedef struct {
  const uint8_t *data;
  size_t len;
} input;

/* Zero once the input is used up. */
static inline uint8_t take_byte(input *in) { return in->len ? (in->len--, *in->data++) : 0; }

/* The fuzzer would soon find sets that take hours. */
static inline bool is_quick(const gibbon_params *p) { return p->h <= 2 && p->d <= 2 && p->a <= 2 && p->k <= 4; }

static inline gibbon_status open_software(gibbon_device *device) {
  static const gibbon_platform platform = {0};
  static gibbon_software_state state;
  return gibbon_init_software(device, &platform, &state);
}

#endif
