/* SLH-DSA's trees in portable C, over a hasher that keeps values in numbered slots. Private to the library. */
#ifndef GIBBON_WALK_H
#define GIBBON_WALK_H

#include "gibbon_device.h"

typedef struct gibbon_walk gibbon_walk;

/* FIPS 205, section 4.2. */
enum { WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF };

/* The hash unit, or software that does the same. A function that gives no status leaves the first failure in the
 * walk, and does nothing from then on. */
struct gibbon_hasher {
  /* SK.seed, SK.prf and PK.seed. */
  gibbon_status (*load_key)(gibbon_walk *walk, const uint8_t *seeds);
  /* No plain hash runs from here until close. Only if `keyed` is there a PRF. */
  gibbon_status (*open)(gibbon_walk *walk, const uint8_t *pk_seed, bool keyed);
  gibbon_status (*close)(gibbon_walk *walk);
  /* COMMAND_ABORT or COMMAND_ZEROIZE. */
  gibbon_status (*interrupt)(gibbon_walk *walk, uint32_t command);

  /* The walk's layer and tree have changed. Every earlier job's result has been read or used. */
  void (*enter_tree)(gibbon_walk *walk);
  /* A CHAIN, PAIR or LIST, in the format of the JOB register, and the last three words of its ADRS. */
  void (*run)(gibbon_walk *walk, uint32_t job, uint32_t key_pair, uint32_t chain_or_height, uint32_t hash_or_index);
  void (*write)(gibbon_walk *walk, unsigned slot, const uint8_t *value);
  void (*read)(gibbon_walk *walk, unsigned slot, uint8_t *value);
};

/* Builds the top tree into walk->root. It keeps the path of the leaf that walk->digest names. */
void gibbon_walk_top_tree(gibbon_walk *walk);

/* Goes to the first value after R of the signature of walk->digest. */
void gibbon_walk_begin(gibbon_walk *walk);

/* The signature's next n bytes. */
void gibbon_walk_produce(gibbon_walk *walk, uint8_t *value);

/* Takes the signature's next n bytes. After the last, walk->root is the root that they lead to. */
void gibbon_walk_consume(gibbon_walk *walk, const uint8_t *value);

#endif
