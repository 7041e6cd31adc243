#include "window.h"

#include "gibbon_bytes.h"
#include "gibbon_walk.h"

/* The rest of ADRS is zero. */
enum { KEY_PAIR = 5, CHAIN = 9, FORS_LEAF = 3 };

static gibbon_status load_key(gibbon_device *device, const window_request *request) {
  size_t n = request->params.n;
  if (!request->key_in_shares) return gibbon_load_key(device, &request->params, request->key, 4 * n);
  return gibbon_load_key_shares(device, &request->params, request->key, 6 * n, request->key + 6 * n, 2 * n);
}

static gibbon_status make_key(gibbon_device *device, const window_request *request) {
  size_t n = request->params.n;
  uint8_t private_key[4 * GIBBON_MAX_N], public_key[2 * GIBBON_MAX_N];
  return gibbon_keygen_from_seed(device, &request->params, request->key, 3 * n, private_key, 4 * n, public_key, 2 * n);
}

static gibbon_status run_secret_job(gibbon_device *device, const window_request *request) {
  gibbon_walk *walk = device->walk;
  const uint8_t *pk_seed = request->key + (request->key_in_shares ? 6 : 2) * request->params.n;
  bool fors = request->window == WINDOW_FORS_LEAF;
  uint32_t steps = fors ? 1 : (1u << request->params.lg_w) - 1;
  uint32_t job =
      PUT(UNIT_CHAIN, JOB_OPERATION) | PUT(fors ? FORS_PRF : WOTS_PRF, JOB_ADRS_TYPE) | PUT(steps, JOB_SECOND);

  copy(&device->params, &request->params, sizeof device->params);
  walk->failure = GIBBON_OK;
  TRY(walk->hasher->open(walk, pk_seed, true));
  window_begins(device);
  walk->hasher->run(walk, job, KEY_PAIR, fors ? 0 : CHAIN, fors ? FORS_LEAF : 0);
  return walk->failure;
}

static gibbon_status sign(gibbon_device *device, const window_request *request) {
  gibbon_options options = {.addrnd = request->addrnd, .addrnd_len = request->params.n};
  window_begins(device);
  TRY(gibbon_sign_start(device, &options));
  TRY(gibbon_message(device, request->message, sizeof request->message));
  TRY(gibbon_sign_second_pass(device));
  if (request->window == WINDOW_PRF_MSG) return GIBBON_OK;

  TRY(gibbon_message(device, request->message, sizeof request->message));
  uint8_t piece[256];
  for (size_t left = gibbon_signature_bytes(&request->params), len; left; left -= len) {
    len = left < sizeof piece ? left : sizeof piece;
    TRY(gibbon_sign_read(device, piece, len));
  }
  return gibbon_sign_finish(device);
}

gibbon_status run_window(gibbon_device *signer, gibbon_device *hasher, const window_request *request) {
  trace_begins(signer);
  if (request->window == WINDOW_CHAIN && !hasher) return make_key(signer, request);
  if (request->window == WINDOW_KEY_LOAD) window_begins(signer);
  TRY(load_key(signer, request));
  switch (request->window) {
    case WINDOW_KEY_LOAD:
      return GIBBON_OK;
    case WINDOW_FORS_LEAF:
    case WINDOW_CHAIN:
      return run_secret_job(hasher, request);
    default:
      return sign(signer, request);
  }
}
