"""The ctypes binding against the C headers."""

import ctypes
import re

import pytest

from gibbon import PARAMETER_SETS, PREHASHES, Family, sources
from gibbon.simulator import binding
from gibbon.soc import machine
from gibbon.targets import host
from gibbon.toolchain import SIMULATION


@pytest.mark.parametrize(
    ("module", "names"),
    [
        (binding, ["lib/include/gibbon.h", "sim/gibbon_sim.h"]),
        (machine, ["sim/soc/gibbon_soc.h"]),
        (host, ["sim/host/gibbon_host.h"]),
    ],
)
def test_every_function_has_a_prototype_with_its_arguments(module, names):
    headers = "".join((sources.ROOT / name).read_text() for name in names)
    code = re.sub(r"/\*.*?\*/", "", headers, flags=re.DOTALL)
    declared = {
        name: listed.count(",") + (listed != "void")
        for name, listed in re.findall(r"\b(gibbon_\w+)\(([^()]*)\);", code)
    }
    assert declared == {name: len(types) - 1 for name, types in module.PROTOTYPES.items()}


def test_constants_and_layouts_are_the_compilers(tmp_path):
    values = {f"GIBBON_{member.name}": member.value for member in [*binding.Status, *Family]}
    values |= {f"GIBBON_{name}": getattr(binding, name) for name in ("MAX_N", "MAX_CONTEXT_BYTES", "PURE", "INTERNAL")}
    values |= {f"GIBBON_PREHASH_{re.sub('[-/]', '_', name)}": function.mode for name, function in PREHASHES.items()}
    for function in binding.OTHER_HASHES:
        name = f"TURBOSHAKE_{function.name[-3:]}" if function.name.startswith("Turbo") else "ASCON"
        values[f"GIBBON_HASH_{name}"] = function.mode
    values[f"(sizeof(gibbon_hash) <= {ctypes.sizeof(binding.HashState)})"] = 1
    for structure in (binding.Params, binding.Options, binding.Streams, binding.Platform):
        c_name = f"gibbon_{structure.__name__.lower()}"
        values[f"sizeof({c_name})"] = ctypes.sizeof(structure)
        values |= {f"offsetof({c_name}, {name})": getattr(structure, name).offset for name, _ in structure._fields_}
    checks = "".join(f'_Static_assert({name} == {value}, "{name}");\n' for name, value in values.items())
    (tmp_path / "check.c").write_text('#include "gibbon.h"\n' + checks)
    assert SIMULATION.run("gcc", "-fsyntax-only", "-I", sources.ROOT / "lib/include", "check.c", cwd=tmp_path) == ""


@pytest.mark.parametrize("name", PARAMETER_SETS)
def test_sets_are_read_as_the_compiler_reads_them(library, name):
    compiled = binding.Params.in_dll(library, "gibbon_" + name.lower().replace("-", "_"))
    assert bytes(compiled) == bytes(binding.Params.of(PARAMETER_SETS[name]))
