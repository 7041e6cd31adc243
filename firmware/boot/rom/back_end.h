/* A ROM links one file of ../back_ends. */
#ifndef BOOT_BACK_END_H
#define BOOT_BACK_END_H

#include "gibbon.h"

GIBBON_MUST_CHECK gibbon_status boot_open_device(gibbon_device *device, const gibbon_platform *platform);

#endif
