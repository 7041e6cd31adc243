/* FORS and the hypertree (FIPS 205, Algorithms 5 to 17), a signature value at a time, so that none is ever held
 * whole. The order is the engine's: leaves by falling distance (index XOR target), so the target comes last and the
 * stack ends up holding its authentication path. A signer then climbs from each value just as a verifier does. */
#include "gibbon_walk.h"

#include "gibbon_sizes.h"

/* LIST holds a leaf's chains, or the FORS roots. */
enum { LIST = 0, STACK = 133, TOP_STACK = STACK + 25, NODE = TOP_STACK + 25 };
_Static_assert(NODE < GIBBON_SLOTS, "the software hasher has every slot");

#define JOB(operation, type, first, second, result)                                                                    \
  (PUT(UNIT_##operation, JOB_OPERATION) | PUT(type, JOB_ADRS_TYPE) | PUT(first, JOB_FIRST) | PUT(second, JOB_SECOND) | \
   PUT(result, JOB_RESULT))

static const gibbon_params *params_of(const gibbon_walk *walk) { return &walk->device->params; }

/* Up to 25 bits, the most significant first (Algorithm 4). */
static uint32_t bits(const uint8_t *bytes, unsigned position, unsigned count) {
  unsigned end = position + count;
  uint32_t value = 0;
  for (unsigned i = position / 8; i < whole_bytes(end); i++) value = value << 8 | bytes[i];
  return value >> (0 - end) % 8 & ((UINT32_C(1) << count) - 1);
}

/* ---- Where we are ---- */

/* Algorithm 19, lines 6 to 10, and Algorithm 12, lines 9 and 10: a layer's tree address is the start of idx_tree,
 * and its leaf is the h' bits that follow. */
static void enter_layer(gibbon_walk *walk, unsigned layer) {
  const gibbon_params *p = params_of(walk);
  unsigned h_prime = walk->h_prime, tree_bits = p->h - h_prime;
  unsigned tree_end = 8 * (whole_bytes((unsigned)p->k * p->a) + whole_bytes(tree_bits));
  unsigned position = tree_end - tree_bits, left = tree_bits - layer * h_prime;

  walk->tree = bits(walk->digest, position, left % 16);
  for (position += left % 16; left >= 16; left -= 16, position += 16) {
    walk->tree = walk->tree << 16 | bits(walk->digest, position, 16);
  }
  walk->key_pair = bits(walk->digest, layer ? position : tree_end + (0 - h_prime) % 8, h_prime);
  walk->layer = (uint8_t)layer;
  walk->hasher->enter_tree(walk);
}

static void enter_tree(gibbon_walk *walk) {
  const gibbon_params *p = params_of(walk);
  unsigned tree = walk->fors_tree, a = p->a;
  walk->fors = tree < p->k;
  walk->top = !walk->fors && walk->layer + 1 == p->d;
  walk->height = walk->fors ? p->a : walk->h_prime;
  walk->secrets = walk->fors ? 1 : walk->len;
  walk->target = walk->fors ? (uint32_t)tree << a | bits(walk->digest, tree * a, a) : walk->key_pair;
  walk->index = 0;
  walk->checksum = 0;
}

static void prepare(gibbon_walk *walk, unsigned layer, unsigned fors_tree) {
  const gibbon_params *p = params_of(walk);
  walk->h_prime = (uint8_t)(p->h / p->d);
  walk->len1 = (uint8_t)wots_len1(p);
  walk->len = (uint8_t)wots_len(p);
  walk->lg_w = p->lg_w;
  walk->last_digit = (uint8_t)((1u << p->lg_w) - 1);
  walk->fors_tree = (uint8_t)fors_tree;
  enter_layer(walk, layer);
  enter_tree(walk);
}

/* The next digit of the latest root or of its checksum (Algorithm 7, lines 1 to 7). */
static unsigned next_digit(gibbon_walk *walk) {
  unsigned lg_w = walk->lg_w, index = walk->index;
  if (index >= walk->len1) return (unsigned)walk->checksum >> lg_w * (walk->len - 1u - index) & walk->last_digit;
  const uint8_t *bytes = walk->root + index * lg_w / 8;
  unsigned digit = ((unsigned)bytes[0] << 8 | bytes[1]) >> (16 - lg_w - index * lg_w % 8) & walk->last_digit;
  walk->checksum = (uint16_t)(walk->checksum + walk->last_digit - digit);
  return digit;
}

/* With lg w = 3 the last digit can reach past the root's end, where the bits are zero. */
static void read_root(gibbon_walk *walk) {
  walk->hasher->read(walk, NODE, walk->root);
  walk->root[params_of(walk)->n] = 0;
}

/* ---- Building trees ---- */

/* H of NODE, which is the ancestor of `leaf` at this height, and its sibling. */
static void join(gibbon_walk *walk, uint32_t leaf, unsigned height, unsigned sibling, unsigned result) {
  bool fors = walk->fors, right = leaf >> height & 1;
  uint32_t job = JOB(PAIR, fors ? FORS_TREE : TREE, right ? sibling : NODE, right ? NODE : sibling, result);
  walk->hasher->run(walk, job, fors ? walk->key_pair : 0, height + 1, leaf >> (height + 1));
}

static void compress_chains(gibbon_walk *walk, uint32_t leaf, unsigned result) {
  walk->hasher->run(walk, JOB(LIST, WOTS_PK, LIST, LIST + walk->len - 1u, result), leaf, 0, 0);
}

static void make_leaf(gibbon_walk *walk, uint32_t leaf, unsigned result) {
  if (walk->fors) {
    walk->hasher->run(walk, JOB(CHAIN, FORS_PRF, 0, 1, result), walk->key_pair, 0, leaf);
    return;
  }
  for (unsigned chain = 0; chain < walk->len; chain++) {
    walk->hasher->run(walk, JOB(CHAIN, WOTS_PRF, 0, walk->last_digit, LIST + chain), leaf, chain, 0);
  }
  compress_chains(walk, leaf, result);
}

/* The leaves down to distance `nearest`: 1 for the target's authentication path, 0 for the root as well. A node at
 * an odd distance from the target's ancestor comes before its sibling, and waits on the stack. */
static void build(gibbon_walk *walk, unsigned stack, uint32_t nearest) {
  unsigned top = walk->height;
  for (uint32_t distance = UINT32_C(1) << top; distance-- > nearest && walk->failure == GIBBON_OK;) {
    uint32_t leaf = walk->target ^ distance;
    make_leaf(walk, leaf, distance & 1 ? stack : NODE);
    for (unsigned height = 0; height < top && !(distance >> height & 1); height++) {
      join(walk, leaf, height, stack + height, distance >> (height + 1) & 1 ? stack + height + 1 : NODE);
    }
  }
}

void gibbon_walk_top_tree(gibbon_walk *walk) {
  prepare(walk, params_of(walk)->d - 1u, params_of(walk)->k);
  build(walk, TOP_STACK, 0);
  read_root(walk);
}

/* ---- A signature's values: for each tree its secrets, then its authentication path ---- */

static unsigned slot_of_value(const gibbon_walk *walk) {
  if (walk->index < walk->secrets) return walk->fors ? NODE : LIST + walk->index;
  return (unsigned)(walk->index - walk->secrets) + (walk->top ? TOP_STACK : STACK);
}

static unsigned digit_of_value(gibbon_walk *walk) {
  return !walk->fors && walk->index < walk->len ? next_digit(walk) : 0;
}

static void leave_tree(gibbon_walk *walk) {
  const gibbon_params *p = params_of(walk);
  if (!walk->fors) {
    read_root(walk);
    if (!walk->top) enter_layer(walk, walk->layer + 1u);
  } else if (++walk->fors_tree == p->k) {
    walk->hasher->run(walk, JOB(LIST, FORS_ROOTS, LIST, LIST + p->k - 1u, NODE), walk->key_pair, 0, 0);
    read_root(walk);
  }
  enter_tree(walk);
}

/* Algorithms 8, 11 and 17: takes the value in `slot` towards the root. */
static void climb(gibbon_walk *walk, unsigned slot, unsigned digit) {
  unsigned index = walk->index++;
  if (index >= walk->secrets) {
    unsigned height = index - walk->secrets;
    bool at_root = height + 1 == walk->height;
    join(walk, walk->target, height, slot, at_root && walk->fors ? LIST + (unsigned)walk->fors_tree : NODE);
    if (at_root) leave_tree(walk);
  } else if (walk->fors) {
    walk->hasher->run(walk, JOB(CHAIN, FORS_TREE, slot, 0, slot), walk->key_pair, 0, walk->target);
  } else {
    unsigned steps = walk->last_digit - digit;
    if (steps) walk->hasher->run(walk, JOB(CHAIN, WOTS_HASH, slot, steps - 1, slot), walk->target, index, digit);
    if (walk->index == walk->len) compress_chains(walk, walk->target, NODE);
  }
}

void gibbon_walk_begin(gibbon_walk *walk) { prepare(walk, 0, 0); }

void gibbon_walk_consume(gibbon_walk *walk, const uint8_t *value) {
  unsigned slot = slot_of_value(walk);
  walk->hasher->write(walk, slot, value);
  climb(walk, slot, digit_of_value(walk));
}

void gibbon_walk_produce(gibbon_walk *walk, uint8_t *value) {
  if (walk->index == 0 && !walk->top) build(walk, STACK, 1);
  unsigned slot = slot_of_value(walk), digit = digit_of_value(walk);
  if (walk->index < walk->secrets) {
    bool fors = walk->fors;
    uint32_t job = JOB(CHAIN, fors ? FORS_PRF : WOTS_PRF, 0, digit, slot);
    walk->hasher->run(walk, job, walk->key_pair, walk->index, fors ? walk->target : 0);
  }
  walk->hasher->read(walk, slot, value);

  /* Nothing signs the top tree's root. */
  if (walk->top) {
    walk->index++;
  } else {
    climb(walk, slot, digit);
  }
}
