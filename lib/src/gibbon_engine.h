/* Talking to the engine: commands, its two streams, and bounded waits. Private to the library. */
#ifndef GIBBON_ENGINE_H
#define GIBBON_ENGINE_H

#include "gibbon.h"
#include "gibbon_regs.h"

/* Returns early from a function that gives a gibbon_status. */
#define TRY(call)                             \
  do {                                        \
    gibbon_status status_ = (call);           \
    if (status_ != GIBBON_OK) return status_; \
  } while (0)

/* gibbon_device's phase. */
enum { IDLE, MAKING_KEY, FIRST_PASS, SECOND_PASS, READING_SIGNATURE, VERIFYING_MESSAGE, WRITING_SIGNATURE };

/* GIBBON_OK if neither the library nor the hardware has an operation in progress. */
GIBBON_MUST_CHECK gibbon_status gibbon_engine_check_idle(const gibbon_device *device);

GIBBON_MUST_CHECK gibbon_status gibbon_engine_check_key(const gibbon_device *device);

/* Gives an idle engine a command, for a set that is in range, and enters `phase`. */
void gibbon_engine_start(gibbon_device *device, uint32_t command, const gibbon_params *params, uint8_t phase);

/* Outside a message, len is a multiple of four. `last` ends a message or a signature. */
GIBBON_MUST_CHECK gibbon_status gibbon_engine_send(const gibbon_device *device, const uint8_t *data, size_t len,
                                                   bool last);

GIBBON_MUST_CHECK gibbon_status gibbon_engine_receive(const gibbon_device *device, uint8_t *data, size_t words);

/* Waits for the operation's end, and says how it went. */
GIBBON_MUST_CHECK gibbon_status gibbon_engine_finish(gibbon_device *device);

/* GIBBON_OK only if the verification that has just finished found the signature valid. */
GIBBON_MUST_CHECK gibbon_status gibbon_engine_verdict(const gibbon_device *device);

/* Every public call ends here: a failure zeroes the output and, unless the device was busy, aborts. */
GIBBON_MUST_CHECK gibbon_status gibbon_engine_conclude(gibbon_device *device, gibbon_status status, uint8_t *output,
                                                       size_t output_len);

#endif
