/* What the mailbox needs of a program: the functions that a host may call by name. */
#ifndef SERVICE_H
#define SERVICE_H

#include "gibbon.h"

typedef void any_function(void);

typedef struct {
  const char *name;
  size_t name_bytes;
  any_function *function;
} service_offer;

#define OFFER(function) {#function, sizeof #function, (any_function *)function}

/* It ends with an entry of zeros. */
extern const service_offer service_offers[];

/* Gibbon's registers, and the host's randomness. */
extern const gibbon_platform service_platform;

#endif
