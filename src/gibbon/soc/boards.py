"""The SoC on an FPGA board, with the host link in its ROM."""

import struct
from dataclasses import dataclass

from gibbon import sources
from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.simulator.binding import xof_defines
from gibbon.soc.design import SOURCE_LISTS, design_files
from gibbon.soc.firmware import Program, build_program

BOARDS = ("ulx3s", "cw305")


@dataclass(frozen=True)
class Board:
    top: str
    files: dict[str, bytes]
    sources: tuple[str, ...]  # The arguments that make a compiler read them.


def link_program(config: Config, *, capture: bool = False) -> Program:
    files = sources.read_folder("firmware/link")
    if capture:
        names = (
            "firmware/capture/capture.c",
            "firmware/leakage/trigger.h",
            "sim/leakage/window.h",
            "sim/leakage/window.c",
        )
        files |= {name: (sources.ROOT / name).read_bytes() for name in names}
    includes = ("-Ilib/src", "-Ifirmware/link", "-Isim/leakage")
    return build_program(files, "rom", *xof_defines(config.xof), flags=includes)


def link_board(name: str, config: Config) -> Board:
    """A signing device. The CW305's also serves windows for power traces."""
    if name not in BOARDS:
        raise InputError(f"unknown board {name!r:.40}; choose from {', '.join(BOARDS)}")
    if not (config.engine or config.hash_unit):
        raise InputError("the host link needs engine or hash_unit")
    if name == "ulx3s" and (config.masked or config.shuffle):
        raise InputError("masked and shuffle need an entropy source to sign, and the ULX3S has none")
    return board(name, config, link_program(config, capture=name == "cw305").image)


def board(name: str, config: Config, rom: bytes, image: bytes = b"") -> Board:
    """Only the ULX3S has memory for an image."""
    files, options = design_files(config) | {"rom.hex": _hex_words(rom + bytes(-len(rom) % 4))}, []
    if name == "ulx3s":
        flash = image.ljust(len(image) + -len(image) % 4096 or 4096, b"\xff")
        files["image.hex"] = _hex_words(flash)
        options.append(f"-GImageBytes={len(flash)}")
    return Board(f"soc_{name}", files, (*options, *SOURCE_LISTS, f"soc/boards/soc_{name}.sv"))


def _hex_words(data: bytes) -> bytes:
    return b"".join(b"%08x\n" % word for (word,) in struct.iter_unpack("<I", data))
