"""NIST's vectors on `host`, as it is shipped and under AddressSanitizer and UndefinedBehaviorSanitizer."""

import dataclasses
import json
import os
import subprocess
import sys

import pytest

from gibbon import PARAMETER_SETS
from gibbon.simulator.build import library_path
from gibbon.targets.host import host_recipe
from gibbon.toolchain import SIMULATION

F_SETS = [word for name in PARAMETER_SETS if name.endswith("f") for word in ("--set", name)]

# Runs a script with the sanitised library in the place of the usual one.
PRELUDE = """
import sys
from gibbon.targets import host
library = sys.argv.pop(1)
host.library_path = lambda recipe: library
"""
COMMAND = "from gibbon.cli import main; sys.exit(main(sys.argv[1:]))"


@pytest.fixture(scope="module")
def sanitised(tmp_path_factory):
    flags = ("-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all")
    library = library_path(dataclasses.replace(host_recipe(), flags=flags))
    folder = tmp_path_factory.mktemp("sanitised")
    runtimes = [
        SIMULATION.run("gcc", f"-print-file-name=lib{name}.so", cwd=folder).strip() for name in ("asan", "ubsan")
    ]
    # With Python's own allocator, the sanitiser could not see where the buffers end.
    env = os.environ | {"LD_PRELOAD": ":".join(runtimes), "ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}

    def run(script, *arguments):
        command = [sys.executable, "-c", PRELUDE + script, library, *arguments]
        return subprocess.run(command, env=env, capture_output=True, text=True)

    return run


@pytest.mark.parametrize(
    ("name", "sets"),
    [
        ("acvp-sigVer-pure-subset.json.gz", []),
        ("acvp2024-sigVer-internal.json.gz", []),
        ("acvp-keyGen.json.gz", F_SETS),
        ("acvp-sigGen-external-subset.json.gz", F_SETS),
        pytest.param("acvp-keyGen.json.gz", [], marks=pytest.mark.slow),
        pytest.param("acvp-sigGen-external-subset.json.gz", [], marks=pytest.mark.slow),
    ],
)
def test_answered_vectors_pass_also_under_the_sanitisers(cli, sanitised, vectors, name, sets):
    arguments = ("acvp", vectors / "slh-dsa" / name, "--on", "host", *sets)
    report = cli.json(*arguments)
    assert report["passed"] > 0 == report["failed"] == report["answered"]
    assert bool(report["skipped"]) == bool(sets)
    result = sanitised(COMMAND, *arguments, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    assert json.loads(result.stdout) == report


def test_an_all_ones_digest_and_short_signatures_under_the_sanitisers(sanitised):
    script = """
import gibbon
engine = gibbon.Engine(on="host")
for name in ("SHA2-128f", "SHA2-192f", "SHAKE-256f"):
    key = engine.keygen(name)
    randomizer = bytes(key.params.n)
    ones = b"\\xff" * len(engine.message_digest(key, b"", randomizer))
    signature = engine.sign_digest(key, randomizer, ones)
    short = [engine.verify(key, b"", signature[:size]) for size in (0, 1, -1)]
    print(engine.verify_digest(key, ones, b"", signature), any(short))
"""
    result = sanitised(script)
    assert (result.returncode, result.stderr, result.stdout) == (0, "", "False False\n" * 3)


def test_the_sanitisers_see_a_buffer_that_is_too_short(sanitised):
    script = """
from gibbon.simulator.binding import HashState
device, state = host.HostDevice(host.Config(), None), HashState()
device.call("gibbon_hash_start", state, 1)
device.call("gibbon_hash_update", state, bytes(100), 110)
"""
    assert "heap-buffer-overflow" in sanitised(script).stderr
