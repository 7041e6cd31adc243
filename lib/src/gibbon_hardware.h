/* Talking to the hardware: commands, its two streams and plain hashes, with bounded waits. The functions are those
 * of struct gibbon_backend. Private to the library. */
#ifndef GIBBON_HARDWARE_H
#define GIBBON_HARDWARE_H

#include "gibbon_device.h"
#include "gibbon_io.h"

static inline uint32_t read_register(const gibbon_device *device, uint32_t offset) {
  return gibbon_io_read(device->platform.base, offset);
}

static inline void write_register(const gibbon_device *device, uint32_t offset, uint32_t value) {
  gibbon_io_write(device->platform.base, offset, value);
}

/* A set as PARAMS and KEY_PARAMS lay it out. */
static inline uint32_t params_word(const gibbon_params *p) {
  const unsigned keccak_prf = XOF_IS_STANDARD ? p->family / GIBBON_SHA2_KECCAK_PRF : 0;
  return PUT(p->family != GIBBON_XOF, PARAMS_SHA2) | PUT(keccak_prf, PARAMS_KECCAK_PRF) | PUT(p->n / 8, PARAMS_N8) |
         PUT(p->h / p->d, PARAMS_H_PRIME) | PUT(p->d, PARAMS_D) | PUT(p->a, PARAMS_A) | PUT(p->k, PARAMS_K) |
         PUT(p->lg_w, PARAMS_LG_W);
}

/* Checks that the hardware is there, and ends whatever it was doing. */
GIBBON_MUST_CHECK gibbon_status gibbon_hardware_probe(gibbon_device *device);

/* Waits until STATUS has any bit of `mask`, as long as the operation runs. */
GIBBON_MUST_CHECK gibbon_status gibbon_hardware_await(const gibbon_device *device, uint32_t mask);

/* Writes words to DATA_IN, which must have room. */
void gibbon_hardware_push(uintptr_t base, const uint8_t *data, size_t words);

/* Starts an operation, with PARAMS as it stands. */
void gibbon_hardware_command(const gibbon_device *device, uint32_t command);

/* A whole HASH command. `settings` goes to the HASH register. */
GIBBON_MUST_CHECK gibbon_status gibbon_hardware_hash(gibbon_device *device, uint32_t settings, uint8_t *state,
                                                     size_t state_len, const uint8_t *blocks, size_t blocks_len);

gibbon_status gibbon_hardware_sponge(gibbon_device *device, uint8_t state[200], unsigned rounds, size_t rate,
                                     const uint8_t *blocks, size_t count);
gibbon_status gibbon_hardware_sha2(gibbon_device *device, uint64_t state[8], bool wide, const uint8_t *blocks,
                                   size_t count);

#endif
