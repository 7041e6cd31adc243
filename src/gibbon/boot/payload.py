"""Programs for the ROM to load: raw binaries that start at the base of the RAM."""

from collections.abc import Sequence
from pathlib import Path

from gibbon import sources
from gibbon.boot.image import MAGIC, MAX_PAYLOAD_BYTES
from gibbon.errors import InputError
from gibbon.files import StrPath, about_file, read_limited
from gibbon.soc import build_program

MAX_SOURCE_BYTES = 16 << 20

_COMPILED = (".c", ".S")


def load_payload(path: StrPath) -> bytes:
    """Refuses the files that are easily mistaken for a raw binary, and would be signed but never run."""
    with about_file(path):
        if Path(path).suffix in _COMPILED:
            raise InputError("is source code, not a raw binary; --source builds it")
        with Path(path).open("rb") as stream:
            payload = stream.read(MAX_PAYLOAD_BYTES + 1)
        if payload.startswith(b"\x7fELF") or Path(path).suffix.lower() in (".hex", ".ihex", ".srec"):
            raise InputError("is an ELF or hex file, not a raw binary; convert it with `objcopy -O binary`")
        if payload.startswith(MAGIC):
            raise InputError("already has an image's header; give the payload itself")
        if len(payload) > MAX_PAYLOAD_BYTES:
            raise InputError(f"is larger than the {MAX_PAYLOAD_BYTES >> 10} KiB that the ROM can load")
        if not payload:
            raise InputError("is empty")
        return payload


def build_payload(paths: Sequence[StrPath]) -> bytes:
    """Compiles the .c and .S files with the SoC's runtime and libgibbon. They can include the others by name."""
    files: dict[str, bytes] = {}
    for path in map(Path, paths):
        with about_file(path):
            name, content = f"payload/{path.name}", read_limited(path, MAX_SOURCE_BYTES)
            if files.setdefault(name, content) != content:
                raise InputError("another source has the same name, and all are built in one folder")
    if not any(name.endswith(_COMPILED) for name in files):
        raise InputError("a payload needs at least one .c or .S source")
    return build_program(files, "ram").image


def example_payload() -> bytes:
    """Prints a greeting."""
    return build_program(sources.read_folder("firmware/boot/example"), "ram").image
