/* Adds one request to the host link: a window of `gibbon tvla`, between the edges of the CW305's trigger pin. */
#include "../leakage/trigger.h"
#include "gibbon_device.h"
#include "link.h"
#include "soc.h"
#include "window.h"

enum { CAPTURE = 0x80, SEED_BYTES = 36, LONGEST_JOB_CYCLES = 2000 };

/* The pins of GPIO_OUT that soc_cw305.sv seeds its generator from. */
enum { SEED_STROBE = 2, SEED_HALF_SHIFT = 16 };

static window_request request;

static void seed_generator(const uint8_t *seed) {
  for (size_t at = 0; at < SEED_BYTES; at += 2) {
    gpio_write((seed[at] | (uint32_t)seed[at + 1] << 8) << SEED_HALF_SHIFT | (at % 4 ? SEED_STROBE : 0));
  }
  gpio_write(0);
}

void trace_begins(gibbon_device *device) {
  if (request.with_key_load) window_begins(device);
}

void window_begins(gibbon_device *device) {
  (void)device;
  gpio_write(TRIGGER_PIN);
}

static gibbon_status capture(void) {
  static const gibbon_platform platform = {.base = SOC_GIBBON_BASE};
  static gibbon_device signer, hasher;
  static gibbon_unit_state state;
  const bool has_unit = SOC_REGISTER(SOC_GIBBON_BASE + REG_CAPABILITIES) & CAPABILITIES_HASH_UNIT_MASK;
  if (!has_unit && request.window == WINDOW_FORS_LEAF) return GIBBON_ERROR_UNSUPPORTED;
  if (!gibbon_seed_bytes(&request.params)) return GIBBON_ERROR_PARAMS;
  TRY(link_open_device(&signer));
  if (has_unit) TRY(gibbon_init_unit(&hasher, &platform, &state));

  gibbon_status status = run_window(&signer, has_unit ? &hasher : NULL, &request);
  for (uint64_t end = soc_cycles() + LONGEST_JOB_CYCLES; soc_cycles() < end;) continue;
  gpio_write(0);
  TRY(gibbon_zeroize(&signer));
  return status;
}

/* The fields are a window_request and the generator's seed. A seed of zeros turns the masks off. */
uint32_t link_serve_other(uint8_t operation, const link_field *fields, size_t count) {
  if (operation != CAPTURE || count != 2 || fields[0].len != sizeof request || fields[1].len != SEED_BYTES) {
    return LINK_MALFORMED;
  }
  memcpy(&request, fields[0].data, sizeof request);
  seed_generator(fields[1].data);
  return capture();
}
