/* A payload to start from: `gibbon image --example` signs this one, and `--source` your own. */
#include "soc.h"

int main(void) {
  uart_print("Hello from signed firmware\n");
  return 0;
}
