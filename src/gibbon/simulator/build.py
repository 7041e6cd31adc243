"""Builds the simulator of a configuration, once for each content of its sources."""

import logging
import os
import platform
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gibbon import sources
from gibbon.cache import cache_folder, content_key, make_once
from gibbon.config import Config
from gibbon.exporting import FILE_LIST, LINT_WAIVERS, TOP, exported_files
from gibbon.files import write_tree
from gibbon.toolchain import SIMULATION, use_system_tools

log = logging.getLogger(__name__)

_VERILATOR_FLAGS = ("--cc", "-O3", "--x-assign", "fast", "--x-initial", "unique", "-Wno-fatal", "--no-assert")
_COMMON_FLAGS = ("-fPIC", "-fno-semantic-interposition", "-DGIBBON_EXTERNAL_IO", "-Ilib/include", "-Ilib/src", "-Isim")
_C_FLAGS = ("-std=c11", "-O2")
_CXX_FLAGS = ("-std=c++20", "-Imodel")
_HOT, _COLD = "-O3", "-O0"
# Python may have loaded an older C++ runtime, or another configuration's model: share no symbol with either.
_LINK_FLAGS = ("-shared", "-pthread", "-static-libstdc++", "-static-libgcc", "-Wl,--version-script=exports,-z,defs")
_EXPORTS = b"{ global: gibbon_*; local: *; };\n"


def simulator_path(config: Config) -> Path:
    files = exported_files(config) | sources.read_folder("sim")
    # This file is part of the key because it holds the flags.
    key = content_key(
        files, Path(__file__).read_bytes(), SIMULATION.identity(), platform.machine(), platform.libc_ver()
    )
    library = cache_folder() / "simulators" / f"{key}.so"

    def build() -> None:
        SIMULATION.path("verilator")  # Installs the tools, so that the notes come in order.
        log.info("building the simulator for this configuration (once)")
        with tempfile.TemporaryDirectory(dir=library.parent, prefix="build-") as name:
            _build(Path(name), files).replace(library)

    make_once(library, library.with_suffix(".lock"), build)
    return library


def _build(folder: Path, files: dict[str, bytes]) -> Path:
    """Calls the compilers itself, because Verilator's makefiles refuse folders with spaces in their names."""
    write_tree(folder, files | {"exports": _EXPORTS})
    design = ("--top-module", TOP, LINT_WAIVERS, "-F", FILE_LIST, "sim/lane_probe.sv")
    SIMULATION.run("verilator", *_VERILATOR_FLAGS, "--Mdir", "model", *design, cwd=folder)
    include = Path(SIMULATION.run("verilator", "--getenv", "VERILATOR_ROOT", cwd=folder).strip("\n"), "include")
    cxx = ("g++", *_CXX_FLAGS, "-isystem", str(include), "-isystem", str(include / "vltstd"))
    # Conda's specs hold the cache's path unquoted, for a run-time search path that is not needed here.
    specs = () if use_system_tools() else ("-specs=builtin.specs",)

    # Verilator's headers are slow to parse, so each kind of its files is compiled as one.
    model = sorted(path.name for path in (folder / "model").glob("*.cpp"))
    units = {
        "hot": [name for name in model if "__Slow" not in name],
        "runtime": ["verilated.cpp", "verilated_threads.cpp"],
        "cold": [name for name in model if "__Slow" in name],
    }
    for unit, names in units.items():
        (folder / f"{unit}.cpp").write_text("".join(f'#include "{name}"\n' for name in names), encoding="utf-8")
    commands: list[tuple[str, ...]] = [(*cxx, _COLD if unit == "cold" else _HOT, f"{unit}.cpp") for unit in units]
    commands += [(*cxx, _HOT, name) for name in files if Path(name).match("sim/*.cpp")]
    commands += [("gcc", *_C_FLAGS, name) for name in files if Path(name).match("lib/src/*.c")]

    def compile_object(command: tuple[str, ...]) -> str:
        output = f"{command[-1]}.o"
        SIMULATION.run(*command, *specs, *_COMMON_FLAGS, "-c", "-o", output, cwd=folder)
        return output

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        objects = list(pool.map(compile_object, commands))
    SIMULATION.run("g++", *specs, *_LINK_FLAGS, "-o", "simulator.so", *objects, cwd=folder)
    return folder / "simulator.so"
