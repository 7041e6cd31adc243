/* libgibbon's software back end on this machine: the C interface that the Python package loads beside gibbon.h. */
#ifndef GIBBON_HOST_H
#define GIBBON_HOST_H

#include "gibbon.h"

/* An initialised device, with the operating system as its random source; NULL if there is no memory for it. */
gibbon_device *gibbon_host_open(void);

/* Wipes and frees it. */
void gibbon_host_close(gibbon_device *device);

#endif
