/* The back end with no hardware: the hash unit's jobs, done with plain hashes. */
#include "gibbon_software.h"

#include "gibbon_bytes.h"
#include "gibbon_portable.h"
#include "gibbon_tweak.h"

static gibbon_software_state *state_of(gibbon_walk *walk) { return (gibbon_software_state *)walk; }

static gibbon_status load_key(gibbon_walk *walk, const uint8_t *seeds) {
  copy(state_of(walk)->sk_seed, seeds, walk->device->params.n);
  return GIBBON_OK;
}

static gibbon_status open_hasher(gibbon_walk *walk, const uint8_t *pk_seed, bool keyed) {
  return gibbon_tweak_open(state_of(walk), pk_seed, keyed);
}

static gibbon_status close_hasher(gibbon_walk *walk) {
  gibbon_hash_wipe(&state_of(walk)->hash);
  return GIBBON_OK;
}

static gibbon_status interrupt(gibbon_walk *walk, uint32_t command) {
  if (command == COMMAND_ZEROIZE) wipe(walk + 1, sizeof(gibbon_software_state) - sizeof *walk);
  return close_hasher(walk);
}

static void enter_tree(gibbon_walk *walk) { (void)walk; /* Each hash takes the layer and tree from the walk. */ }

static gibbon_status run_job(gibbon_walk *walk, uint32_t job, uint32_t words[4]) {
  gibbon_software_state *state = state_of(walk);
  const size_t first = GET(job, JOB_FIRST), second = GET(job, JOB_SECOND);
  uint8_t *result = state->slots[GET(job, JOB_RESULT)];

  if (GET(job, JOB_OPERATION) != UNIT_CHAIN) {
    TRY(gibbon_tweak_begin(state, &state->node_start, words));
    for (size_t slot = first;; slot = GET(job, JOB_OPERATION) == UNIT_PAIR ? second : slot + 1) {
      TRY(gibbon_tweak_absorb(state, state->slots[slot]));
      if (slot == second) return gibbon_tweak_end(state, result);
    }
  }

  /* Algorithm 5, after PRF if the type says so. */
  const uint8_t *value = words[0] >= WOTS_PRF ? state->sk_seed : state->slots[first];
  for (size_t step = 0; step <= second; step++, value = result) {
    TRY(gibbon_tweak_begin(state, words[0] >= WOTS_PRF ? &state->prf_start : &state->chain_start, words));
    TRY(gibbon_tweak_absorb(state, value));
    TRY(gibbon_tweak_end(state, result));
    if (words[0] >= WOTS_PRF) {
      words[0] = words[0] == WOTS_PRF ? WOTS_HASH : FORS_TREE;
    } else {
      words[3]++;
    }
  }
  return GIBBON_OK;
}

static void run(gibbon_walk *walk, uint32_t job, uint32_t key_pair, uint32_t chain_or_height, uint32_t hash_or_index) {
  uint32_t words[4] = {GET(job, JOB_ADRS_TYPE), key_pair, chain_or_height, hash_or_index};
  if (walk->failure == GIBBON_OK) walk->failure = run_job(walk, job, words);
}

static void write_slot(gibbon_walk *walk, unsigned slot, const uint8_t *value) {
  copy(state_of(walk)->slots[slot], value, walk->device->params.n);
}

static void read_slot(gibbon_walk *walk, unsigned slot, uint8_t *value) {
  copy(value, state_of(walk)->slots[slot], walk->device->params.n);
}

static gibbon_status sponge(gibbon_device *device, uint8_t state[200], unsigned rounds, size_t rate,
                            const uint8_t *blocks, size_t count) {
  (void)device;
  if (is_ascon_rate(rate)) {
    gibbon_software_ascon(state, rounds, blocks, count);
  } else {
    gibbon_software_keccak(state, rounds, rate, blocks, count);
  }
  return GIBBON_OK;
}

gibbon_status gibbon_init_software(gibbon_device *device, const gibbon_platform *platform,
                                   gibbon_software_state *state) {
  static const struct gibbon_hasher hasher = {load_key,   open_hasher, close_hasher, interrupt,
                                              enter_tree, run,         write_slot,   read_slot};
  static const struct gibbon_backend backend = {PORTABLE_OPERATIONS, .status = gibbon_portable_status, .sponge = sponge,
                                                .sha2 = gibbon_software_sha2};
  if (!state) return GIBBON_ERROR_ARGUMENT;
  TRY(gibbon_portable_init(device, platform, &backend, &hasher, &state->walk));
  return gibbon_zeroize(device);
}
