"""The size of a design's gibbon_ram instances, which must be black boxes."""

import re

from gibbon.errors import ToolError
from gibbon.measure.synth.design import RAM_PREFIX

DUMP_RAMS = f"dump t:{RAM_PREFIX}*"


def ram_bits(log: str) -> int:
    """Depth times width of each instance that DUMP_RAMS printed."""
    bits = 0
    for instance in re.findall(rf"^ *cell \\{RAM_PREFIX}.*?^ *end$", log, re.MULTILINE | re.DOTALL):
        values = dict(re.findall(r"parameter (?:signed )?\\(\w+) (\S+)", instance))
        if not {"Depth", "Width"} <= values.keys():
            raise ToolError(f"every instance of {RAM_PREFIX} must set Depth and Width")
        bits += _rtlil_number(values["Depth"]) * _rtlil_number(values["Width"])
    return bits


def _rtlil_number(text: str) -> int:
    """From 40 or 6'101000."""
    return int(text.partition("'")[2].lstrip("s"), 2) if "'" in text else int(text)
