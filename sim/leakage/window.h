/* What one trace does. The same C drives the IP from a testbench, and runs as firmware on the SoC. */
#ifndef GIBBON_WINDOW_H
#define GIBBON_WINDOW_H

#include "gibbon.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { WINDOW_KEY_LOAD, WINDOW_PRF_MSG, WINDOW_FORS_LEAF, WINDOW_CHAIN, WINDOW_SIGNATURE };

/* It holds no pointer, so that it can be copied into the SoC's RAM. src/gibbon/leakage/bench.py fills it. */
typedef struct {
  uint64_t entropy_seed;
  uint8_t window;
  bool masks;         /* Or else the entropy port gives zeros. */
  bool with_key_load; /* The trace starts before the key is loaded, and not at the window. */
  bool key_in_shares;
  uint8_t key[8 * GIBBON_MAX_N]; /* SK.seed and SK.prf, once or as three shares; then PK.seed and PK.root. */
  uint8_t addrnd[GIBBON_MAX_N];
  uint8_t message[32];
  gibbon_params params;
} window_request;

/* The bench's. The first is called as the trace begins, the second just before the window's work is ordered. */
void trace_begins(gibbon_device *device);
void window_begins(gibbon_device *device);

/* `signer` takes the key and signs. `hasher` runs single jobs: it is a device with the unit or the software back end,
 * or NULL if there is none, and then the chain is key generation's first. A short window's work may outlast the call.
 */
gibbon_status run_window(gibbon_device *signer, gibbon_device *hasher, const window_request *request);

#ifdef __cplusplus
}
#endif

#endif
