/* The engine's operations in C, for the unit and software back ends. The functions are those of struct
 * gibbon_backend. Private to the library. */
#ifndef GIBBON_PORTABLE_H
#define GIBBON_PORTABLE_H

#include "gibbon_walk.h"

GIBBON_MUST_CHECK gibbon_status gibbon_portable_init(gibbon_device *device, const gibbon_platform *platform,
                                                     const struct gibbon_backend *backend,
                                                     const struct gibbon_hasher *hasher, gibbon_walk *walk);

uint32_t gibbon_portable_status(const gibbon_device *device);
void gibbon_portable_start(gibbon_device *device, uint32_t command);
gibbon_status gibbon_portable_send(gibbon_device *device, const uint8_t *data, size_t len, bool last);
gibbon_status gibbon_portable_receive(gibbon_device *device, uint8_t *data, size_t words);
gibbon_status gibbon_portable_finish(gibbon_device *device);
gibbon_status gibbon_portable_verdict(gibbon_device *device);
gibbon_status gibbon_portable_interrupt(gibbon_device *device, uint32_t command);

/* The members of a struct gibbon_backend that both back ends share. */
#define PORTABLE_OPERATIONS                                                                         \
  .start = gibbon_portable_start, .send = gibbon_portable_send, .receive = gibbon_portable_receive, \
  .finish = gibbon_portable_finish, .verdict = gibbon_portable_verdict, .interrupt = gibbon_portable_interrupt

#endif
