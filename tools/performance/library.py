"""libgibbon's size on RV32IMC."""

import tempfile
from pathlib import Path

from gibbon import Config, HardwareError, sources
from gibbon.soc import build_program, run_soc
from gibbon.toolchain import FIRMWARE

_HERE = Path(__file__).parent
_INITS = {"Engine": "gibbon_init", "Unit": "gibbon_init_unit"}


def sizes() -> dict[str, tuple[int, int]]:
    """For each back end, the bytes of code and constants, and of stack."""
    stacks = stack_bytes()
    return {name: (section_bytes(init)[0], stack) for (name, init), stack in zip(_INITS.items(), stacks, strict=True)}


def section_bytes(init: str) -> tuple[int, ...]:
    """Text, data and bss, with the back end that this function starts."""
    lib = sources.ROOT / "lib"
    flags = [f"@{sources.ROOT}/firmware/compile_flags.txt", f"-DINIT={init}", f"-I{lib}/include"]
    link = ["-nostdlib", "-fuse-ld=lld", "-Wl,--gc-sections,-e,calls,-u,sets", "-o", "elf"]
    with tempfile.TemporaryDirectory() as folder:
        FIRMWARE.run("clang", *flags, _HERE / "footprint.c", *sorted(lib.glob("src/*.c")), *link, cwd=Path(folder))
        return tuple(map(int, FIRMWARE.run("llvm-size", "elf", cwd=Path(folder)).splitlines()[1].split()[:3]))


def stack_bytes() -> tuple[int, ...]:
    """On the engine and on the unit."""
    rom = build_program({"stack.c": (_HERE / "stack.c").read_bytes()}, "rom")
    run = run_soc(Config.preset(), rom.image, b"", max_cycles=20_000_000)
    if run.exit_code != 0:
        raise HardwareError(f"stack.c ended with {run.exit_code}")
    return tuple(map(int, run.uart.split()))
