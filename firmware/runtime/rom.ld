/* A program in the ROM. Its variables and stack keep to the top of the RAM, above what it may load. */
INCLUDE soc_map.ld

MEMORY {
  CODE : ORIGIN = SOC_ROM_BASE, LENGTH = SOC_ROM_BYTES
  DATA : ORIGIN = SOC_RAM_BASE + SOC_LOAD_BYTES, LENGTH = SOC_RAM_BYTES - SOC_LOAD_BYTES
}

SECTIONS {
  .head : { KEEP(*(.vectors)) KEEP(*(.start)) } > CODE
}

INCLUDE sections.ld

ASSERT(start == SOC_ROM_BASE + 0x80, "Ibex starts 0x80 bytes into the ROM")
