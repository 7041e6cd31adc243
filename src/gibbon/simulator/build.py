"""Builds shared libraries from C, C++ and RTL, once for each content of their sources."""

import logging
import os
import platform
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from gibbon import sources
from gibbon.cache import cache_folder, content_key, make_once
from gibbon.config import Config
from gibbon.exporting import FILE_LIST, LINT_WAIVERS, TOP, exported_files
from gibbon.files import write_tree
from gibbon.toolchain import SIMULATION, use_system_tools

log = logging.getLogger(__name__)

VERILATOR_FLAGS = ("--cc", "-O3", "--no-assert", "--x-assign", "fast", "--x-initial", "unique", "-Wno-fatal")
_COMMON_FLAGS = ("-fPIC", "-fno-semantic-interposition", "-I.", "-Ilib/include", "-Ilib/src", "-Isim")
_C_FLAGS = ("-std=c11", "-O3")
_CXX_FLAGS = ("-std=c++20", "-Imodel")
_MODEL_OPTIMISATION = {"hot": "-O3", "runtime": "-O2", "cold": "-O0"}
# Python may have loaded an older C++ runtime, or another configuration's model: share no symbol with either.
_LINK_FLAGS = ("-shared", "-pthread", "-static-libstdc++", "-static-libgcc", "-Wl,--version-script=exports,-z,defs")
_EXPORTS = b"{ global: gibbon_*; local: *; };\n"


@dataclass(frozen=True)
class Recipe:
    """Every .c and .cpp among the files is compiled."""

    what: str
    files: dict[str, bytes]
    design: tuple[str, ...] = ()  # Verilator's arguments, if there is RTL.
    flags: tuple[str, ...] = ()  # For compiling and linking.


def simulator_path(config: Config) -> Path:
    return library_path(simulator_recipe(config))


def simulator_recipe(config: Config) -> Recipe:
    """gibbon_top, with libgibbon driving its pins."""
    harness = sources.read_folder("sim", nested=False)
    probes = (name for name in harness if name.endswith(".sv"))
    design = ("--top-module", TOP, LINT_WAIVERS, "-F", FILE_LIST, *probes)
    files = exported_files(config) | harness
    return Recipe("the simulator for this configuration", files, design, ("-DGIBBON_EXTERNAL_IO",))


def library_path(recipe: Recipe) -> Path:
    # This file is part of the key because it holds the flags.
    key = content_key(
        recipe, Path(__file__).read_bytes(), SIMULATION.identity(), platform.machine(), platform.libc_ver()
    )
    library = cache_folder() / "simulators" / f"{key}.so"

    def build() -> None:
        SIMULATION.path("verilator" if recipe.design else "gcc")  # Installs the tools, so that the notes come in order.
        log.info("building %s (once)", recipe.what)
        with tempfile.TemporaryDirectory(dir=library.parent, prefix="build-") as name:
            _build(Path(name), recipe).replace(library)

    make_once(library, library.with_suffix(".lock"), build)
    return library


def _build(folder: Path, recipe: Recipe) -> Path:
    """Calls the compilers itself, because Verilator's makefiles refuse folders with spaces in their names."""
    write_tree(folder, recipe.files | {"exports": _EXPORTS})
    commands = _verilate(folder, recipe) if recipe.design else []
    commands += [("gcc", *_C_FLAGS, name) for name in recipe.files if name.endswith(".c")]
    # Conda's specs hold the cache's path unquoted, for a run-time search path that is not needed here.
    flags = recipe.flags if use_system_tools() else ("-specs=builtin.specs", *recipe.flags)

    def compile_object(command: tuple[str, ...]) -> str:
        output = f"{command[-1]}.o"
        SIMULATION.run(*command, *flags, *_COMMON_FLAGS, "-c", "-o", output, cwd=folder)
        return output

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        objects = list(pool.map(compile_object, commands))
    SIMULATION.run("g++", *flags, *_LINK_FLAGS, "-o", "library.so", *objects, cwd=folder)
    return folder / "library.so"


def _verilate(folder: Path, recipe: Recipe) -> list[tuple[str, ...]]:
    """Writes the model, and returns the commands that compile it and its harness."""
    SIMULATION.run("verilator", *VERILATOR_FLAGS, "--Mdir", "model", *recipe.design, cwd=folder)
    include = Path(SIMULATION.run("verilator", "--getenv", "VERILATOR_ROOT", cwd=folder).strip("\n"), "include")
    cxx = ("g++", *_CXX_FLAGS, "-isystem", str(include), "-isystem", str(include / "vltstd"))

    # Verilator's headers are slow to parse, so each kind of its files is compiled as one.
    model = sorted(path.name for path in (folder / "model").glob("*.cpp"))
    units = {
        "hot": [name for name in model if "__Slow" not in name],
        "runtime": ["verilated.cpp", "verilated_threads.cpp"],
        "cold": [name for name in model if "__Slow" in name],
    }
    for unit, names in units.items():
        (folder / f"{unit}.cpp").write_text("".join(f'#include "{name}"\n' for name in names), encoding="utf-8")
    commands: list[tuple[str, ...]] = [(*cxx, _MODEL_OPTIMISATION[unit], f"{unit}.cpp") for unit in units]
    return commands + [(*cxx, "-O2", name) for name in recipe.files if name.endswith(".cpp")]
