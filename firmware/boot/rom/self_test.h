#ifndef BOOT_SELF_TEST_H
#define BOOT_SELF_TEST_H

#include "gibbon.h"
#include "outcome.h"

/* A known signature must verify, and must not for another message. It uses the hash functions that `params` does. */
GIBBON_MUST_CHECK boot_outcome boot_self_test(gibbon_device *device, const gibbon_params *params);

#endif
