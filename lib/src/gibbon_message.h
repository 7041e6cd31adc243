/* M' of Algorithms 22 to 25: what comes before the caller's message. Private to the library. */
#ifndef GIBBON_MESSAGE_H
#define GIBBON_MESSAGE_H

#include "gibbon.h"

/* Checks the options, which may be NULL, and keeps them in the device. */
GIBBON_MUST_CHECK gibbon_status gibbon_message_set_options(gibbon_device *device, const gibbon_options *options);

/* Hands the prefix that the device's options call for to `absorb`, in pieces. */
typedef gibbon_status gibbon_absorber(gibbon_device *device, gibbon_hash *hash, const uint8_t *data, size_t len);
GIBBON_MUST_CHECK gibbon_status gibbon_message_prefix(gibbon_device *device, gibbon_absorber *absorb,
                                                      gibbon_hash *hash);

/* Around each pass over the message. */
GIBBON_MUST_CHECK gibbon_status gibbon_message_begin(gibbon_device *device);
GIBBON_MUST_CHECK gibbon_status gibbon_message_end(gibbon_device *device);

#endif
