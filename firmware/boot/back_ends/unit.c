#include "../rom/back_end.h"

gibbon_status boot_open_device(gibbon_device *device, const gibbon_platform *platform) {
  static gibbon_unit_state state;
  return gibbon_init_unit(device, platform, &state);
}
