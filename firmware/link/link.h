/* The device's end of the host link, which docs/boards.md defines. src/gibbon/link is the other end. */
#ifndef LINK_H
#define LINK_H

#include "gibbon.h"

#define LINK_VERSION 1
#define LINK_MOST_BYTES 1024 /* In a frame, with its checksum. */
#define LINK_MOST_FIELDS 6

/* Statuses beside libgibbon's. */
enum { LINK_MALFORMED = 0x100, LINK_NO_SESSION = 0x101 };

typedef struct {
  const uint8_t *data;
  size_t len;
} link_field;

/* ---- frames.c ---- */

/* Takes the line's next byte. If that ends a sound request, it answers before it returns. */
void link_receive(uint8_t byte);

/* ---- requests.c ---- */

/* Runs a request. `out` has room for LINK_MOST_BYTES less 12. */
uint32_t link_serve(uint8_t operation, const link_field *fields, size_t count, uint8_t *out, size_t *out_len);

/* ---- The program's ---- */

void link_send(uint8_t byte);
gibbon_status link_open_device(gibbon_device *device);

/* Runs an operation that requests.c does not know, and gives its status. */
uint32_t link_serve_other(uint8_t operation, const link_field *fields, size_t count);

#endif
