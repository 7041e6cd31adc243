#include "../rom/back_end.h"

gibbon_status boot_open_device(gibbon_device *device, const gibbon_platform *platform) {
  static gibbon_software_state state;
  return gibbon_init_software(device, platform, &state);
}
