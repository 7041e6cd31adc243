import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import gibbon
from gibbon import sources
from gibbon.cache import cache_folder, make_once
from gibbon.simulator import build
from gibbon.toolchain import SIMULATION, ToolGroup

KEYGEN = ("keygen", "--set", "SHAKE-128f", "--seed", bytes(range(48)).hex())
SMALL_CONFIG = "keccak_rounds = 1\nsha2_lanes = 0\nmax_n = 16"


@pytest.fixture
def empty_cache(tmp_path, library):
    """Has only the downloads, and a name that is hard on tools."""
    cache = tmp_path / "it's a; $cache é"
    cache.mkdir()
    (cache / "downloads").symlink_to(cache_folder() / "downloads")
    yield cache
    shutil.rmtree(cache)


@pytest.mark.skipif(os.environ.get("GIBBON_TOOLS") == "system", reason="installs the pinned tools")
def test_concurrent_first_runs_install_and_build_once(cli, key, empty_cache):
    Path("small.toml").write_text(SMALL_CONFIG)
    env = {"GIBBON_CACHE": str(empty_cache)}
    processes = [cli.start(*KEYGEN, "--config", "small.toml", "--out", name, "--json", env=env) for name in "abc"]
    outputs, notes = zip(*(process.communicate() for process in processes), strict=True)
    assert [process.returncode for process in processes] == [0, 0, 0], notes
    assert b"".join(notes).count(b"installing verilator") == 1
    assert b"".join(notes).count(b"building the simulator") == 1
    assert all(gibbon.load_private_key(name) == key for name in "abc")
    assert sorted(path.suffix for path in (empty_cache / "simulators").iterdir() if path.suffix != ".lock") == [".so"]
    # One round a cycle is the hardware that ran.
    assert json.loads(outputs[0])["cycles"] > 1.5 * cli.json(*KEYGEN, "--out", "d")["cycles"]

    result = cli("demo", "--config", "small.toml", env=env)
    assert result.stderr == "gibbon: skipping the sets that this configuration lacks: SLH-DSA-SHA2-128f\n"


def test_a_warm_start_runs_no_tool_and_loads_no_installer(cli):
    script = f"""
import sys
from gibbon.cli import main
def forbid(event, arguments):
    assert event not in ("subprocess.Popen", "os.exec", "os.system", "os.posix_spawn"), arguments
sys.addaudithook(forbid)
assert main([*{KEYGEN}, "--out", "key"]) == 0
print(sorted({{"rattler", "filelock", "tqdm", "Crypto"}} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"[]\n"


@pytest.mark.slow
def test_the_users_own_tools_are_used_on_request(cli, key, tmp_path):
    Path("small.toml").write_text(SMALL_CONFIG)
    arguments = (*KEYGEN, "--config", "small.toml", "--out", "key", "--tools", "system")
    assert "verilator_bin is not on PATH" in cli.refuses(*arguments, env={"PATH": str(tmp_path)})
    cli(*arguments, env={"PATH": SIMULATION.environment()["PATH"], "GIBBON_CACHE": "cache"})
    assert gibbon.load_private_key("key") == key
    assert [path.name for path in Path("cache").iterdir()] == ["simulators"]


@pytest.mark.parametrize("name", ["rtl/bus/gibbon_top.sv", "lib/include/gibbon.h", "sim/gibbon_sim.h"])
def test_a_change_to_any_source_names_another_simulator(monkeypatch, tmp_path, name):
    monkeypatch.setattr(build, "make_once", lambda *_: None)
    original = build.simulator_path(gibbon.Config.preset())
    for folder in ("rtl", "lib", "sim"):
        shutil.copytree(sources.ROOT / folder, tmp_path / folder)
    monkeypatch.setattr(sources, "ROOT", tmp_path)
    assert build.simulator_path(gibbon.Config.preset()) == original
    with (tmp_path / name).open("a") as stream:
        stream.write("\n")
    assert build.simulator_path(gibbon.Config.preset()) != original


def test_a_package_that_cannot_be_installed_is_one_line(monkeypatch, tmp_path):
    monkeypatch.setenv("GIBBON_CACHE", str(tmp_path))
    with pytest.raises(gibbon.ToolError, match=r"\Acannot install openssl=0\.0\.1 .*\Z"):
        ToolGroup("old", ("openssl=0.0.1",), {}, "").installed()
    assert not list(tmp_path.rglob("installed"))


def test_a_cache_that_cannot_be_made_names_the_remedy(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(gibbon.ToolError, match="GIBBON_CACHE"):
        make_once(tmp_path / "file/product", tmp_path / "file/lock", pytest.fail)
