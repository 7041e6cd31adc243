/* Runs one window of `gibbon tvla` on the CPU alone. sim/leakage/soc_bench.cpp is the other end. */
#include "soc.h"
#include "trigger.h"
#include "window.h"

#define REQUEST ((const window_request *)SOC_RAM_BASE)

void trace_begins(gibbon_device *device) {
  if (REQUEST->with_key_load) window_begins(device);
}

void window_begins(gibbon_device *device) {
  (void)device;
  gpio_write(TRIGGER_PIN);
}

int main(void) {
  static gibbon_device device;
  static gibbon_software_state state;
  static const gibbon_platform platform = {0};
  if (gibbon_init_software(&device, &platform, &state) != GIBBON_OK) return 1;
  soc_sleep();
  if (run_window(&device, &device, REQUEST) != GIBBON_OK) return 1;
  gpio_write(0);
  return 0;
}
