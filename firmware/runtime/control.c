/* Starting, sleeping and ending. */
#include "soc.h"

#define MIE_EXTERNAL (1u << 11)

/* From the linker script. */
extern uint8_t data_start[], data_end[], data_source[], bss_start[], bss_end[];

/* Called by start.S. */
_Noreturn void soc_start(void);
_Noreturn void soc_trap(uint32_t cause, uint32_t pc, uint32_t value);

void soc_start(void) {
  memmove(data_start, data_source, (uintptr_t)data_end - (uintptr_t)data_start);
  memset(bss_start, 0, (uintptr_t)bss_end - (uintptr_t)bss_start);
  soc_exit((uint8_t)main());
}

void soc_trap(uint32_t cause, uint32_t pc, uint32_t value) {
  uart_print("trap: mcause ");
  uart_print_hex(cause);
  uart_print(", mepc ");
  uart_print_hex(pc);
  uart_print(", mtval ");
  uart_print_hex(value);
  uart_print("\n");
  soc_exit(SOC_EXIT_TRAP);
}

/* An enabled interrupt ends WFI even though, with mstatus.MIE clear, it is not taken. */
static void wait_for(uint32_t interrupts) { __asm__ volatile("csrw mie, %0\n wfi" : : "r"(interrupts) : "memory"); }

void soc_sleep(void) { wait_for(MIE_EXTERNAL); }

void soc_exit(uint8_t code) {
  uart_flush();
  SOC_REGISTER(SOC_EXIT_CODE) = code;
  for (;;) wait_for(0);
}

void soc_jump(uintptr_t entry) {
  __asm__ volatile("fence.i\n jr %0" : : "r"(entry) : "memory");
  __builtin_unreachable();
}
