#include "window.h"

#include "gibbon_bytes.h"
#include "gibbon_hardware.h"
#include "gibbon_walk.h"

/* The rest of ADRS is zero. */
enum { KEY_PAIR = 5, CHAIN = 9, FORS_LEAF = 3 };

static size_t secret_bytes(const window_request *request) {
  return (request->key_in_shares ? 6u : 2u) * request->params.n;
}

/* Starts LOAD_KEY or KEYGEN, which differ in how much of the public key follows the secrets. */
static gibbon_status send_key(gibbon_device *device, const window_request *request, uint32_t command, size_t values) {
  copy(&device->params, &request->params, sizeof device->params);
  gibbon_hardware_start(device, COMMAND_ABORT); /* For the set that it leaves in PARAMS. */
  TRY(gibbon_hardware_interrupt(device, COMMAND_ABORT));
  write_register(device, REG_PARAMS, read_register(device, REG_PARAMS) | PUT(request->key_in_shares, PARAMS_IN_SHARES));
  write_register(device, REG_COMMAND, command);
  return gibbon_hardware_send(device, request->key, secret_bytes(request) + values * request->params.n, false);
}

static gibbon_status load_key(gibbon_device *device, const window_request *request) {
  if (!request->key_in_shares) return gibbon_load_key(device, &request->params, request->key, 4u * request->params.n);
  TRY(send_key(device, request, COMMAND_LOAD_KEY, 2));
  copy(&device->key_params, &request->params, sizeof device->key_params);
  return gibbon_hardware_finish(device);
}

static gibbon_status run_secret_job(gibbon_device *device, const window_request *request) {
  gibbon_walk *walk = device->walk;
  bool fors = request->window == WINDOW_FORS_LEAF;
  uint32_t steps = fors ? 1 : (1u << request->params.lg_w) - 1;
  uint32_t job =
      PUT(UNIT_CHAIN, JOB_OPERATION) | PUT(fors ? FORS_PRF : WOTS_PRF, JOB_ADRS_TYPE) | PUT(steps, JOB_SECOND);

  copy(&device->params, &request->params, sizeof device->params);
  walk->failure = GIBBON_OK;
  TRY(walk->hasher->open(walk, request->key + secret_bytes(request), true));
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
  if (request->window == WINDOW_CHAIN && !hasher) return send_key(signer, request, COMMAND_KEYGEN, 1);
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
