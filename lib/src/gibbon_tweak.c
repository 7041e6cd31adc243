#include "gibbon_tweak.h"

#include "gibbon_bytes.h"
#include "gibbon_hash.h"

/* Every hash starts with PK.seed, which SHA-2 pads to a block, so that much is done once. */
static gibbon_status absorb_seed(gibbon_device *device, gibbon_hash *hash, uint8_t function, const uint8_t *pk_seed) {
  static const uint8_t zeros[128 - 16] = {0};
  size_t n = device->params.n;
  gibbon_hash_begin(hash, function);
  TRY(gibbon_hash_absorb(device, hash, pk_seed, n));
  if (function == XOF_FUNCTION) return GIBBON_OK;
  return gibbon_hash_absorb(device, hash, zeros, (function == GIBBON_HASH_SHA2_256 ? 64 : 128) - n);
}

gibbon_status gibbon_tweak_open(gibbon_software_state *state, const uint8_t *pk_seed, bool keyed) {
  gibbon_device *device = state->walk.device;
  uint8_t for_nodes = gibbon_set_function(&device->params);
  uint8_t for_chains = for_nodes == GIBBON_HASH_SHA2_512 ? GIBBON_HASH_SHA2_256 : for_nodes;
  if (keyed) {
    uint8_t for_prf = device->params.family == GIBBON_SHA2_KECCAK_PRF ? GIBBON_HASH_SHAKE_256 : for_chains;
    TRY(absorb_seed(device, &state->prf_start, for_prf, pk_seed));
  }
  TRY(absorb_seed(device, &state->chain_start, for_chains, pk_seed));
  return absorb_seed(device, &state->node_start, for_nodes, pk_seed);
}

gibbon_status gibbon_tweak_begin(gibbon_software_state *state, const gibbon_hash *start, const uint32_t words[4]) {
  const struct gibbon_walk *walk = &state->walk;
  GIBBON_WORD_ALIGNED uint8_t adrs[32];
  uint8_t *next = adrs;
  bool compressed = start->function != XOF_FUNCTION;
  if (compressed) {
    *next++ = walk->layer;
  } else {
    next = store_big32(store_big32(next, walk->layer), 0);
  }
  next = store_big32(store_big32(next, (uint32_t)(walk->tree >> 32)), (uint32_t)walk->tree);
  if (compressed) *next++ = (uint8_t)words[0];
  for (size_t i = compressed; i < 4; i++) next = store_big32(next, words[i]);

  copy(&state->hash, start, offsetof(gibbon_hash, mgf1_seed));
  return gibbon_hash_absorb(walk->device, &state->hash, adrs, (size_t)(next - adrs));
}

gibbon_status gibbon_tweak_absorb(gibbon_software_state *state, const uint8_t *value) {
  return gibbon_hash_absorb(state->walk.device, &state->hash, value, state->walk.device->params.n);
}

gibbon_status gibbon_tweak_end(gibbon_software_state *state, uint8_t *result) {
  return gibbon_hash_squeeze(state->walk.device, &state->hash, result, state->walk.device->params.n);
}
