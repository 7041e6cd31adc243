/* What a program for the reference SoC has. It starts in `int main(void)`, whose result goes to soc_exit. */
#ifndef SOC_H
#define SOC_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "soc_map.h"

#define SOC_REGISTER(address) (*(volatile uint32_t *)(address))

int main(void);

/* Lets the UART finish, shows the code on the SoC's pins and sleeps for good. A trap prints its cause and exits with
 * SOC_EXIT_TRAP. */
_Noreturn void soc_exit(uint8_t code);

/* Starts code that was written to the RAM. It traps unless SOC_RAM_FETCH_KEY has been written to SOC_RAM_FETCH. */
_Noreturn void soc_jump(uintptr_t entry);

/* Sleeps until the wake pin is raised. */
void soc_sleep(void);

/* Clock cycles since reset. */
static inline uint64_t soc_cycles(void) {
  uint32_t low = SOC_REGISTER(SOC_CYCLES_LOW);
  return (uint64_t)SOC_REGISTER(SOC_CYCLES_HIGH) << 32 | low;
}

static inline void gpio_write(uint32_t pins) { SOC_REGISTER(SOC_GPIO_OUT) = pins; }
static inline uint32_t gpio_read(void) { return SOC_REGISTER(SOC_GPIO_IN); }

/* These wait for the line. */
void uart_put(uint8_t byte);
uint8_t uart_get(void);
void uart_flush(void);
void uart_print(const char *text);
void uart_print_hex(uint32_t value); /* Eight digits. */
void uart_print_decimal(uint32_t value);

/* There is no C library, and the compiler may call these unasked. */
void *memcpy(void *restrict to, const void *restrict from, size_t len);
void *memmove(void *to, const void *from, size_t len);
void *memset(void *to, int byte, size_t len);
int memcmp(const void *a, const void *b, size_t len);

#endif
