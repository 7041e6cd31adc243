"""The memory map, read from the RTL's package and written again for C and for the linker."""

import re

from gibbon import sources

# A ROM's variables and stack take this much at the top of the RAM.
_ROM_WORKSPACE_BYTES = 16 * 1024


def _read_map() -> dict[str, int]:
    text = (sources.ROOT / "soc/soc_map_pkg.sv").read_text(encoding="utf-8")
    rows = re.findall(r"^ *localparam logic \[31:0\] (\w+) = 32'h(\w+);", text, re.MULTILINE)
    hardware = {re.sub(r"\B(?=[A-Z])", "_", name).upper(): int(value, 16) for name, value in rows}
    return hardware | {"LOAD_BYTES": hardware["RAM_BYTES"] - _ROM_WORKSPACE_BYTES, "EXIT_TRAP": 255}


MAP = _read_map()
"""ROM_BASE, RAM_BYTES and so on. LOAD_BYTES is how much of the RAM, from its base, a ROM leaves free."""


def generated_files() -> dict[str, bytes]:
    return {
        "soc_map.h": "".join(f"#define SOC_{name} {value:#x}u\n" for name, value in MAP.items()).encode(),
        "soc_map.ld": "".join(f"SOC_{name} = {value:#x};\n" for name, value in MAP.items()).encode(),
    }
