/* The board's end of the host link, on the software back end. Each chunk of input goes onto the line as it is, or as a
 * frame with the right checksum. Every frame of a request's size must be answered, and a hello must still work. */
#include "link.h"

#include "fuzz.h"

static size_t ends_sent;
static uint8_t sent[16];
static size_t sent_len;

void link_send(uint8_t byte) {
  ends_sent += byte == 0xc0;
  if (byte != 0xc0 && ends_sent == 3 && sent_len < sizeof sent) sent[sent_len++] = byte;
}

gibbon_status link_open_device(gibbon_device *device) { return open_software(device); }

uint32_t link_serve_other(uint8_t operation, const link_field *fields, size_t count) {
  (void)operation, (void)fields, (void)count;
  return LINK_MALFORMED;
}

uint32_t __real_link_serve(uint8_t operation, const link_field *fields, size_t count, uint8_t *out, size_t *out_len);

uint32_t __wrap_link_serve(uint8_t operation, const link_field *fields, size_t count, uint8_t *out, size_t *out_len) {
  const gibbon_params *set = count && fields[0].len == sizeof *set ? (const gibbon_params *)fields[0].data : NULL;
  if (gibbon_seed_bytes(set) && !is_quick(set)) return LINK_MALFORMED;
  return __real_link_serve(operation, fields, count, out, out_len);
}

static void put(uint8_t byte, uint32_t *crc) {
  *crc ^= byte;
  for (int bit = 0; bit < 8; bit++) *crc = *crc >> 1 ^ (*crc & 1 ? 0xedb88320 : 0);
  if (byte == 0xc0 || byte == 0xdb) link_receive(0xdb);
  link_receive(byte == 0xc0 ? 0xdc : byte == 0xdb ? 0xdd : byte);
}

static void request(uint8_t id, const uint8_t *body, size_t len) {
  uint32_t crc = UINT32_MAX, unused = 0;
  link_receive(0xc0);
  ends_sent = sent_len = 0;
  for (int i = 0; i < 4; i++) put(i ? 0 : id, &crc);
  for (size_t i = 0; i < len; i++) put(body[i], &crc);
  for (int i = 0; i < 4; i++) put((uint8_t)(~crc >> 8 * i), &unused);
  link_receive(0xc0);
  assert((ends_sent > 0) == (len > 0 && len + 8 <= LINK_MOST_BYTES));
}

static void greet(void) {
  request(1, (const uint8_t[]){0xff}, 1);
  request(2, (const uint8_t[]){0}, 1);
  assert(ends_sent == 4 && memcmp(sent, "\2\0\0\0\xd2\xa5\x93\x6c\1", 9) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t len) {
  greet();
  for (input in = {data, len}; in.len;) {
    const uint8_t id = take_byte(&in), low = take_byte(&in), high = take_byte(&in);
    size_t size = (low | (size_t)high << 8) % 2048;
    size = size < in.len ? size : in.len;
    for (size_t i = 0; !id && i < size; i++) link_receive(in.data[i]);
    if (id) request(id, in.data, size);
    in.data += size;
    in.len -= size;
  }
  greet();
  return 0;
}
