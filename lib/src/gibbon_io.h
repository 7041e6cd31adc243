/* Register access. Define GIBBON_EXTERNAL_IO to supply the two functions yourself, as the simulator does. */
#ifndef GIBBON_IO_H
#define GIBBON_IO_H

#include <stdint.h>

#ifdef GIBBON_EXTERNAL_IO

uint32_t gibbon_io_read(uintptr_t base, uint32_t offset);
void gibbon_io_write(uintptr_t base, uint32_t offset, uint32_t value);

#else

static inline uint32_t gibbon_io_read(uintptr_t base, uint32_t offset) {
  return *(const volatile uint32_t *)(base + offset);
}

static inline void gibbon_io_write(uintptr_t base, uint32_t offset, uint32_t value) {
  *(volatile uint32_t *)(base + offset) = value;
}

#endif

#endif
