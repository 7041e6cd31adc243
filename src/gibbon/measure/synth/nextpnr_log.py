"""Follows nextpnr as it runs: notes its progress, and stops it if the design cannot fit or will not route."""

import logging
import math
import re
import time

from gibbon.errors import InputError, ToolError

log = logging.getLogger(__name__)

DEVICE = "LFE5U-85F"

_RESOURCES = {"TRELLIS_COMB": "LUTs", "TRELLIS_FF": "flip-flops", "DP16KD": "block RAMs", "MULT18X18D": "multipliers"}
_USAGE = re.compile(r"Info:\s+(\w+): +(\d+)/ *(\d+) +\d+%")
_ROUTER_ROW = re.compile(r"Info: +iter=\d+ wires=\d+ overused=(\d+)")
_SECONDS_BETWEEN_NOTES = 60
_MOST_RISES = 5  # In a row, from note to note. The router itself never gives up.


class NextpnrLog:
    def __init__(self) -> None:
        self._noted_at = time.monotonic()
        self._overused, self._rises = math.inf, 0

    def hear(self, line: str) -> None:
        if usage := _USAGE.match(line):
            kind, used, available = _RESOURCES.get(usage[1], usage[1]), int(usage[2]), int(usage[3])
            if used > available:
                raise InputError(f"the design does not fit the {DEVICE}: it needs {used:,} {kind} of {available:,}")
            if kind == "LUTs":
                log.info("placing %s LUTs", f"{used:,}")
        elif "Unable to find legal placement" in line:
            raise InputError(f"the design does not fit the {DEVICE}: nextpnr found no legal placement")
        elif line.startswith("Info: Running router2"):
            log.info("routing")
        elif (row := _ROUTER_ROW.match(line)) and time.monotonic() - self._noted_at > _SECONDS_BETWEEN_NOTES:
            self._note(int(row[1]))

    def _note(self, overused: int) -> None:
        self._rises = self._rises + 1 if overused > self._overused else 0
        self._noted_at, self._overused = time.monotonic(), overused
        log.info("%s wires are still used twice", f"{overused:,}")
        if self._rises == _MOST_RISES:
            raise ToolError(f"routing has only got worse for {_MOST_RISES} minutes; try another --placer-seed")
