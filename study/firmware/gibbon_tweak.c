/* Takes the place of libgibbon's file of this name: PRF, F, H and T for n = 16, sent to a coupling as whole words. */
#include "gibbon_tweak.h"

#include "coupling.h"

enum { N_WORDS = 4 };

static uint32_t seed[N_WORDS], tree_words[2];
static uint64_t tree;

gibbon_status gibbon_tweak_open(gibbon_software_state *state, const uint8_t *pk_seed, bool keyed) {
  (void)keyed;
  const gibbon_params *params = &state->walk.device->params;
  if (params->family != GIBBON_XOF || params->n != sizeof seed) return GIBBON_ERROR_UNSUPPORTED;
  copy(seed, pk_seed, sizeof seed);
  return GIBBON_OK;
}

/* RV32IMC takes a dozen instructions to reverse a word's bytes, so small fields are shifted, and the tree is kept. */
INLINED gibbon_status gibbon_tweak_begin(gibbon_software_state *state, const gibbon_hash *start,
                                         const uint32_t words[4]) {
  (void)start;
  if (tree != state->walk.tree) {
    tree = state->walk.tree;
    tree_words[0] = __builtin_bswap32((uint32_t)(tree >> 32));
    tree_words[1] = __builtin_bswap32((uint32_t)tree);
  }
  const uint32_t subtree[] = {(uint32_t)state->walk.layer << 24, 0, tree_words[0], tree_words[1]};
  coupling_begin();
  coupling_absorb(seed, N_WORDS);
  coupling_absorb(subtree, 4);
  const uint32_t rest[] = {words[0] << 24, __builtin_bswap32(words[1]), words[2] << 24, __builtin_bswap32(words[3])};
  coupling_absorb(rest, 4);
  return GIBBON_OK;
}

INLINED gibbon_status gibbon_tweak_absorb(gibbon_software_state *state, const uint8_t *value) {
  (void)state;
  coupling_absorb((const word_of_bytes *)value, N_WORDS);
  return GIBBON_OK;
}

INLINED gibbon_status gibbon_tweak_end(gibbon_software_state *state, uint8_t *result) {
  (void)state;
  coupling_end(XOF_SUFFIX);
  coupling_squeeze((word_of_bytes *)result, N_WORDS);
  return GIBBON_OK;
}
