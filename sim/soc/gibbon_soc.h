/* The Verilated SoC: the C interface that the Python package loads. One SoC serves one thread at a time. */
#ifndef GIBBON_SOC_H
#define GIBBON_SOC_H

#include "gibbon_sim.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gibbon_soc gibbon_soc;

/* Just out of reset. The ROM holds zeros, the flash is erased to ones, and the RAM holds noise. */
gibbon_soc *gibbon_soc_open(void);
void gibbon_soc_close(gibbon_soc *soc);

/* Where these bytes of the ROM, RAM or flash are kept, to read or write between runs; NULL if no memory has them. */
uint8_t *gibbon_soc_memory(gibbon_soc *soc, uint32_t address, size_t len);

/* Runs until the CPU sleeps, which gives true, or for this many cycles. */
bool gibbon_soc_run(gibbon_soc *soc, uint64_t cycles);

/* Raises the external interrupt, until a run finds the CPU awake. */
void gibbon_soc_wake(gibbon_soc *soc);

uint64_t gibbon_soc_cycles(gibbon_soc *soc);
void gibbon_soc_count(gibbon_soc *soc, gibbon_sim_counts *counts);

/* -1 until the firmware has written one. */
int gibbon_soc_exit_code(gibbon_soc *soc);

uint32_t gibbon_soc_gpio(gibbon_soc *soc);
void gibbon_soc_set_gpio(gibbon_soc *soc, uint32_t pins);

/* As their namesakes in gibbon_sim.h. The escalation input is raised for the next cycle that runs. */
void gibbon_soc_entropy(gibbon_soc *soc, uint32_t mode, uint64_t seed);
void gibbon_soc_sideload(gibbon_soc *soc, uint32_t params, const uint8_t *words);
void gibbon_soc_escalate(gibbon_soc *soc);
bool gibbon_soc_alert(gibbon_soc *soc);

/* Queues bytes for the UART's input, and takes up to `len` that it has sent. */
void gibbon_soc_uart_write(gibbon_soc *soc, const uint8_t *data, size_t len);
size_t gibbon_soc_uart_read(gibbon_soc *soc, uint8_t *data, size_t len);

#ifdef __cplusplus
}
#endif

#endif
