/* libgibbon on a Verilated gibbon_top: the C interface that the Python package loads beside gibbon.h. */
#ifndef GIBBON_SIM_H
#define GIBBON_SIM_H

#include "gibbon.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A device that is reset and initialised, with the operating system as its random source. Data moves
 * through the stream ports, or else through the registers. NULL if the hardware does not answer. */
gibbon_device *gibbon_sim_open(bool stream_ports);
void gibbon_sim_close(gibbon_device *device);

/* Clock cycles since the device was opened. Another thread may call this and gibbon_sim_cancel. */
uint64_t gibbon_sim_cycles(gibbon_device *device);

/* Makes the call in progress, and every later one, fail at once. The device can then only be closed. */
void gibbon_sim_cancel(gibbon_device *device);

/* Switches an idle device to another back end. */
gibbon_status gibbon_sim_use_unit(gibbon_device *device);
gibbon_status gibbon_sim_use_software(gibbon_device *device);

/* What the lanes have done since the device was opened. */
typedef struct {
  uint64_t prf, f, h, t;    /* Calls of FIPS 205's functions. */
  uint64_t chains, chain_f; /* WOTS+ chain jobs, and the calls of F in them. */

  /* Cycles, summed over the lanes. SHA-512 takes two lanes. */
  uint64_t lane_cycles;  /* Spent on rounds. */
  uint64_t lane_loading; /* With a job but no round: absorbing, or handing over the result. */
  uint64_t idle_walking; /* With no job, while a tree is walked: it waits for an input or for the walk's end. */
  uint64_t idle_output;  /* While the output is emitted. */
  uint64_t idle_input;   /* While the engine waits for input. */
  uint64_t idle_other;   /* Set-up, indices, the verdict, and firmware's turn. */
} gibbon_sim_counts;

void gibbon_sim_count(gibbon_device *device, gibbon_sim_counts *counts);

/* The entropy port. It starts on, with a seed from the operating system. Zeros make every mask zero. */
typedef enum { GIBBON_SIM_ENTROPY_ON, GIBBON_SIM_ENTROPY_ZEROS, GIBBON_SIM_ENTROPY_OFF } gibbon_sim_entropy_mode;

void gibbon_sim_entropy(gibbon_device *device, uint32_t mode, uint64_t seed);

/* Gives the key manager a PARAMS word, and 512 bytes: the words at all of its addresses. NULL silences it. */
void gibbon_sim_sideload(gibbon_device *device, uint32_t params, const uint8_t *words);

/* Raises the escalation input for one cycle. */
void gibbon_sim_escalate(gibbon_device *device);

/* ---- For tests ---- */

/* As gibbon_sim_open, with flip-flops and RAM that start as all zeros (0), all ones (1) or this seed's noise. */
gibbon_device *gibbon_sim_power_up(bool stream_ports, int seed);

/* Each stream port stalls in about `percent` of the cycles. */
void gibbon_sim_stall(gibbon_device *device, uint32_t seed, uint32_t percent);
void gibbon_sim_fail_random(gibbon_device *device, bool fail);
void gibbon_sim_reset(gibbon_device *device);
void gibbon_sim_run(gibbon_device *device, uint64_t cycles);
uint32_t gibbon_sim_read(gibbon_device *device, uint32_t offset);
void gibbon_sim_write(gibbon_device *device, uint32_t offset, uint32_t value);

/* A whole transfer on a port, with a short final beat if need be; false if the port stays stalled. Receiving also
 * fails unless the port marks the final word, and no other, as the last. */
bool gibbon_sim_send(gibbon_device *device, const uint8_t *data, size_t len, bool last);
bool gibbon_sim_receive(gibbon_device *device, uint8_t *data, size_t len);

/* Bit 0 is the done interrupt, bit 1 the error interrupt, bit 2 the alert. */
uint32_t gibbon_sim_interrupts(gibbon_device *device);

/* Whether the latest register access was answered with a bus error. */
bool gibbon_sim_bus_error(gibbon_device *device);

/* Sets the byte strobes of later register writes; they start as 15. */
void gibbon_sim_strobes(gibbon_device *device, uint32_t strobes);

/* How often these bytes stand anywhere in the model's flip-flops, RAM and wires. */
size_t gibbon_sim_find(gibbon_device *device, const uint8_t *bytes, size_t len);

/* The cycles in which the output port has been valid or has shown anything but zeros. */
uint64_t gibbon_sim_output_cycles(gibbon_device *device);

#ifdef __cplusplus
}
#endif

#endif
