"""An export in a folder of its own, with the tools of a chip team: slang, Verilator and FuseSoC."""

import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import pyslang
import pytest

from gibbon import Config, export
from gibbon.config import PRESETS
from gibbon.exporting import BUSES, STREAMS
from gibbon.toolchain import SIMULATION, SYNTHESIS

# Each preset with another pair of wrappers.
CASES = list(zip(PRESETS, itertools.cycle(reversed(list(itertools.product(BUSES, STREAMS))))))


def fusesoc(folder, target):
    path = os.pathsep.join(group.environment()["PATH"] for group in (SIMULATION, SYNTHESIS))
    command = [
        Path(sys.executable).with_name("fusesoc"),
        "--cores-root",
        ".",
        "run",
        "--target",
        target,
        "gibbon:ip:gibbon",
    ]
    environment = {"PATH": path, "HOME": str(folder)}
    return subprocess.run(
        command, cwd=folder, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def exported(cli, preset, wrappers):
    cli("export", "--preset", preset, "--bus", wrappers[0], "--streams", wrappers[1], "--out", "ip")
    return Path("ip").absolute()


@pytest.mark.parametrize(("preset", "wrappers"), CASES, ids=str)
def test_slang_and_verilator_accept_it_with_its_test_bench(cold_cli, preset, wrappers, monkeypatch):
    monkeypatch.chdir(exported(cold_cli, preset, wrappers))
    assert re.search(r"set_input_delay .*\{rst_ni .* escalate_i\}", Path("gibbon.sdc").read_text())
    lists = ("-F", "files.f", "-F", "tb/files.f")
    SIMULATION.run(
        "verilator", "--lint-only", "-Wall", "--timing", "--top-module", "gibbon_tb", "rtl/lint.vlt", *lists, cwd=Path()
    )
    driver = pyslang.driver.Driver()
    driver.addStandardArgs()
    assert driver.parseCommandLine(
        " ".join(["slang --top gibbon_tb -Werror", *lists]), pyslang.driver.CommandLineOptions()
    )
    assert driver.processOptions()
    assert driver.parseAllSources()
    assert driver.runFullCompilation(quiet=True)


@pytest.mark.parametrize(
    ("preset", "wrappers"),
    [pytest.param(*case, marks=[pytest.mark.slow] * (case[0] != "boot")) for case in CASES],
    ids=str,
)
def test_fusesoc_runs_its_targets(cold_cli, preset, wrappers):
    folder = exported(cold_cli, preset, wrappers)
    results = {target: fusesoc(folder, target) for target in ("lint", "sim", "synth")}
    for result in results.values():
        assert result.returncode == 0, result.stdout[-3000:]
    assert "PASSED" in results["sim"].stdout
    [netlist] = folder.glob("build/*/synth/*.v")
    assert "module gibbon_top" in netlist.read_text()

    # The test bench can fail: a known answer's last word is changed.
    [answers] = folder.glob("build/*/sim/tb/known_answers.hex")
    *words, last = answers.read_text().split()
    answers.write_text("\n".join([*words, f"{int(last, 16) ^ 1:08x}"]))
    if Config.preset(preset).engine:
        rerun = subprocess.run(["./Vgibbon_tb"], cwd=answers.parents[1], capture_output=True, text=True)
        assert rerun.returncode
        assert "FAILED" in rerun.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    "config", [Config.for_xof("ascon-xof128"), Config.preset("sha2", only_set="SHA2:n=24,h=4,d=2,a=3,k=4,lg_w=2")]
)
def test_the_test_bench_follows_other_configurations(tmp_path, config):
    export(tmp_path, config)
    assert "PASSED" in fusesoc(tmp_path, "sim").stdout
