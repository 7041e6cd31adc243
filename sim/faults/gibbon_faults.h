/* Fault injection on a Verilated gibbon_top: the C interface that the Python package loads. */
#ifndef GIBBON_FAULTS_H
#define GIBBON_FAULTS_H

#include "gibbon.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One call of gibbon_sign or gibbon_verify. Its buffers must outlive its recording. */
typedef struct {
  gibbon_params params;
  bool signing;
  bool stream_ports;     /* Or else the registers. */
  const uint8_t *key;    /* Private or public. */
  const uint8_t *addrnd; /* Signing only. */
  const uint8_t *message;
  size_t message_len;
  const uint8_t *signature; /* The right one when signing, and an invalid one when verifying. */
  uint64_t entropy_seed;
} gibbon_faults_job;

/* Cycles count from reset. */
typedef struct {
  uint32_t start, end; /* Of the call. */
  uint32_t comparison; /* The first in which a root comparator is busy. */
  uint32_t verdict_read;
} gibbon_faults_times;

typedef struct {
  uint32_t element; /* Its place in the state map. */
  uint32_t bit;
} gibbon_faults_bit;

typedef struct {
  uint32_t status; /* The library's. */
  bool alert;
  bool escaped; /* A word that is not the signature's next was at the boundary, or VERDICT was VALID. */
  uint64_t simulated_cycles;
} gibbon_faults_result;

typedef struct gibbon_faults_chip gibbon_faults_chip;
typedef struct gibbon_faults_recording gibbon_faults_recording;

/* A chip serves one thread. `stopped` is asked now and then, and makes the call in progress give up. */
gibbon_faults_chip *gibbon_faults_open(bool (*stopped)(void));
void gibbon_faults_close(gibbon_faults_chip *chip);

/* The job's run without a fault, which any chip can then use. NULL if it was stopped or took too long. `signature`
 * takes what gibbon_sign wrote. */
gibbon_faults_recording *gibbon_faults_record(gibbon_faults_chip *chip, const gibbon_faults_job *job,
                                              uint32_t max_cycles, gibbon_faults_times *times,
                                              gibbon_faults_result *result, uint8_t *signature);
void gibbon_faults_forget(gibbon_faults_recording *recording);

/* The same run, with these bits flipped at the start of `cycle`. Without `shortcuts` every cycle from reset is
 * simulated, to the same result. False if it was stopped, or if the library never returned. */
bool gibbon_faults_inject(gibbon_faults_chip *chip, const gibbon_faults_recording *recording, uint32_t cycle,
                          const gibbon_faults_bit *bits, size_t count, bool shortcuts, gibbon_faults_result *result,
                          uint8_t *signature);

#ifdef __cplusplus
}
#endif

#endif
