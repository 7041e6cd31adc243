"""The SoC's RTL: Gibbon's, Ibex's from its package, and soc/."""

from pathlib import Path

import pythondata_cpu_ibex

from gibbon import sources
from gibbon.config import Config
from gibbon.exporting import FILE_LIST, LINT_WAIVERS, exported_files

# What a compiler needs to read the files below, and the same with Verilator's waivers.
SOURCE_LISTS = ("-F", FILE_LIST, "-F", "ibex/files.f", "-F", "soc/files.f")
DESIGN_ARGUMENTS = (LINT_WAIVERS, "soc/lint.vlt", *SOURCE_LISTS)

_IBEX_INCLUDES = ("prim_assert*", "prim_flop_macros.sv", "dv_fcov_macros.svh")


def design_files(config: Config) -> dict[str, bytes]:
    gibbon = {name: data for name, data in exported_files(config).items() if not name.startswith("lib/")}
    soc = sources.read_folder("soc")
    ibex_list = soc.pop("soc/ibex.f")
    return gibbon | soc | {"ibex/files.f": ibex_list} | _ibex_files(ibex_list.decode().split())


def _ibex_files(entries: list[str]) -> dict[str, bytes]:
    root = Path(pythondata_cpu_ibex.data_location)
    paths: list[Path] = []
    for entry in entries:
        if entry.startswith("+incdir+"):
            folder = root / entry.removeprefix("+incdir+")
            paths += sorted(path for pattern in _IBEX_INCLUDES for path in folder.glob(pattern))
        elif not entry.startswith("+"):
            paths.append(root / entry)
    return {f"ibex/{path.relative_to(root).as_posix()}": path.read_bytes() for path in paths}
