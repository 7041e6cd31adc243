#include "gibbon_message.h"

#include "gibbon_bytes.h"
#include "gibbon_hash.h"

gibbon_status gibbon_message_set_options(gibbon_device *device, const gibbon_options *options) {
  static const gibbon_options defaults = {0};
  if (!options) options = &defaults;
  if (options->context_len > GIBBON_MAX_CONTEXT_BYTES) return GIBBON_ERROR_CONTEXT;
  bool mode_fits = options->mode == GIBBON_INTERNAL
                       ? options->context_len == 0
                       : options->mode == GIBBON_PURE || gibbon_prehash_bytes(options->mode);
  if (!mode_fits || !is_buffer(options->context, options->context_len)) return GIBBON_ERROR_ARGUMENT;
  copy(&device->options, options, sizeof *options);
  return GIBBON_OK;
}

gibbon_status gibbon_message_prefix(gibbon_device *device, gibbon_absorber *absorb, gibbon_hash *hash) {
  /* The DER encoding of 2.16.840.1.101.3.4.2.x, but for its last arc. */
  static const uint8_t oid[] = {0x06, 0x09, 0x60, 0x86, 0x48, 0x01, 0x65, 0x03, 0x04, 0x02};
  const gibbon_options *options = &device->options;
  if (options->mode == GIBBON_INTERNAL) return GIBBON_OK;

  const uint8_t header[] = {options->mode != GIBBON_PURE, (uint8_t)options->context_len};
  TRY(absorb(device, hash, header, sizeof header));
  TRY(absorb(device, hash, options->context, options->context_len));
  if (options->mode == GIBBON_PURE) return GIBBON_OK;
  TRY(absorb(device, hash, oid, sizeof oid));
  return absorb(device, hash, &options->mode, 1);
}

static gibbon_status send(gibbon_device *device, gibbon_hash *no_hash, const uint8_t *data, size_t len) {
  (void)no_hash;
  return gibbon_device_send(device, data, len);
}

gibbon_status gibbon_message_begin(gibbon_device *device) {
  device->message_len = 0;
  return gibbon_message_prefix(device, send, NULL);
}

gibbon_status gibbon_message_end(gibbon_device *device) {
  size_t expected = gibbon_prehash_bytes(device->options.mode);
  if (expected && device->message_len != expected) return GIBBON_ERROR_ARGUMENT;
  return gibbon_device_send_end(device);
}

static gibbon_status append(gibbon_device *device, const uint8_t *data, size_t len) {
  if (!device || !is_buffer(data, len)) return GIBBON_ERROR_ARGUMENT;
  if (device->phase != FIRST_PASS && device->phase != SECOND_PASS && device->phase != VERIFYING_MESSAGE) {
    return GIBBON_ERROR_SEQUENCE;
  }
  device->message_len += len;
  size_t head = unaligned_head(data, len);
  if (head) {
    TRY(gibbon_device_send(device, data, head));
    data += head;
    len -= head;
  }
  return gibbon_device_send(device, data, len);
}

gibbon_status gibbon_message(gibbon_device *device, const uint8_t *data, size_t len) {
  return gibbon_device_conclude(device, append(device, data, len), NULL, 0);
}
