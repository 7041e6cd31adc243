"""libgibbon's size on RV32IMC, and its builds with other tools. `pytest -s` prints the figures."""

import os
import shutil
import subprocess

import pytest

from gibbon import sources
from gibbon.toolchain import SIMULATION, ToolGroup
from performance.library import section_bytes, stack_bytes

LIB = sources.ROOT / "lib"
LIB_ARGUMENTS = [f"-I{LIB}/include", *sorted(LIB.glob("src/*.c"))]
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
CMAKE = ToolGroup("cmake", ("cmake=4",), {"cmake": "cmake"}, "100 MB")


@pytest.mark.parametrize(("init", "budget"), [("gibbon_init", 6 * 1024), ("gibbon_init_unit", 12 * 1024)])
def test_code_and_constants(init, budget):
    text, data, bss = section_bytes(init)
    print(f"\n{init}: {text} bytes of code and constants")
    assert budget / 2 < text <= budget
    assert data == bss == 0


def test_stack():
    engine, unit = stack_bytes()
    print(f"\nstack: {engine} bytes on the engine, {unit} on the unit")
    assert 0 < engine <= 1024
    assert engine < unit <= 3584


@pytest.mark.parametrize("optimisation", ["-O2", "-Os"])
@pytest.mark.parametrize(
    "compiler",
    ["riscv64-unknown-elf-gcc -march=rv32imc -mabi=ilp32", "arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb"],
    ids=["RISC-V", "Cortex-M4"],
)
def test_gcc_compiles_it_cleanly_and_links_it_with_no_runtime(tmp_path, compiler, optimisation):
    program, *target = compiler.split()
    if not shutil.which(program) and not os.environ.get("CI"):
        pytest.skip(f"{program} is not installed")
    flags = ["-std=c11", "-ffreestanding", optimisation, *WARNINGS, "-nostdlib", "-Wl,-e,gibbon_init"]
    result = subprocess.run([program, *target, *flags, *LIB_ARGUMENTS], cwd=tmp_path, capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_cmake_builds_it_for_a_pc(tmp_path):
    compiler = f"-DCMAKE_C_COMPILER={SIMULATION.path('gcc')}"
    flags = f"-DCMAKE_C_FLAGS={' '.join(WARNINGS)}"
    CMAKE.run("cmake", "-S", LIB, "-B", ".", "-DCMAKE_BUILD_TYPE=Release", compiler, flags, cwd=tmp_path)
    CMAKE.run("cmake", "--build", ".", cwd=tmp_path)
    assert subprocess.run([tmp_path / "gibbon_example"], capture_output=True, text=True).stdout == "valid\n"
