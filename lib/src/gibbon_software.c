/* The back end with no hardware: the hash unit's jobs, done with plain hashes (FIPS 205, section 11). */
#include "gibbon_software.h"

#include "gibbon_bytes.h"
#include "gibbon_hash.h"
#include "gibbon_portable.h"

static gibbon_software_state *state_of(gibbon_walk *walk) { return (gibbon_software_state *)walk; }

static gibbon_status load_key(gibbon_walk *walk, const uint8_t *seeds) {
  copy(state_of(walk)->sk_seed, seeds, walk->device->params.n);
  return GIBBON_OK;
}

/* Every hash starts with PK.seed, which SHA-2 pads to a block, so that much is done once. */
static gibbon_status absorb_seed(gibbon_device *device, gibbon_hash *hash, uint8_t function, const uint8_t *pk_seed) {
  static const uint8_t zeros[128 - 16] = {0};
  size_t n = device->params.n;
  gibbon_hash_begin(hash, function);
  TRY(gibbon_hash_absorb(device, hash, pk_seed, n));
  if (function == GIBBON_HASH_SHAKE_256) return GIBBON_OK;
  return gibbon_hash_absorb(device, hash, zeros, (function == GIBBON_HASH_SHA2_256 ? 64 : 128) - n);
}

static gibbon_status open_hasher(gibbon_walk *walk, const uint8_t *pk_seed, bool keyed) {
  gibbon_device *device = walk->device;
  uint8_t for_nodes = gibbon_set_function(&device->params);
  uint8_t for_chains = for_nodes == GIBBON_HASH_SHA2_512 ? GIBBON_HASH_SHA2_256 : for_nodes;
  if (keyed) {
    uint8_t for_prf = device->params.family == GIBBON_SHA2_KECCAK_PRF ? GIBBON_HASH_SHAKE_256 : for_chains;
    TRY(absorb_seed(device, &state_of(walk)->prf_start, for_prf, pk_seed));
  }
  TRY(absorb_seed(device, &state_of(walk)->chain_start, for_chains, pk_seed));
  return absorb_seed(device, &state_of(walk)->node_start, for_nodes, pk_seed);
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

/* Starts a hash with PK.seed and ADRS, or ADRSc. `words` are its type and the three that follow. */
static gibbon_status begin(gibbon_walk *walk, const gibbon_hash *start, const uint32_t words[4]) {
  gibbon_hash *hash = &state_of(walk)->hash;
  uint8_t adrs[32], *next = adrs;
  bool compressed = start->function != GIBBON_HASH_SHAKE_256;
  if (compressed) {
    *next++ = walk->layer;
  } else {
    next = store_big32(store_big32(next, walk->layer), 0);
  }
  next = store_big32(store_big32(next, (uint32_t)(walk->tree >> 32)), (uint32_t)walk->tree);
  if (compressed) *next++ = (uint8_t)words[0];
  for (size_t i = compressed; i < 4; i++) next = store_big32(next, words[i]);

  copy(hash, start, offsetof(gibbon_hash, mgf1_seed));
  return gibbon_hash_absorb(walk->device, hash, adrs, (size_t)(next - adrs));
}

static gibbon_status run_job(gibbon_walk *walk, uint32_t job, uint32_t words[4]) {
  gibbon_software_state *state = state_of(walk);
  gibbon_device *device = walk->device;
  const size_t n = device->params.n, first = GET(job, JOB_FIRST), second = GET(job, JOB_SECOND);
  uint8_t *result = state->slots[GET(job, JOB_RESULT)];

  if (GET(job, JOB_OPERATION) != UNIT_CHAIN) {
    TRY(begin(walk, &state->node_start, words));
    for (size_t slot = first;; slot = GET(job, JOB_OPERATION) == UNIT_PAIR ? second : slot + 1) {
      TRY(gibbon_hash_absorb(device, &state->hash, state->slots[slot], n));
      if (slot == second) return gibbon_hash_squeeze(device, &state->hash, result, n);
    }
  }

  /* Algorithm 5, after PRF if the type says so. */
  const uint8_t *value = words[0] >= WOTS_PRF ? state->sk_seed : state->slots[first];
  for (size_t step = 0; step <= second; step++, value = result) {
    TRY(begin(walk, words[0] >= WOTS_PRF ? &state->prf_start : &state->chain_start, words));
    TRY(gibbon_hash_absorb(device, &state->hash, value, n));
    TRY(gibbon_hash_squeeze(device, &state->hash, result, n));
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

gibbon_status gibbon_init_software(gibbon_device *device, const gibbon_platform *platform,
                                   gibbon_software_state *state) {
  static const struct gibbon_hasher hasher = {load_key,   open_hasher, close_hasher, interrupt,
                                              enter_tree, run,         write_slot,   read_slot};
  static const struct gibbon_backend backend = {PORTABLE_OPERATIONS, .status = gibbon_portable_status,
                                                .keccak = gibbon_software_keccak, .sha2 = gibbon_software_sha2};
  if (!state) return GIBBON_ERROR_ARGUMENT;
  TRY(gibbon_portable_init(device, platform, &backend, &hasher, &state->walk));
  return gibbon_zeroize(device);
}
