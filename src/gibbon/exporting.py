"""The RTL and the C library, set to one configuration."""

import contextlib
import re
from pathlib import Path

from gibbon import sources
from gibbon.config import Config
from gibbon.errors import GibbonError, InputError
from gibbon.files import Output, StrPath, about_file, same_file, write_outputs

TOP = "gibbon_top"
FILE_LIST = "files.f"
LINT_WAIVERS = "rtl/lint.vlt"
CONFIG_PACKAGE = "rtl/gibbon_config_pkg.sv"


def exported_files(config: Config) -> dict[str, bytes]:
    """The sources of an export, by relative path."""
    files = sources.read_folder("rtl") | sources.read_folder("lib")
    files[FILE_LIST] = b"".join(b"rtl/%s\n" % name for name in files.pop("rtl/files.f").split())
    files[CONFIG_PACKAGE] = _configure(files[CONFIG_PACKAGE].decode(), config).encode()
    return files


def _configure(package: str, config: Config) -> str:
    only_set = config.only_set.public.register if config.only_set else 0
    for name, value in (vars(config) | {"only_set": only_set}).items():
        package, count = re.subn(rf"\b({name}: )\d+", rf"\g<1>{value:d}", package)
        if count != 1:
            raise GibbonError(f"{CONFIG_PACKAGE} must set {name} exactly once")
    return package


def export(folder: StrPath, config: Config | None = None, *, replace: bool = False) -> list[Path]:
    """Writes an export into `folder` and returns its files. A file that differs is replaced only on request."""
    folder = Path(folder)
    if same_file(folder, sources.ROOT):
        raise InputError(f"{folder}: holds Gibbon's own sources; export to another folder")
    licence = {"LICENSE-gibbon": (sources.ROOT / "LICENSE").read_bytes()}
    files = {folder / name: data for name, data in (exported_files(config or Config.preset()) | licence).items()}
    with contextlib.ExitStack() as undo:
        for parent in sorted({parent for path in files for parent in path.parents}):
            if not parent.is_dir():
                with about_file(parent):
                    parent.mkdir()
                undo.callback(parent.rmdir)
        write_outputs([(Output(path, replace), data) for path, data in files.items() if not _holds(path, data)])
        undo.pop_all()
    return list(files)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data
