/* M' of Algorithms 22 to 25: what comes before the caller's message. Private to the library. */
#ifndef GIBBON_MESSAGE_H
#define GIBBON_MESSAGE_H

#include "gibbon.h"

/* Checks the options, which may be NULL, and keeps them in the device. */
GIBBON_MUST_CHECK gibbon_status gibbon_message_set_options(gibbon_device *device, const gibbon_options *options);

/* Around each pass over the message. */
GIBBON_MUST_CHECK gibbon_status gibbon_message_begin(gibbon_device *device);
GIBBON_MUST_CHECK gibbon_status gibbon_message_end(const gibbon_device *device);

#endif
