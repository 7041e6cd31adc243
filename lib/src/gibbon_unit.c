/* The back end on which the CPU walks the trees and the hash unit hashes. A job is left to run while the next is
 * prepared, and values stay in the unit's slots. */
#include "gibbon_hardware.h"
#include "gibbon_portable.h"

static gibbon_status load_key(gibbon_walk *walk, const uint8_t *seeds) {
  gibbon_device *device = walk->device;
  size_t n = device->params.n;
  gibbon_hardware_start(device, COMMAND_LOAD_KEY);
  TRY(gibbon_hardware_send(device, seeds, 3 * n, false));
  TRY(gibbon_hardware_send(device, seeds + 2 * n, n, false)); /* In place of PK.root, which the unit never uses. */
  return gibbon_hardware_finish(device);
}

static gibbon_status open_unit(gibbon_walk *walk, const uint8_t *pk_seed, bool keyed) {
  gibbon_hardware_start(walk->device, keyed ? COMMAND_OPEN_UNIT : COMMAND_OPEN_UNIT_PUBLIC);
  if (!keyed) TRY(gibbon_hardware_send(walk->device, pk_seed, walk->device->params.n, false));
  return gibbon_hardware_await(walk->device, STATUS_JOB_READY_MASK);
}

/* Whether JOB and ADRS may be written. No job takes 2^16 cycles, and with no call in here a job costs the CPU little.
 */
static inline bool ready(gibbon_walk *walk, uintptr_t base) {
  if (walk->failure != GIBBON_OK) return false;
  uint32_t status, polls = UINT32_C(1) << 20;
  do {
    status = gibbon_io_read(base, REG_STATUS);
    if (status & STATUS_JOB_READY_MASK) return true;
  } while (--polls && !(status & STATUS_ALERT_MASK));
  walk->failure = polls ? GIBBON_ERROR_FAULT : GIBBON_ERROR_TIMEOUT;
  return false;
}

static inline bool issue(gibbon_walk *walk, uint32_t operation, unsigned slot) {
  uintptr_t base = walk->device->platform.base;
  if (!ready(walk, base)) return false;
  gibbon_io_write(base, REG_JOB, PUT(operation, JOB_OPERATION) | PUT(slot, JOB_FIRST));
  return true;
}

static gibbon_status interrupt(gibbon_walk *walk, uint32_t command) {
  return gibbon_hardware_interrupt(walk->device, command);
}

static void enter_tree(gibbon_walk *walk) {
  if (!ready(walk, walk->device->platform.base)) return;
  write_register(walk->device, REG_ADRS_LAYER, walk->layer);
  write_register(walk->device, REG_ADRS_TREE_LOW, (uint32_t)walk->tree);
  write_register(walk->device, REG_ADRS_TREE_HIGH, (uint32_t)(walk->tree >> 32));
}

static void run(gibbon_walk *walk, uint32_t job, uint32_t key_pair, uint32_t chain_or_height, uint32_t hash_or_index) {
  uintptr_t base = walk->device->platform.base;
  if (!ready(walk, base)) return;
  gibbon_io_write(base, REG_ADRS_KEY_PAIR, key_pair);
  gibbon_io_write(base, REG_ADRS_CHAIN_OR_HEIGHT, chain_or_height);
  gibbon_io_write(base, REG_ADRS_HASH_OR_INDEX, hash_or_index);
  gibbon_io_write(base, REG_JOB, job);
}

static gibbon_status close_unit(gibbon_walk *walk) {
  run(walk, PUT(UNIT_CLOSE, JOB_OPERATION), 0, 0, 0);
  TRY(walk->failure);
  TRY(gibbon_hardware_finish(walk->device));
  return GET(read_register(walk->device, REG_ERROR), ERROR_REFUSAL) == REFUSAL_JOB ? GIBBON_ERROR_HARDWARE : GIBBON_OK;
}

/* The FIFO is empty once a job may be given, and it holds a whole value. */
static void write_slot(gibbon_walk *walk, unsigned slot, const uint8_t *value) {
  gibbon_device *device = walk->device;
  if (issue(walk, UNIT_WRITE, slot)) gibbon_hardware_push(device->platform.base, value, device->params.n / 4u);
}

static void read_slot(gibbon_walk *walk, unsigned slot, uint8_t *value) {
  gibbon_device *device = walk->device;
  if (issue(walk, UNIT_READ, slot)) walk->failure = gibbon_hardware_receive(device, value, device->params.n / 4u);
}

/* The key is there only while both its parts are. */
static uint32_t status(const gibbon_device *device) {
  return read_register(device, REG_STATUS) & ~PUT(!device->walk->has_key, STATUS_KEY_VALID);
}

gibbon_status gibbon_init_unit(gibbon_device *device, const gibbon_platform *platform, gibbon_unit_state *state) {
  static const struct gibbon_hasher hasher = {load_key,   open_unit, close_unit, interrupt,
                                              enter_tree, run,       write_slot, read_slot};
  static const struct gibbon_backend backend = {PORTABLE_OPERATIONS, .status = status, .sponge = gibbon_hardware_sponge,
                                                .sha2 = gibbon_hardware_sha2};
  if (!state) return GIBBON_ERROR_ARGUMENT;
  TRY(gibbon_portable_init(device, platform, &backend, &hasher, &state->walk));
  return gibbon_hardware_probe(device);
}
