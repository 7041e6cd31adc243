/* What follows the head of any program. */
ENTRY(start)

SECTIONS {
  .text : { *(.text .text.*) } > CODE
  .rodata : { *(.rodata .rodata.* .srodata .srodata.*) . = ALIGN(8); } > CODE
  .data : ALIGN(8) { data_start = .; *(.data .data.* .sdata .sdata.*) data_end = .; } > DATA AT > CODE
  .bss (NOLOAD) : ALIGN(8) { bss_start = .; *(.bss .bss.* .sbss .sbss.*) bss_end = .; } > DATA
  /DISCARD/ : { *(.eh_frame) }
}

data_source = LOADADDR(.data);
stack_top = SOC_RAM_BASE + SOC_RAM_BYTES;

ASSERT(stack_top - bss_end >= 6K, "less than 6 KiB is left for the stack")
