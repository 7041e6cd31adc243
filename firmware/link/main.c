/* Makes the SoC a signing device on its UART. */
#include "gibbon_regs.h"
#include "link.h"
#include "soc.h"

void link_send(uint8_t byte) { uart_put(byte); }

gibbon_status link_open_device(gibbon_device *device) {
  static const gibbon_platform platform = {.base = SOC_GIBBON_BASE};
  static gibbon_unit_state state;
  if (SOC_REGISTER(SOC_GIBBON_BASE + REG_CAPABILITIES) & CAPABILITIES_ENGINE_MASK)
    return gibbon_init(device, &platform);
  return gibbon_init_unit(device, &platform, &state);
}

/* firmware/capture has its own. */
__attribute__((weak)) uint32_t link_serve_other(uint8_t operation, const link_field *fields, size_t count) {
  (void)operation, (void)fields, (void)count;
  return LINK_MALFORMED;
}

int main(void) {
  for (;;) link_receive(uart_get());
}
