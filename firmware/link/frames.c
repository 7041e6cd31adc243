/* SLIP frames (RFC 1055) with a CRC-32. The latest answer is kept, so a request that is repeated runs only once. */
#include "gibbon_bytes.h"
#include "link.h"

enum { END = 0xc0, ESCAPE = 0xdb, ESCAPED_END = 0xdc, ESCAPED_ESCAPE = 0xdd };
enum { ID_BYTES = 4, STATUS_BYTES = 4, CRC_BYTES = 4 };

static uint8_t request[LINK_MOST_BYTES], answer[LINK_MOST_BYTES - CRC_BYTES];
static size_t request_len, answer_len;
static bool escaping, overlong;

static uint32_t crc32(const uint8_t *data, size_t len) {
  static const uint32_t of_nibble[16] = {0x00000000, 0x1db71064, 0x3b6e20c8, 0x26d930ac, 0x76dc4190, 0x6b6b51f4,
                                         0x4db26158, 0x5005713c, 0xedb88320, 0xf00f9344, 0xd6d6a3e8, 0xcb61b38c,
                                         0x9b64c2b0, 0x86d3d2d4, 0xa00ae278, 0xbdbdf21c};
  uint32_t crc = UINT32_MAX;
  while (len--) {
    crc ^= *data++;
    crc = crc >> 4 ^ of_nibble[crc & 15];
    crc = crc >> 4 ^ of_nibble[crc & 15];
  }
  return ~crc;
}

static void send_escaped(const uint8_t *data, size_t len) {
  for (; len--; data++) {
    if (*data == END || *data == ESCAPE) link_send(ESCAPE);
    link_send(*data == END ? ESCAPED_END : *data == ESCAPE ? ESCAPED_ESCAPE : *data);
  }
}

static void send_frame(const uint8_t *body, size_t len) {
  uint8_t crc[CRC_BYTES];
  store_little32(crc, crc32(body, len));
  link_send(END);
  send_escaped(body, len);
  send_escaped(crc, sizeof crc);
  link_send(END);
}

/* An operation's code, then its fields, each after two bytes of length. */
static uint32_t serve(const uint8_t *body, size_t len, uint8_t *out, size_t *out_len) {
  link_field fields[LINK_MOST_FIELDS];
  size_t count = 0;
  for (size_t at = 1; at < len; at += 2 + fields[count++].len) {
    if (count == LINK_MOST_FIELDS || len - at < 2) return LINK_MALFORMED;
    fields[count] = (link_field){body + at + 2, body[at] | (size_t)body[at + 1] << 8};
    if (fields[count].len > len - at - 2) return LINK_MALFORMED;
  }
  return link_serve(body[0], fields, count, out, out_len);
}

static void answer_request(size_t len) {
  if (!answer_len || !equal(request, answer, ID_BYTES)) {
    send_frame(request, ID_BYTES); /* The work may take long, so the host hears first that it has begun. */
    wipe(answer, answer_len);
    copy(answer, request, ID_BYTES);
    size_t out_len = 0;
    store_little32(answer + ID_BYTES,
                   serve(request + ID_BYTES, len - ID_BYTES, answer + ID_BYTES + STATUS_BYTES, &out_len));
    answer_len = ID_BYTES + STATUS_BYTES + out_len;
  }
  wipe(request, request_len); /* Now, because the next request may follow the answer at once. */
  request_len = 0;
  send_frame(answer, answer_len);
}

void link_receive(uint8_t byte) {
  if (byte == END) {
    const size_t len = request_len - CRC_BYTES;
    const bool whole = !overlong && request_len > ID_BYTES + CRC_BYTES;
    if (whole && crc32(request, len) == load_little32(request + len)) answer_request(len);
    wipe(request, request_len);
    request_len = 0;
    overlong = false;
  } else if (byte != ESCAPE) {
    overlong |= request_len == sizeof request;
    if (!overlong) request[request_len++] = !escaping ? byte : byte == ESCAPED_END ? END : ESCAPE;
  }
  escaping = byte == ESCAPE;
}
