#include "gibbon_message.h"

#include "gibbon_bytes.h"
#include "gibbon_engine.h"

/* 0 unless the mode is a pre-hash. */
static size_t digest_bytes(uint8_t mode) {
  static const uint8_t by_arc[] = {
#define GIBBON_PREHASH(id, name, arc, bytes) [arc] = (bytes),
#include "gibbon_prehashes.def"
#undef GIBBON_PREHASH
  };
  return mode < sizeof by_arc ? by_arc[mode] : 0;
}

gibbon_status gibbon_message_set_options(gibbon_device *device, const gibbon_options *options) {
  static const gibbon_options defaults = {0};
  if (!options) options = &defaults;
  if (options->context_len > GIBBON_MAX_CONTEXT_BYTES) return GIBBON_ERROR_CONTEXT;
  bool mode_fits = options->mode == GIBBON_INTERNAL ? options->context_len == 0
                                                    : options->mode == GIBBON_PURE || digest_bytes(options->mode);
  if (!mode_fits || !is_buffer(options->context, options->context_len)) return GIBBON_ERROR_ARGUMENT;
  copy(&device->options, options, sizeof *options);
  return GIBBON_OK;
}

gibbon_status gibbon_message_begin(gibbon_device *device) {
  /* The DER encoding of 2.16.840.1.101.3.4.2.x, but for its last arc. */
  static const uint8_t oid[] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
  const gibbon_options *options = &device->options;
  device->message_len = 0;
  if (options->mode == GIBBON_INTERNAL) return GIBBON_OK;

  const uint8_t header[] = {options->mode != GIBBON_PURE, (uint8_t)options->context_len};
  TRY(gibbon_engine_send(device, header, sizeof header, false));
  TRY(gibbon_engine_send(device, options->context, options->context_len, false));
  if (options->mode == GIBBON_PURE) return GIBBON_OK;
  TRY(gibbon_engine_send(device, oid, sizeof oid, false));
  return gibbon_engine_send(device, &options->mode, 1, false);
}

gibbon_status gibbon_message_end(const gibbon_device *device) {
  size_t expected = digest_bytes(device->options.mode);
  if (expected && device->message_len != expected) return GIBBON_ERROR_ARGUMENT;
  return gibbon_engine_send(device, NULL, 0, true);
}

static gibbon_status append(gibbon_device *device, const uint8_t *data, size_t len) {
  if (!device || !is_buffer(data, len)) return GIBBON_ERROR_ARGUMENT;
  if (device->phase != FIRST_PASS && device->phase != SECOND_PASS && device->phase != VERIFYING_MESSAGE) {
    return GIBBON_ERROR_SEQUENCE;
  }
  device->message_len += len;
  return gibbon_engine_send(device, data, len, false);
}

gibbon_status gibbon_message(gibbon_device *device, const uint8_t *data, size_t len) {
  return gibbon_engine_conclude(device, append(device, data, len), NULL, 0);
}
