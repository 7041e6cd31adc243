#include "soc.h"

void uart_flush(void) {
  while (SOC_REGISTER(SOC_UART_STATUS) & SOC_UART_SENDING) continue;
}

void uart_put(uint8_t byte) {
  uart_flush();
  SOC_REGISTER(SOC_UART_DATA) = byte;
}

uint8_t uart_get(void) {
  while (!(SOC_REGISTER(SOC_UART_STATUS) & SOC_UART_RECEIVED)) continue;
  return (uint8_t)SOC_REGISTER(SOC_UART_DATA);
}

void uart_print(const char *text) {
  while (*text) uart_put((uint8_t)*text++);
}

void uart_print_hex(uint32_t value) {
  for (int shift = 28; shift >= 0; shift -= 4) uart_put((uint8_t)"0123456789abcdef"[value >> shift & 15]);
}

void uart_print_decimal(uint32_t value) {
  if (value >= 10) uart_print_decimal(value / 10);
  uart_put((uint8_t)('0' + value % 10));
}
