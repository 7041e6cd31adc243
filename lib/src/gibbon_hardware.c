#include "gibbon_hardware.h"

#include "gibbon_bytes.h"

uint32_t gibbon_hardware_status(const gibbon_device *device) { return read_register(device, REG_STATUS); }

/* ---- Waiting ---- */

/* More polls than the slowest build can be silent for, at one cycle each, in units of 2^17. The longest silence is one
 * tree: a WOTS+ leaf takes under 2^17 cycles and a FORS leaf under 2^9. Before it come up to 27 words of entropy, for
 * each of which the hardware waits 2^16. Verification is never silent for 2^19. */
static uint32_t patience(const gibbon_device *device) {
  const gibbon_params *p = &device->params;
  uint32_t leaves = 4;
  if (device->phase >= MAKING_KEY && device->phase <= READING_SIGNATURE) {
    leaves += 14 + (UINT32_C(1) << (p->h / p->d)) + (UINT32_C(1) << p->a >> 8);
  }
  return leaves;
}

static gibbon_status outcome(const gibbon_device *device) {
  static const uint8_t errors[] = {
      [FAILURE_RANGE] = GIBBON_ERROR_PARAMS,     [FAILURE_UNSUPPORTED] = GIBBON_ERROR_UNSUPPORTED,
      [FAILURE_NO_KEY] = GIBBON_ERROR_NO_KEY,    [FAILURE_KEY_ROOT] = GIBBON_ERROR_KEY,
      [FAILURE_FRAMING] = GIBBON_ERROR_HARDWARE, [FAILURE_ABORTED] = GIBBON_ERROR_HARDWARE,
      [FAILURE_SEALED] = GIBBON_ERROR_SEALED,    [FAILURE_NO_ENTROPY] = GIBBON_ERROR_RANDOM,
      [FAILURE_FAULT] = GIBBON_ERROR_FAULT,
  };
  uint32_t failure = GET(read_register(device, REG_ERROR), ERROR_FAILURE);
  if (failure == FAILURE_NONE) return GIBBON_OK;
  return failure < sizeof errors ? (gibbon_status)errors[failure] : GIBBON_ERROR_HARDWARE;
}

/* After a poll that moved nothing: GIBBON_OK to try again. */
static gibbon_status stalled(const gibbon_device *device, uint32_t status, uint64_t *polls) {
  if (!(status & STATUS_BUSY_MASK)) {
    TRY(outcome(device));
    return GIBBON_ERROR_HARDWARE; /* It stopped with no reason, as after a reset. */
  }
  return (uint32_t)(++*polls >> 17) >= patience(device) ? GIBBON_ERROR_TIMEOUT : GIBBON_OK;
}

gibbon_status gibbon_hardware_await(const gibbon_device *device, uint32_t mask) {
  for (uint64_t polls = 0;;) {
    uint32_t status = read_register(device, REG_STATUS);
    if (status & mask) return GIBBON_OK;
    TRY(stalled(device, status, &polls));
  }
}

/* ---- Streams ---- */

void gibbon_hardware_push(uintptr_t base, const uint8_t *data, size_t words) {
  if (!is_word_aligned((uintptr_t)data)) {
    for (; words; words--, data += 4) gibbon_io_write(base, REG_DATA_IN, load_little32(data));
    return;
  }
  /* Loads ahead of stores, and few branches, suit a short pipeline. */
  const word_of_bytes *next = (const word_of_bytes *)data;
  for (; words >= 4; words -= 4, next += 4) {
    uint32_t a = next[0], b = next[1], c = next[2], d = next[3];
    gibbon_io_write(base, REG_DATA_IN, a);
    gibbon_io_write(base, REG_DATA_IN, b);
    gibbon_io_write(base, REG_DATA_IN, c);
    gibbon_io_write(base, REG_DATA_IN, d);
  }
  while (words--) gibbon_io_write(base, REG_DATA_IN, *next++);
}

static size_t push_words(const gibbon_device *device, const uint8_t *data, size_t words) {
  const uintptr_t base = device->platform.base;
  size_t left = words;
  for (size_t room; left && (room = GET(gibbon_io_read(base, REG_STATUS), STATUS_IN_ROOM)) != 0;) {
    if (room > left) room = left;
    left -= room;
    gibbon_hardware_push(base, data, room);
    data += 4 * room;
  }
  return words - left;
}

static size_t pop_words(const gibbon_device *device, uint8_t *data, size_t words) {
  const uintptr_t base = device->platform.base;
  size_t left = words;
  for (size_t level; left && (level = GET(gibbon_io_read(base, REG_STATUS), STATUS_OUT_LEVEL)) != 0;) {
    if (level > left) level = left;
    left -= level;
    const uint8_t *end = data + 4 * level;
    if (is_word_aligned((uintptr_t)data)) {
      for (; data != end; data += 4) *(word_of_bytes *)data = gibbon_io_read(base, REG_DATA_OUT);
    }
    for (; data != end; data += 4) store_little32(data, gibbon_io_read(base, REG_DATA_OUT));
  }
  return words - left;
}

gibbon_status gibbon_hardware_send(gibbon_device *device, const uint8_t *data, size_t len, bool last) {
  const gibbon_platform *platform = &device->platform;
  for (uint64_t polls = 0; len >= 4;) {
    size_t moved = HAS_STREAMS(platform) ? platform->streams->send(platform->user, data, len / 4)
                                         : push_words(device, data, len / 4);
    if (moved) {
      polls = 0;
    } else {
      TRY(stalled(device, read_register(device, REG_STATUS), &polls));
    }
    data += 4 * moved;
    len -= 4 * moved;
  }
  if (len == 0 && !last) return GIBBON_OK;

  uint32_t tail = PUT(len, DATA_TAIL_BYTES) | PUT(last, DATA_TAIL_LAST);
  for (size_t i = 0; i < len; i++) tail |= (uint32_t)data[i] << 8 * i;
  TRY(gibbon_hardware_await(device, STATUS_IN_ROOM_MASK));
  write_register(device, REG_DATA_TAIL, tail);
  return GIBBON_OK;
}

gibbon_status gibbon_hardware_receive(gibbon_device *device, uint8_t *data, size_t words) {
  const gibbon_platform *platform = &device->platform;
  for (uint64_t polls = 0; words;) {
    size_t moved = HAS_STREAMS(platform) ? platform->streams->receive(platform->user, data, words)
                                         : pop_words(device, data, words);
    if (moved) {
      polls = 0;
    } else {
      /* The last words stay in the FIFO after the operation has ended. */
      uint32_t status = read_register(device, REG_STATUS);
      if (HAS_STREAMS(platform) || !(status & STATUS_OUT_LEVEL_MASK)) TRY(stalled(device, status, &polls));
    }
    data += 4 * moved;
    words -= moved;
  }
  return GIBBON_OK;
}

/* ---- Operations ---- */

void gibbon_hardware_command(const gibbon_device *device, uint32_t code) {
  write_register(device, REG_PORTS, HAS_STREAMS(&device->platform) ? PORTS_IN_PORT_MASK | PORTS_OUT_PORT_MASK : 0);
  write_register(device, REG_COMMAND, code);
}

void gibbon_hardware_start(gibbon_device *device, uint32_t code) {
  write_register(device, REG_PARAMS, params_word(&device->params));
  gibbon_hardware_command(device, code);
}

gibbon_status gibbon_hardware_finish(gibbon_device *device) {
  for (uint64_t polls = 0;;) {
    uint32_t status = read_register(device, REG_STATUS);
    if (!(status & STATUS_BUSY_MASK)) return outcome(device);
    TRY(stalled(device, status, &polls));
  }
}

/* What it interrupts fails, as it should. */
gibbon_status gibbon_hardware_interrupt(gibbon_device *device, uint32_t code) {
  write_register(device, REG_COMMAND, code);
  gibbon_status status = gibbon_hardware_finish(device);
  return status == GIBBON_ERROR_TIMEOUT || status == GIBBON_ERROR_FAULT ? status : GIBBON_OK;
}

gibbon_status gibbon_hardware_probe(gibbon_device *device) {
  const gibbon_streams *streams = device->platform.streams;
  if (streams && !(streams->send && streams->receive)) return GIBBON_ERROR_ARGUMENT;
  const uint32_t id = PUT(ID_MAGIC_VALUE, ID_MAGIC) | PUT(GIBBON_XOF, ID_XOF) | PUT(ID_VERSION_VALUE, ID_VERSION);
  if (read_register(device, REG_ID) != id) return GIBBON_ERROR_HARDWARE;
  return gibbon_abort(device);
}

/* ---- Plain hashes: restore the state, absorb, and save it again ---- */

gibbon_status gibbon_hardware_hash(gibbon_device *device, uint32_t settings, uint8_t *state, size_t state_len,
                                   const uint8_t *blocks, size_t blocks_len) {
  write_register(device, REG_HASH, settings);
  gibbon_hardware_command(device, COMMAND_HASH);
  gibbon_status status = gibbon_hardware_send(device, state, state_len, false);
  size_t head = unaligned_head(blocks, blocks_len);
  if (status == GIBBON_OK) status = gibbon_hardware_send(device, blocks, head, false);
  if (status == GIBBON_OK)
    status = gibbon_hardware_send(device, head ? blocks + head : blocks, blocks_len - head, true);
  if (status == GIBBON_OK) status = gibbon_hardware_receive(device, state, state_len / 4);
  if (status == GIBBON_OK) return gibbon_hardware_finish(device);
  (void)BACKEND(device, interrupt)(device, COMMAND_ABORT); /* The first failure is the one to report. */
  return status;
}

gibbon_status gibbon_hardware_sponge(gibbon_device *device, uint8_t state[200], unsigned rounds, size_t rate,
                                     const uint8_t *blocks, size_t count) {
  const bool ascon = is_ascon_rate(rate);
  const size_t size = ascon ? ASCON_STATE_BYTES : 200;
  uint32_t settings = PUT(ascon ? PRIMITIVE_ASCON : PRIMITIVE_KECCAK, HASH_ALGORITHM) | PUT(rounds, HASH_ROUNDS) |
                      PUT(rate / 8, HASH_RATE) | PUT(size / 8, HASH_WORDS);
  return gibbon_hardware_hash(device, settings, state, size, blocks, rate * count);
}

gibbon_status gibbon_hardware_sha2(gibbon_device *device, uint64_t state[8], bool wide, const uint8_t *blocks,
                                   size_t count) {
  _Alignas(uint32_t) uint8_t halves[64];
  for (size_t i = 0; i < 8; i++) {
    store_big32(halves + 4 * i, (uint32_t)(state[i] >> 32));
    store_big32(halves + 32 + 4 * i, (uint32_t)state[i]);
  }
  size_t size = wide ? 64 : 32;
  uint32_t settings = PUT(wide ? PRIMITIVE_SHA512 : PRIMITIVE_SHA256, HASH_ALGORITHM);
  gibbon_status status = gibbon_hardware_hash(device, settings, halves, size, blocks, 2 * size * count);
  for (size_t i = 0; i < 8; i++)
    state[i] = (uint64_t)load_big32(halves + 4 * i) << 32 | load_big32(halves + 32 + 4 * i);
  wipe(halves, sizeof halves);
  return status;
}
