#include "../rom/back_end.h"

gibbon_status boot_open_device(gibbon_device *device, const gibbon_platform *platform) {
  return gibbon_init(device, platform);
}
