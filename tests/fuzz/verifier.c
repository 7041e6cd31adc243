/* Edits a valid signature, its key, message, set and options. Only the unedited whole may verify, and streaming in
 * any pieces must agree with one call. Buffers have their exact sizes, so that the sanitizer sees any overrun. */
#include "fuzz.h"

/* A changed message or R must not lead to the same leaves by chance, so the digest has 64 bits. */
static const gibbon_params sets[] = {
    {GIBBON_SHAKE, 16, 1, 1, 2, 32, 2}, {GIBBON_SHA2, 16, 2, 2, 2, 32, 3}, {GIBBON_SHA2, 24, 1, 1, 2, 32, 2}};
enum { SETS = sizeof sets / sizeof *sets };
enum { PARAMS, KEY, CONTEXT, MESSAGE, SIGNATURE, PARTS };

typedef struct {
  uint8_t *bytes;
  size_t len;
} part;

static gibbon_device device;
static part valid[SETS][PARTS];

static part copy_of(const void *bytes, size_t old_len, size_t len) {
  part copy = {calloc(len, 1), len};
  if (len && old_len) memcpy(copy.bytes, bytes, len < old_len ? len : old_len);
  return copy;
}

static void sign(const gibbon_params *params, part *parts) {
  uint8_t seed[96] = {1}, key[128];
  const size_t n = params->n;
  parts[PARAMS] = copy_of(params, sizeof *params, sizeof *params);
  parts[KEY] = copy_of(NULL, 0, 2 * n);
  parts[CONTEXT] = copy_of("context", 7, 7);
  parts[MESSAGE] = copy_of("message", 7, 32);
  parts[SIGNATURE] = copy_of(NULL, 0, gibbon_signature_bytes(params));
  const gibbon_options options = {.deterministic = true, .context = parts[CONTEXT].bytes, .context_len = 7};
  assert(gibbon_keygen_from_seed(&device, params, seed, 3 * n, key, 4 * n, parts[KEY].bytes, 2 * n) == GIBBON_OK);
  assert(gibbon_sign(&device, params, key, 4 * n, &options, parts[MESSAGE].bytes, 32, parts[SIGNATURE].bytes,
                     parts[SIGNATURE].len) == GIBBON_OK);
}

static bool verifies_in_pieces(const part *parts, const gibbon_options *options, size_t piece) {
  const gibbon_params *params = (const gibbon_params *)parts[PARAMS].bytes;
  const part signature = parts[SIGNATURE];
  size_t at = signature.len < params->n ? signature.len : params->n;
  gibbon_status status =
      gibbon_verify_start(&device, params, parts[KEY].bytes, parts[KEY].len, options, signature.bytes, at);
  if (status == GIBBON_OK) status = gibbon_message(&device, parts[MESSAGE].bytes, parts[MESSAGE].len);
  for (; status == GIBBON_OK && at < signature.len; at += piece) {
    status =
        gibbon_verify_write(&device, signature.bytes + at, signature.len - at < piece ? signature.len - at : piece);
  }
  return status == GIBBON_OK && gibbon_verify_finish(&device, NULL, 0) == GIBBON_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
  if (!valid[0][PARAMS].len) {
    assert(open_software(&device) == GIBBON_OK);
    for (size_t set = 0; set < SETS; set++) sign(&sets[set], valid[set]);
  }
  input in = {data, len};
  const part *original = valid[take_byte(&in) % SETS];
  const uint8_t mode = take_byte(&in);
  const size_t piece = 1u + take_byte(&in);
  part parts[PARTS];
  for (size_t i = 0; i < PARTS; i++) parts[i] = copy_of(original[i].bytes, original[i].len, original[i].len);

  while (in.len >= 4) {
    const uint8_t choice = take_byte(&in), low = take_byte(&in), high = take_byte(&in), value = take_byte(&in);
    part *edited = &parts[choice % PARTS];
    const size_t place = (low | (size_t)high << 8) % 8192;
    if (choice >= 128 && edited != &parts[PARAMS]) {
      part resized = copy_of(edited->bytes, edited->len, place);
      free(edited->bytes);
      *edited = resized;
    } else if (edited->len) {
      edited->bytes[place % edited->len] ^= value;
    }
  }

  /* A verifier cannot tell a SHA2 set from its twin with the Keccak PRF. */
  gibbon_params *params = (gibbon_params *)parts[PARAMS].bytes, seen = *params;
  if (seen.family == GIBBON_SHA2_KECCAK_PRF) seen.family = GIBBON_SHA2;
  bool unedited = mode == GIBBON_PURE && memcmp(&seen, original[PARAMS].bytes, sizeof seen) == 0;
  for (size_t i = KEY; i < PARTS; i++) {
    unedited =
        unedited && parts[i].len == original[i].len && memcmp(parts[i].bytes, original[i].bytes, parts[i].len) == 0;
  }
  const gibbon_options options = {.mode = mode, .context = parts[CONTEXT].bytes, .context_len = parts[CONTEXT].len};
  const gibbon_status status =
      gibbon_verify(&device, params, parts[KEY].bytes, parts[KEY].len, &options, parts[MESSAGE].bytes,
                    parts[MESSAGE].len, parts[SIGNATURE].bytes, parts[SIGNATURE].len);
  assert((status == GIBBON_OK) == unedited);
  assert(verifies_in_pieces(parts, &options, piece) == unedited);
  for (size_t i = 0; i < PARTS; i++) free(parts[i].bytes);
  return 0;
}
