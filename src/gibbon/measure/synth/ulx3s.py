"""A bitstream of the whole SoC for the ULX3S 85F, with its firmware in block RAM."""

from dataclasses import dataclass

from gibbon.boot.rom import boot, build_rom
from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.keys import Key
from gibbon.measure.synth.design import Design
from gibbon.measure.synth.ecp5 import DEFAULT_SEED, Ecp5Result, place_and_route, synthesise
from gibbon.measure.synth.yosys import scratch_folder
from gibbon.soc.boards import board
from gibbon.toolchain.yowasp import run_yowasp

CLOCK_MHZ = 25
# Of the chip's 208 block RAMs of 2 KiB, the SoC's ROM and RAM take up to 96, and 16 are left for Gibbon.
MAX_IMAGE_BYTES = 192 << 10

_PINS = "soc/boards/ulx3s.lpf"


@dataclass(frozen=True)
class Bitstream:
    routed: Ecp5Result
    data: bytes | None  # None if timing does not close at the board's clock.


def board_design(config: Config, key: Key, image: bytes) -> Design:
    """soc_ulx3s with its memories' contents. The image cannot change later, so the ROM must accept it in simulation."""
    if len(image) > MAX_IMAGE_BYTES:
        raise InputError(f"the image has {len(image):,} bytes; the board's block RAM holds {MAX_IMAGE_BYTES:,}")
    on = "soc" if config.engine else "soc-unit"
    if refusal := boot(key, image, config, on=on, payload_cycles=0).refusal:
        raise InputError(f"the ROM would refuse this image: {refusal}")
    return Design(**vars(board("ulx3s", config, build_rom(key, on, one_set=bool(config.only_set)), image)))


def build_bitstream(design: Design, seed: int = DEFAULT_SEED) -> Bitstream:
    """Of a design with the ports of soc_ulx3s."""
    with scratch_folder(design.files) as folder:
        # The router goes back to connections that miss the clock, which are mostly on nets of high fan-out.
        options = ("--tmg-ripup", "--lpf", _PINS, "--textcfg", "routed.cfg")
        routed = place_and_route(synthesise(design, folder), folder, seed, *options)
        if routed.fmax_mhz < CLOCK_MHZ:
            return Bitstream(routed, None)
        run_yowasp("ecppack", "--compress", "routed.cfg", "board.bit", cwd=folder)
        return Bitstream(routed, (folder / "board.bit").read_bytes())
