"""Builds the boot ROM, and runs it on the simulated SoC."""

import re
from dataclasses import dataclass

from gibbon import sources
from gibbon.boot import known_answer
from gibbon.boot.image import check_key
from gibbon.config import Config
from gibbon.errors import HardwareError, InputError
from gibbon.keys import Key
from gibbon.parameters import SHAKE256
from gibbon.simulator.binding import Params
from gibbon.soc import MAP, Program, Soc, build_program
from gibbon.targets import Progress, choose_target

PAYLOAD_CYCLES = 10_000_000

# The back end of libgibbon that the ROM uses on each target.
_BACK_ENDS = {"soc": "engine", "soc-unit": "unit", "soc-software": "software"}

_KEY_SLOT_BYTES = 72  # key_slot in firmware/boot/rom/main.c.
_VERDICT = re.compile(rb"ROM: (?:verified in (\d+) cycles|refused: (.*))\n")
_POLL_CYCLES = 10_000


@dataclass(frozen=True)
class Boot:
    refusal: str | None  # The ROM's reason; None if it started the payload.
    cycles: int  # From reset to the verdict.
    uart: bytes  # The ROM's line, then whatever the payload sent.
    exit_code: int | None  # The payload's, or the ROM's after a refusal; None if there was none in time.

    @property
    def booted(self) -> bool:
        return self.refusal is None


def rom_program(key: Key, on: str = "soc", *, one_set: bool = False) -> Program:
    """The ROM's code. `one_set` is for hardware that is cut to the key's set."""
    if on not in _BACK_ENDS:
        raise InputError(f"the ROM runs on {', '.join(_BACK_ENDS)}, not {on!r}")
    back_end = f"firmware/boot/back_ends/{_BACK_ENDS[on]}.c"
    files = sources.read_folder("firmware/boot/rom") | {back_end: (sources.ROOT / back_end).read_bytes()}
    if one_set:
        files[known_answer.SOURCE] = known_answer.source(key.params.public)
    return build_program(files, "rom", *(["GIBBON_DIRECT_CALLS"] if on == "soc" else []))


def build_rom(key: Key, on: str = "soc", *, one_set: bool = False) -> bytes:
    """The whole ROM, with the public key in its last bytes."""
    check_key(key)
    slot = bytes(Params.of(key.params.public)) + b"\0" + key.public_key.data
    code = rom_program(key, on, one_set=one_set).image
    return code + bytes(MAP["ROM_BYTES"] - _KEY_SLOT_BYTES - len(code)) + slot.ljust(_KEY_SLOT_BYTES, b"\0")


def boot(
    key: Key,
    image: bytes,
    config: Config | None = None,
    *,
    on: str | None = None,
    payload_cycles: int = PAYLOAD_CYCLES,
    progress: Progress | None = None,
) -> Boot:
    """Resets a SoC that has the key in its ROM and the image in its flash. By default on `soc`, or else `soc-unit`."""
    config = config or Config.preset()
    target = choose_target(config, on or ("soc" if config.engine else "soc-unit"))
    target.require(config, key.params)
    if target.level and config.xof != SHAKE256:
        raise InputError(f"the ROM does not run on hardware with xof = {config.xof}")
    rom = build_rom(key, target.name, one_set=bool(target.level and config.only_set))
    with Soc(config if target.level else None, rom, image, progress=progress) as soc:
        return run_rom(soc, payload_cycles)


def run_rom(soc: Soc, payload_cycles: int = PAYLOAD_CYCLES) -> Boot:
    # The first line is the ROM's, whatever a payload prints or exits with later.
    uart, asleep = b"", False
    while b"\n" not in uart and not asleep:
        asleep = soc.run(_POLL_CYCLES)
        uart += soc.read_uart()
    verdict = _VERDICT.match(uart)
    if not verdict:
        raise HardwareError(f"the ROM ended with no verdict: {uart!r:.100}")
    soc.run(payload_cycles)
    uart += soc.read_uart()
    if verdict[1]:
        return Boot(None, int(verdict[1]), uart, soc.exit_code)
    return Boot(verdict[2].decode(), soc.cycles, uart, soc.exit_code)
