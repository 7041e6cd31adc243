#include "gibbon_engine.h"

#include "gibbon_bytes.h"
#include "gibbon_io.h"

#define GET(word, field) (((word) & field##_MASK) >> field##_SHIFT)
#define PUT(value, field) ((uint32_t)(value) << field##_SHIFT)

static uint32_t read_register(const gibbon_device *device, uint32_t offset) {
  return gibbon_io_read(device->platform.base, offset);
}

static void write_register(const gibbon_device *device, uint32_t offset, uint32_t value) {
  gibbon_io_write(device->platform.base, offset, value);
}

/* ---- Waiting ---- */

/* More polls than the slowest build can be silent for, at one cycle each. The longest silence is one tree: a WOTS+
 * leaf takes under 2^17 cycles and a FORS leaf under 2^9. Verification is never silent for 2^19. */
static uint64_t patience(const gibbon_device *device) {
  const gibbon_params *p = &device->params;
  uint32_t leaves = 4;
  if (device->phase >= MAKING_KEY && device->phase <= READING_SIGNATURE) {
    leaves += (UINT32_C(1) << (p->h / p->d)) + (UINT32_C(1) << p->a >> 8);
  }
  return (uint64_t)leaves << 17;
}

static gibbon_status outcome(const gibbon_device *device) {
  switch (GET(read_register(device, REG_ERROR), ERROR_FAILURE)) {
    case FAILURE_NONE:
      return GIBBON_OK;
    case FAILURE_RANGE:
      return GIBBON_ERROR_PARAMS;
    case FAILURE_UNSUPPORTED:
      return GIBBON_ERROR_UNSUPPORTED;
    case FAILURE_NO_KEY:
      return GIBBON_ERROR_NO_KEY;
    case FAILURE_KEY_ROOT:
      return GIBBON_ERROR_KEY;
    default:
      return GIBBON_ERROR_HARDWARE;
  }
}

/* After a poll that moved nothing: GIBBON_OK to try again. */
static gibbon_status stalled(const gibbon_device *device, uint32_t status, uint64_t *polls) {
  if (!(status & STATUS_BUSY_MASK)) {
    TRY(outcome(device));
    return GIBBON_ERROR_HARDWARE; /* It stopped with no reason, as after a reset. */
  }
  return ++*polls > patience(device) ? GIBBON_ERROR_TIMEOUT : GIBBON_OK;
}

static gibbon_status wait_until_idle(const gibbon_device *device) {
  for (uint64_t polls = patience(device); polls; polls--) {
    if (!(read_register(device, REG_STATUS) & STATUS_BUSY_MASK)) return GIBBON_OK;
  }
  return GIBBON_ERROR_TIMEOUT;
}

/* ---- Streams ---- */

static uint32_t in_room(uint32_t status) { return status & STATUS_BUSY_MASK ? GET(status, STATUS_IN_ROOM) : 0; }

static size_t push_words(const gibbon_device *device, uint32_t status, const uint8_t *data, size_t words) {
  if (words > in_room(status)) words = in_room(status);
  for (const uint8_t *end = data + 4 * words; data != end; data += 4) {
    write_register(device, REG_DATA_IN,
                   data[0] | (uint32_t)data[1] << 8 | (uint32_t)data[2] << 16 | (uint32_t)data[3] << 24);
  }
  return words;
}

static size_t pop_words(const gibbon_device *device, uint32_t status, uint8_t *data, size_t words) {
  if (words > GET(status, STATUS_OUT_LEVEL)) words = GET(status, STATUS_OUT_LEVEL);
  for (const uint8_t *end = data + 4 * words; data != end; data += 4) {
    uint32_t word = read_register(device, REG_DATA_OUT);
    for (unsigned i = 0; i < 4; i++) data[i] = (uint8_t)(word >> 8 * i);
  }
  return words;
}

gibbon_status gibbon_engine_send(const gibbon_device *device, const uint8_t *data, size_t len, bool last) {
  const gibbon_platform *platform = &device->platform;
  uint64_t polls = 0;
  while (len >= 4) {
    uint32_t status = read_register(device, REG_STATUS);
    size_t moved = platform->streams ? platform->streams->send(platform->user, data, len / 4)
                                     : push_words(device, status, data, len / 4);
    if (moved) {
      polls = 0;
    } else {
      TRY(stalled(device, status, &polls));
    }
    data += 4 * moved;
    len -= 4 * moved;
  }
  if (len == 0 && !last) return GIBBON_OK;

  uint32_t tail = PUT(len, DATA_TAIL_BYTES) | PUT(last, DATA_TAIL_LAST);
  for (size_t i = 0; i < len; i++) tail |= (uint32_t)data[i] << 8 * i;
  for (uint32_t status; !in_room(status = read_register(device, REG_STATUS));) TRY(stalled(device, status, &polls));
  write_register(device, REG_DATA_TAIL, tail);
  return GIBBON_OK;
}

gibbon_status gibbon_engine_receive(const gibbon_device *device, uint8_t *data, size_t words) {
  const gibbon_platform *platform = &device->platform;
  uint64_t polls = 0;
  while (words) {
    uint32_t status = read_register(device, REG_STATUS);
    size_t moved = platform->streams ? platform->streams->receive(platform->user, data, words)
                                     : pop_words(device, status, data, words);
    if (moved) {
      polls = 0;
    } else {
      TRY(stalled(device, status, &polls));
    }
    data += 4 * moved;
    words -= moved;
  }
  return GIBBON_OK;
}

/* ---- Operations ---- */

gibbon_status gibbon_engine_check_idle(const gibbon_device *device) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  return device->phase != IDLE || read_register(device, REG_STATUS) & STATUS_BUSY_MASK ? GIBBON_ERROR_BUSY : GIBBON_OK;
}

gibbon_status gibbon_engine_check_key(const gibbon_device *device) {
  return read_register(device, REG_STATUS) & STATUS_KEY_VALID_MASK ? GIBBON_OK : GIBBON_ERROR_NO_KEY;
}

void gibbon_engine_start(gibbon_device *device, uint32_t command, const gibbon_params *p, uint8_t phase) {
  copy(&device->params, p, sizeof *p);
  device->phase = phase;
  write_register(device, REG_PARAMS,
                 PUT(p->family == GIBBON_SHA2, PARAMS_SHA2) | PUT(p->n / 8, PARAMS_N8) |
                     PUT(p->h / p->d, PARAMS_H_PRIME) | PUT(p->d, PARAMS_D) | PUT(p->a, PARAMS_A) |
                     PUT(p->k, PARAMS_K) | PUT(p->lg_w, PARAMS_LG_W));
  write_register(device, REG_PORTS, device->platform.streams ? PORTS_IN_PORT_MASK | PORTS_OUT_PORT_MASK : 0);
  write_register(device, REG_COMMAND, command);
}

gibbon_status gibbon_engine_finish(gibbon_device *device) {
  TRY(wait_until_idle(device));
  device->phase = IDLE;
  return outcome(device);
}

gibbon_status gibbon_engine_verdict(const gibbon_device *device) {
  return read_register(device, REG_VERDICT) == VERDICT_VALID ? GIBBON_OK : GIBBON_ERROR_SIGNATURE;
}

static gibbon_status interrupt(gibbon_device *device, uint32_t command) {
  if (!device) return GIBBON_ERROR_ARGUMENT;
  device->phase = IDLE;
  write_register(device, REG_COMMAND, command);
  return wait_until_idle(device);
}

gibbon_status gibbon_engine_conclude(gibbon_device *device, gibbon_status status, uint8_t *output, size_t output_len) {
  if (status == GIBBON_OK) return status;
  wipe(output, output_len);
  if (device && device->phase != IDLE && status != GIBBON_ERROR_BUSY) {
    (void)interrupt(device, COMMAND_ABORT); /* The first failure is the one to report. */
  }
  return status;
}

gibbon_status gibbon_abort(gibbon_device *device) { return interrupt(device, COMMAND_ABORT); }

gibbon_status gibbon_zeroize(gibbon_device *device) { return interrupt(device, COMMAND_ZEROIZE); }

gibbon_status gibbon_init(gibbon_device *device, const gibbon_platform *platform) {
  if (!device || !platform) return GIBBON_ERROR_ARGUMENT;
  if (platform->streams && !(platform->streams->send && platform->streams->receive)) return GIBBON_ERROR_ARGUMENT;
  copy(&device->platform, platform, sizeof *platform);
  wipe(&device->key_params, sizeof device->key_params);
  device->phase = IDLE;
  if (read_register(device, REG_ID) != (PUT(ID_MAGIC_VALUE, ID_MAGIC) | PUT(ID_VERSION_VALUE, ID_VERSION))) {
    return GIBBON_ERROR_HARDWARE;
  }
  return gibbon_abort(device);
}
