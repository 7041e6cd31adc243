/* Each request is one call of libgibbon, which checks the lengths. No address crosses the link. */
#include "gibbon_bytes.h"
#include "link.h"

enum {
  HELLO,
  SIGNATURE_BYTES,
  KEYGEN,
  LOAD_KEY,
  SIGN_START,
  MESSAGE,
  SECOND_PASS,
  SIGN_READ,
  SIGN_FINISH,
  VERIFY,
  VERIFY_START,
  VERIFY_WRITE,
  VERIFY_FINISH,
  ABORT,
  ZEROIZE,
  OPERATIONS
};

#define MOST_READ_BYTES 512
#define BYTES(field) (field).data, (field).len

static gibbon_device device;
static bool greeted;

static gibbon_status greet(uint8_t *out, size_t *out_len) {
  gibbon_status status = link_open_device(&device);
  greeted = status == GIBBON_OK;
  out[(*out_len)++] = LINK_VERSION;
  return greeted ? gibbon_zeroize(&device) : status; /* An earlier host may have left its key. */
}

/* A field of the wrong size gives no set, which the library refuses. */
static const gibbon_params *params_in(link_field field) {
  return field.len == sizeof(gibbon_params) ? (const gibbon_params *)field.data : NULL;
}

/* The mode, then the context; signing adds addrnd, or nothing for a deterministic signature. */
static const gibbon_options *options_in(link_field field, const link_field *addrnd) {
  static uint8_t context[GIBBON_MAX_CONTEXT_BYTES]; /* It must outlast the request. */
  static gibbon_options options;
  if (device.phase) return NULL; /* The library refuses to start, and the running operation keeps its context. */
  options = (gibbon_options){.mode = field.len ? field.data[0] : GIBBON_PURE, .context = context};
  options.context_len = field.len ? field.len - 1 : 0;
  if (field.len && options.context_len <= sizeof context) copy(context, field.data + 1, options.context_len);
  if (addrnd) {
    options.deterministic = !addrnd->len;
    options.addrnd = addrnd->len ? addrnd->data : NULL;
    options.addrnd_len = addrnd->len;
  }
  return &options;
}

static gibbon_status make_key(const link_field *fields, uint8_t *out, size_t *out_len) {
  const gibbon_params *params = params_in(fields[0]);
  const size_t private_len = gibbon_private_key_bytes(params), public_len = gibbon_public_key_bytes(params);
  *out_len = private_len + public_len;
  return gibbon_keygen_from_seed(&device, params, BYTES(fields[1]), out, private_len, out + private_len, public_len);
}

static uint32_t read_signature(link_field size, uint8_t *out, size_t *out_len) {
  if (size.len != 4 || load_little32(size.data) > MOST_READ_BYTES) return LINK_MALFORMED;
  *out_len = load_little32(size.data);
  return gibbon_sign_read(&device, out, *out_len);
}

uint32_t link_serve(uint8_t operation, const link_field *f, size_t count, uint8_t *out, size_t *out_len) {
  static const uint8_t fields_of[OPERATIONS] = {
      [SIGNATURE_BYTES] = 1, [KEYGEN] = 2, [LOAD_KEY] = 2,     [SIGN_START] = 2,   [MESSAGE] = 1,
      [SIGN_READ] = 1,       [VERIFY] = 5, [VERIFY_START] = 4, [VERIFY_WRITE] = 1,
  };
  if (operation != HELLO && !greeted) return LINK_NO_SESSION;
  if (operation >= OPERATIONS) return link_serve_other(operation, f, count);
  if (count != fields_of[operation]) return LINK_MALFORMED;

  switch (operation) {
    case HELLO:
      return greet(out, out_len);
    case SIGNATURE_BYTES:
      store_little32(out, (uint32_t)gibbon_signature_bytes(params_in(f[0])));
      *out_len = 4;
      return GIBBON_OK;
    case KEYGEN:
      return make_key(f, out, out_len);
    case LOAD_KEY:
      return gibbon_load_key(&device, params_in(f[0]), BYTES(f[1]));
    case SIGN_START:
      return gibbon_sign_start(&device, options_in(f[0], &f[1]));
    case MESSAGE:
      return gibbon_message(&device, BYTES(f[0]));
    case SECOND_PASS:
      return gibbon_sign_second_pass(&device);
    case SIGN_READ:
      return read_signature(f[0], out, out_len);
    case SIGN_FINISH:
      return gibbon_sign_finish(&device);
    case VERIFY:
      return gibbon_verify(&device, params_in(f[0]), BYTES(f[1]), options_in(f[2], NULL), BYTES(f[3]), BYTES(f[4]));
    case VERIFY_START:
      return gibbon_verify_start(&device, params_in(f[0]), BYTES(f[1]), options_in(f[2], NULL), BYTES(f[3]));
    case VERIFY_WRITE:
      return gibbon_verify_write(&device, BYTES(f[0]));
    case VERIFY_FINISH:
      return gibbon_verify_finish(&device, NULL, 0);
    case ABORT:
      return gibbon_abort(&device);
    default:
      return gibbon_zeroize(&device);
  }
}
