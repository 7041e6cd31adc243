"""`gibbon export`: a folder that a chip team can use without Python."""

import contextlib
from pathlib import Path

from gibbon import sources
from gibbon.config import Config
from gibbon.errors import InputError
from gibbon.exporting.design import BUSES, FILE_LIST, LINT_WAIVERS, STREAMS, TOP, exported_files
from gibbon.files import Output, StrPath, about_file, same_file, write_outputs

__all__ = ["BUSES", "FILE_LIST", "LINT_WAIVERS", "STREAMS", "TOP", "export", "exported_files", "write_folder"]


def export(
    folder: StrPath, config: Config | None = None, *, bus: str = "apb4", streams: str = "plain", replace: bool = False
) -> list[Path]:
    """Writes an export into `folder` and returns its files. A file that differs is replaced only on request."""
    from gibbon.exporting.kit import kit_files  # It signs, so it depends on much that depends on this module.

    config = config or Config.preset()
    files = exported_files(config, bus, streams)
    return write_folder(folder, files | kit_files(config, files, bus, streams), replace=replace)


def write_folder(folder: StrPath, contents: dict[str, bytes], *, replace: bool = False) -> list[Path]:
    """With the licence, and all of it or nothing."""
    folder = Path(folder)
    if same_file(folder, sources.ROOT):
        raise InputError(f"{folder}: holds Gibbon's own sources; export to another folder")
    licence = {"LICENSE-gibbon": (sources.ROOT / "LICENSE").read_bytes()}
    files = {folder / name: data for name, data in (contents | licence).items()}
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
