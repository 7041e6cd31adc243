"""Builds a model with sim/campaign's state map, whose table is generated from the design."""

import dataclasses
import platform
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path

from gibbon import sources
from gibbon.cache import cache_folder, content_key, make_once
from gibbon.campaign import registers
from gibbon.campaign.registers import Tree, Variable
from gibbon.config import Config
from gibbon.exporting import FILE_LIST, LINT_WAIVERS, TOP, exported_files
from gibbon.files import write_tree
from gibbon.simulator import build
from gibbon.simulator.build import Recipe, library_path
from gibbon.toolchain import SIMULATION

# One object holds all signals, and each register stays whole and apart from its like.
_STATE_MAP_ARGUMENTS = ("--flatten", "-fno-var-split", "-fno-dedup", "sim/campaign/row_probe.vlt")
_ROW_PROBE = ".u_row_probe.row_q"
_RAM_ARRAY = ".words"


def campaign_recipe(files: Mapping[str, bytes], design: tuple[str, ...], flags: tuple[str, ...] = ()) -> Recipe:
    """`design` starts with --top-module and its name."""
    arguments = (*design[:2], *_STATE_MAP_ARGUMENTS, *design[2:], "sim/campaign/row_probe.sv")
    return Recipe("the campaign's simulator", sources.read_folder("sim/campaign") | dict(files), arguments, flags)


def top_recipe(config: Config, harness: Mapping[str, bytes], *, rtl: Mapping[str, bytes] | None = None) -> Recipe:
    """gibbon_top with its Testbench and libgibbon. `rtl` replaces files, to make a broken variant."""
    files = exported_files(config) | sources.read_folder("sim", nested=False) | dict(harness) | dict(rtl or {})
    return campaign_recipe(files, ("--top-module", TOP, LINT_WAIVERS, "-F", FILE_LIST), ("-DGIBBON_EXTERNAL_IO",))


def identity(recipe: Recipe) -> str:
    """Names the RTL and the harness, whichever machine builds them."""
    return content_key(recipe)


def build_model(recipe: Recipe) -> Path:
    """The shared library. A campaign runs for long, so it is compiled for this processor."""
    generated = {"campaign_model.h": _model_header(recipe), "state_table.inc": _state_table(recipe)}
    native = {"processor": _processor()}  # Only here to be part of the cache's key.
    flags = (*recipe.flags, "-march=native")
    return library_path(dataclasses.replace(recipe, files=recipe.files | generated | native, flags=flags))


def _processor() -> bytes:
    described = Path("/proc/cpuinfo").read_text(encoding="utf-8")
    features = re.findall(r"^(?:flags|Features|isa|cpu)\s*:.*", described, re.MULTILINE)
    return " ".join([platform.machine(), *sorted(set(features))]).encode()


def _model_header(recipe: Recipe) -> bytes:
    model = f"V{recipe.design[1]}"
    return f"""#include "{model}.h"
#include "{model}___024root.h"
using Model = {model};
using ModelRoot = {model}___024root;
bool {model}___024root___eval_stl(ModelRoot *root, CData first_iteration);
inline constexpr auto settle_model_once = {model}___024root___eval_stl;
""".encode()


def _state_table(recipe: Recipe) -> bytes:
    design = {name: data for name, data in recipe.files.items() if not name.endswith((".c", ".h", ".cpp"))}
    code = [Path(name).read_bytes() for name in (__file__, registers.__file__, build.__file__)]
    table = cache_folder() / "simulators" / f"{content_key(design, recipe.design, code, SIMULATION.identity())}.inc"

    def generate() -> None:
        with tempfile.TemporaryDirectory(dir=table.parent, prefix="build-") as name:
            folder, top = Path(name), recipe.design[1]
            write_tree(folder, design)
            verilate = ("verilator", *build.VERILATOR_FLAGS, *recipe.design)
            SIMULATION.run(*verilate, "--Mdir", "model", cwd=folder)
            SIMULATION.run(*(word.replace("--cc", "--json-only") for word in verilate), "--Mdir", "tree", cwd=folder)
            tree = Tree(folder, folder / "tree", top)
            found = tree.registers((folder / "model" / f"V{top}___024root.h").read_text(encoding="utf-8"))
            (folder / table.name).write_text(_format_table(found, tree.inputs()), encoding="utf-8")
            (folder / table.name).replace(table)

    make_once(table, table.with_suffix(".lock"), generate)
    return table.read_bytes()


def _format_table(found: list[Variable], inputs: list[Variable]) -> str:
    probes = {each.name.removesuffix(_ROW_PROBE) + _RAM_ARRAY: each for each in found if each.name.endswith(_ROW_PROBE)}

    def entry(variable: Variable) -> str:
        shape = f'"{variable.name}", {variable.member}, {variable.width}, {variable.rows}'
        return f"RAM({shape}, {probes[variable.name].member})" if variable.name in probes else f"FLIP_FLOPS({shape})"

    def array(name: str, variables: list[Variable]) -> str:
        return f"constexpr StateElement {name}[] = {{\n" + "".join(f"  {entry(each)},\n" for each in variables) + "};\n"

    return array("kElements", [each for each in found if not each.name.endswith(_ROW_PROBE)]) + array("kInputs", inputs)
