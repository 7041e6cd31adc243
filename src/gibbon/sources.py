"""Where the RTL, the C library, the firmware and the simulator harnesses are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries those folders inside the package; an editable install uses the checkout's.
ROOT = _PACKAGE / "shipped" if (_PACKAGE / "shipped").is_dir() else _PACKAGE.parents[1]


def read_folder(name: str, *, nested: bool = True) -> dict[str, bytes]:
    """Every file below one of those folders, by its path from ROOT."""
    paths = sorted(path for path in (ROOT / name).glob("**/[!.]*" if nested else "[!.]*") if path.is_file())
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}
