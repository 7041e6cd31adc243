/* A program that is loaded at the start of the RAM, and entered at its first byte. */
INCLUDE soc_map.ld

MEMORY {
  CODE : ORIGIN = SOC_RAM_BASE, LENGTH = SOC_RAM_BYTES
}
REGION_ALIAS("DATA", CODE)

SECTIONS {
  .head : { KEEP(*(.start)) KEEP(*(.vectors)) } > CODE
}

INCLUDE sections.ld

ASSERT(data_end <= SOC_RAM_BASE + SOC_LOAD_BYTES, "the program is too large for the ROM to load")
