/* The named parameter sets, and the sizes that follow from any set. */
#include "gibbon_sizes.h"
#include "gibbon_xof.h"

#define GIBBON_SET(id, name, family, n, h, d, a, k, lg_w) \
  const gibbon_params gibbon_slh_dsa_##id = {GIBBON_##family, n, h, d, a, k, lg_w};
#include "gibbon_sets.def"
#undef GIBBON_SET

#define GIBBON_SET(id, name, family, n, h, d, a, k, lg_w) \
  const gibbon_params gibbon_draft_slh_dsa_##id = {GIBBON_##family, n, h, d, a, k, lg_w};
#include "gibbon_draft_sets.def"
#undef GIBBON_SET

static bool within(unsigned value, unsigned low, unsigned high) { return value >= low && value <= high; }

static unsigned digest_bytes(const gibbon_params *p) {
  unsigned h_prime = (unsigned)p->h / p->d;
  return whole_bytes((unsigned)p->k * p->a) + whole_bytes(p->h - h_prime) + whole_bytes(h_prime);
}

static bool has_family(const gibbon_params *p) {
  if (XOF_IS_STANDARD) return p->family <= GIBBON_SHA2_KECCAK_PRF;
  return p->family == GIBBON_SHA2 || (p->family == GIBBON_XOF && (p->n == 16 || !XOF_IS_ASCON));
}

/* n, or 0 for a set that is out of range. */
static size_t checked_n(const gibbon_params *p) {
  if (!p || !has_family(p) || !within(p->n, 16, 32) || p->n % 8 != 0 || !within(p->d, 1, 32) || p->h % p->d != 0 ||
      !within(p->a, 1, 25) || !within(p->k, 1, 35) || !within(p->lg_w, 2, 4)) {
    return 0;
  }
  unsigned h_prime = (unsigned)p->h / p->d;
  return within(h_prime, 1, 25) && p->h - h_prime <= 64 && digest_bytes(p) <= GIBBON_MAX_DIGEST_BYTES ? p->n : 0;
}

size_t gibbon_seed_bytes(const gibbon_params *params) { return 3 * checked_n(params); }

size_t gibbon_private_key_bytes(const gibbon_params *params) { return 4 * checked_n(params); }

size_t gibbon_public_key_bytes(const gibbon_params *params) { return 2 * checked_n(params); }

size_t gibbon_signature_bytes(const gibbon_params *params) {
  size_t n = checked_n(params);
  return n ? n * (1 + params->k * (params->a + 1u) + params->h + params->d * wots_len(params)) : 0;
}

size_t gibbon_digest_bytes(const gibbon_params *params) { return checked_n(params) ? digest_bytes(params) : 0; }
