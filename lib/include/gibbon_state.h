/* The library's structures, laid out here only so that callers can allocate them. gibbon.h includes this file. */
#ifndef GIBBON_STATE_H
#define GIBBON_STATE_H

/* Lets values move a word at a time. */
#ifdef __cplusplus
#define GIBBON_WORD_ALIGNED alignas(uint32_t)
#else
#define GIBBON_WORD_ALIGNED _Alignas(uint32_t)
#endif

struct gibbon_hash {
  union {
    uint8_t sponge[200];
    struct {
      uint64_t words[8]; /* SHA-256 uses their upper halves. */
      uint8_t block[128];
    } sha2;
  } state;
  uint64_t length;
  uint8_t function;
  uint8_t suffix;
  uint8_t position; /* In the block, or in the output. */
  bool reading;

  /* Only for H_msg. */
  uint8_t n, m;
  uint16_t exact_length; /* 0 if the message may have any. */
  GIBBON_WORD_ALIGNED uint8_t mgf1_seed[2 * GIBBON_MAX_N];
};

struct gibbon_device {
  gibbon_platform platform;
  const struct gibbon_backend *backend;
  struct gibbon_walk *walk; /* NULL on the engine. */
  gibbon_params key_params;
  gibbon_params params;
  gibbon_options options;
  uint8_t phase;
  uint8_t word[4];
  uint8_t expected[GIBBON_MAX_DIGEST_BYTES]; /* PK.root, or the claimed digest. */
  size_t signature_left;
  uint64_t message_len;
  uint64_t first_pass_len;
};

/* The portable algorithm's progress through an operation. */
struct gibbon_walk {
  const struct gibbon_hasher *hasher;
  gibbon_device *device;

  /* Zeroize wipes all from here on. */
  gibbon_hash message;
  gibbon_status failure, verdict;

  uint64_t tree;
  uint32_t key_pair; /* The leaf of that tree. */
  uint32_t target;   /* The leaf of the tree being walked; for FORS, counted across all k trees. */
  uint16_t checksum;
  uint8_t layer, fors_tree;
  uint8_t index; /* Of the tree's next value. */
  uint8_t h_prime, len1, len, lg_w, last_digit;
  bool fors, top;          /* What kind of tree is being walked, */
  uint8_t height, secrets; /* and its shape. */
  uint8_t command, stage;
  uint8_t used; /* Bytes of `value`. */
  bool has_key;

  GIBBON_WORD_ALIGNED uint8_t sk_prf[GIBBON_MAX_N];
  uint8_t public_key[2 * GIBBON_MAX_N];
  uint8_t peer[2 * GIBBON_MAX_N]; /* The public key of a verification. */
  uint8_t randomizer[GIBBON_MAX_N];
  uint8_t digest[64];
  uint8_t value[GIBBON_MAX_N];
  uint8_t root[GIBBON_MAX_N + 1];
};

struct gibbon_unit_state {
  struct gibbon_walk walk;
};

/* 133 chains, two authentication paths of 25, and the node that climbs. */
#define GIBBON_SLOTS 184

struct gibbon_software_state {
  struct gibbon_walk walk;
  GIBBON_WORD_ALIGNED uint8_t sk_seed[GIBBON_MAX_N];
  uint8_t slots[GIBBON_SLOTS][GIBBON_MAX_N];
  gibbon_hash prf_start, chain_start, node_start, hash;
};

#endif
