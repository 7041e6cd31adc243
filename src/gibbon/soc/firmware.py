"""Builds programs for the SoC, once for each content of their sources."""

import logging
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from gibbon import sources
from gibbon.cache import cache_folder, content_key, make_once
from gibbon.files import write_tree
from gibbon.soc.memory_map import generated_files
from gibbon.toolchain import FIRMWARE

log = logging.getLogger(__name__)

_FLAGS_FILE = "firmware/compile_flags.txt"
_INCLUDES = ("-I.", "-Ilib/include", "-Ifirmware/runtime")


@dataclass(frozen=True)
class Program:
    image: bytes  # What the memory holds, from its base.
    elf: Path  # With symbols, in the cache.


def build_program(
    files: Mapping[str, bytes], memory: Literal["rom", "ram"], *defines: str, flags: tuple[str, ...] = ()
) -> Program:
    """Links the .c and .S among `files`, which are contents by relative path, with the runtime and libgibbon.

    A file with the path of one of theirs replaces it. `flags` go to the compiler after the usual ones.
    """
    flags = (*flags, *(f"-D{define}" for define in defines))
    tree = sources.read_folder("lib") | sources.read_folder("firmware/runtime") | generated_files() | dict(files)
    tree[_FLAGS_FILE] = (sources.ROOT / _FLAGS_FILE).read_bytes()
    key = content_key(tree, memory, flags, Path(__file__).read_bytes(), FIRMWARE.identity())
    image = cache_folder() / "firmware" / f"{key}.bin"
    elf = image.with_suffix(".elf")

    def build() -> None:
        FIRMWARE.path("clang")  # Installs the tools, so that the notes come in order.
        log.info("building firmware (once)")
        with tempfile.TemporaryDirectory(dir=image.parent, prefix="build-") as name:
            folder = Path(name)
            write_tree(folder, tree)
            own = [name for name in tree if name in files or name.startswith(("lib/src/", "firmware/runtime/"))]
            objects = [_compile(folder, name, flags) for name in own if name.endswith((".c", ".S"))]
            link = ("ld.lld", "--gc-sections", "-L.", "-Lfirmware/runtime", f"-Tfirmware/runtime/{memory}.ld", *objects)
            FIRMWARE.run(*link, "-o", "program.elf", cwd=folder)
            FIRMWARE.run("llvm-objcopy", "-O", "binary", "program.elf", "program.bin", cwd=folder)
            (folder / "program.elf").replace(elf)
            (folder / "program.bin").replace(image)

    make_once(image, image.with_suffix(".lock"), build)
    return Program(image.read_bytes(), elf)


def _compile(folder: Path, name: str, flags: tuple[str, ...]) -> str:
    # Clang's driver and the compiler behind it take a name that starts with - or @ for an option.
    output = f"./{name}.o"
    FIRMWARE.run("clang", f"@{_FLAGS_FILE}", *_INCLUDES, *flags, "-c", f"./{name}", "-o", output, cwd=folder)
    return output
