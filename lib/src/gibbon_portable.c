/* Algorithms 18 to 20, driven by the input as it arrives, as the engine's sequencer is. */
#include "gibbon_portable.h"

#include "gibbon_bytes.h"
#include "gibbon_hash.h"

/* What the operation takes or gives next. */
enum { TAKE_KEY, TAKE_ADDRND, TAKE_RANDOMIZER, TAKE_DIGEST, HASH_FOR_R, HASH_FOR_DIGEST, TAKE_SIGNATURE, GIVE };

static bool verifies(const gibbon_walk *walk) {
  return walk->command == COMMAND_VERIFY || walk->command == COMMAND_VERIFY_DIGEST;
}

static const uint8_t *public_key(const gibbon_walk *walk) { return verifies(walk) ? walk->peer : walk->public_key; }

static gibbon_status check_root(const gibbon_walk *walk, gibbon_status otherwise) {
  size_t n = walk->device->params.n;
  TRY(walk->failure);
  return equal(walk->root, public_key(walk) + n, n) ? GIBBON_OK : otherwise;
}

static gibbon_status give(gibbon_walk *walk, const uint8_t *value) {
  copy(walk->value, value, walk->device->params.n);
  walk->stage = GIVE;
  walk->used = 0;
  return walk->failure;
}

static gibbon_status take_private_key(gibbon_walk *walk, const uint8_t *key, size_t len) {
  size_t n = walk->device->params.n;
  walk->has_key = false;
  TRY(walk->hasher->load_key(walk, key));
  copy(walk->sk_prf, key + n, n);
  copy(walk->public_key, key + 2 * n, len - 2 * n);
  if (walk->command == COMMAND_LOAD_KEY) {
    walk->has_key = true;
    return GIBBON_OK;
  }
  TRY(walk->hasher->open(walk, walk->public_key, true));
  gibbon_walk_top_tree(walk);
  return give(walk, walk->root);
}

static gibbon_status begin_digest(gibbon_walk *walk) {
  walk->stage = HASH_FOR_DIGEST;
  return gibbon_h_msg_begin(walk->device, &walk->message, &walk->device->params, walk->randomizer, public_key(walk));
}

static gibbon_status begin_randomizer(gibbon_walk *walk, const uint8_t *opt_rand) {
  walk->stage = HASH_FOR_R;
  return gibbon_prf_msg_begin(walk->device, &walk->message, &walk->device->params, walk->sk_prf, opt_rand);
}

/* A signer builds the top tree first: a key used with the wrong set would sign twice with one-time keys. */
static gibbon_status begin_trees(gibbon_walk *walk) {
  TRY(walk->hasher->open(walk, public_key(walk), !verifies(walk)));
  if (!verifies(walk)) {
    gibbon_walk_top_tree(walk);
    TRY(check_root(walk, GIBBON_ERROR_KEY));
  }
  gibbon_walk_begin(walk);
  walk->stage = TAKE_SIGNATURE;
  walk->used = 0;
  return verifies(walk) ? walk->failure : give(walk, walk->randomizer);
}

static gibbon_status take_signature(gibbon_walk *walk, const uint8_t *data, size_t len) {
  size_t n = walk->device->params.n;
  while (len && walk->failure == GIBBON_OK) {
    size_t taken = len < n - walk->used ? len : n - walk->used;
    if (taken < n) copy(walk->value + walk->used, data, taken);
    walk->used = (uint8_t)(walk->used + taken);
    if (walk->used == n) {
      gibbon_walk_consume(walk, taken < n ? walk->value : data);
      walk->used = 0;
    }
    data += taken;
    len -= taken;
  }
  return walk->failure;
}

void gibbon_portable_start(gibbon_device *device, uint32_t command) {
  gibbon_walk *walk = device->walk;
  walk->command = (uint8_t)command;
  walk->failure = GIBBON_OK;
  walk->verdict = GIBBON_ERROR_SIGNATURE;
  walk->stage = command == COMMAND_SIGN ? TAKE_ADDRND : command == COMMAND_SIGN_DIGEST ? TAKE_RANDOMIZER : TAKE_KEY;
  if (command == COMMAND_SIGN_DETERMINISTIC) walk->failure = begin_randomizer(walk, walk->public_key);
}

gibbon_status gibbon_portable_send(gibbon_device *device, const uint8_t *data, size_t len, bool last) {
  gibbon_walk *walk = device->walk;
  TRY(walk->failure);
  switch (walk->stage) {
    case TAKE_KEY:
      if (!verifies(walk)) return take_private_key(walk, data, len);
      copy(walk->peer, data, len);
      walk->stage = walk->command == COMMAND_VERIFY ? TAKE_RANDOMIZER : TAKE_DIGEST;
      return GIBBON_OK;
    case TAKE_ADDRND:
      return begin_randomizer(walk, data);
    case TAKE_RANDOMIZER:
      copy(walk->randomizer, data, len);
      walk->stage = TAKE_DIGEST;
      return walk->command == COMMAND_VERIFY ? begin_digest(walk) : GIBBON_OK;
    case TAKE_DIGEST:
      copy(walk->digest, data, len);
      return begin_trees(walk);
    case HASH_FOR_R:
      if (!last) return gibbon_hash_absorb(device, &walk->message, data, len);
      TRY(gibbon_prf_msg_end(device, &walk->message, &device->params, walk->sk_prf, walk->randomizer));
      return begin_digest(walk);
    case HASH_FOR_DIGEST:
      if (!last) return gibbon_hash_absorb(device, &walk->message, data, len);
      TRY(gibbon_h_msg_end(device, &walk->message, walk->digest));
      return begin_trees(walk);
    case TAKE_SIGNATURE:
      if (!last) return take_signature(walk, data, len);
      walk->verdict = check_root(walk, GIBBON_ERROR_SIGNATURE);
      return give(walk, walk->root);
    default:
      return GIBBON_ERROR_SEQUENCE;
  }
}

gibbon_status gibbon_portable_receive(gibbon_device *device, uint8_t *data, size_t words) {
  gibbon_walk *walk = device->walk;
  size_t n = device->params.n;
  for (size_t len = 4 * words, taken; len && walk->failure == GIBBON_OK; data += taken, len -= taken) {
    if (walk->used == n) {
      gibbon_walk_produce(walk, walk->value);
      walk->used = 0;
    }
    taken = len < n - walk->used ? len : n - walk->used;
    copy(data, walk->value + walk->used, taken);
    walk->used = (uint8_t)(walk->used + taken);
  }
  return walk->failure;
}

gibbon_status gibbon_portable_finish(gibbon_device *device) {
  gibbon_walk *walk = device->walk;
  TRY(walk->failure);
  return walk->command == COMMAND_LOAD_KEY ? GIBBON_OK : walk->hasher->close(walk);
}

/* Reading it clears it, as in the hardware. */
gibbon_status gibbon_portable_verdict(gibbon_device *device) {
  gibbon_status verdict = device->walk->verdict;
  device->walk->verdict = GIBBON_ERROR_SIGNATURE;
  return verdict;
}

uint32_t gibbon_portable_status(const gibbon_device *device) {
  return device->walk->has_key ? STATUS_KEY_VALID_MASK : 0;
}

static void forget(gibbon_walk *walk) { wipe(&walk->message, sizeof *walk - offsetof(gibbon_walk, message)); }

gibbon_status gibbon_portable_interrupt(gibbon_device *device, uint32_t command) {
  gibbon_walk *walk = device->walk;
  gibbon_hash_wipe(&walk->message);
  if (command == COMMAND_ZEROIZE) forget(walk);
  return walk->hasher->interrupt(walk, command);
}

gibbon_status gibbon_portable_init(gibbon_device *device, const gibbon_platform *platform,
                                   const struct gibbon_backend *backend, const struct gibbon_hasher *hasher,
                                   gibbon_walk *walk) {
  if (!HAS_BACKENDS) return GIBBON_ERROR_UNSUPPORTED;
  TRY(gibbon_device_init(device, platform, backend, walk));
  walk->hasher = hasher;
  walk->device = device;
  forget(walk);
  return GIBBON_OK;
}
