"""Line and toggle coverage of rtl/, from the stress runs on builds that together hold every module. Run it with -s."""

import dataclasses
import re
from collections import Counter
from pathlib import Path

import pytest
from buses import WRAPPERS, run_bus_models
from chip import DONE, R
from keyed import KeyedChip
from stress import Stress, answer, small_sets
from traffic import Traffic

from gibbon import Config
from gibbon.simulator.binding import Entropy, Library
from gibbon.simulator.build import library_path, simulator_recipe

VERILATOR_OPTIONS = ("--coverage-line", "--coverage-toggle", "--coverage-max-width", "2048")
ASCON = Config(keccak_rounds=1, sha2_lanes=0, max_n=16, xof="ascon-xofa")
BUILDS = [
    Config.preset(),
    Config.preset("boot"),
    Config(keccak_rounds=1, masked=True, redundant=True),
    Config(keccak_lanes=4, keccak_rounds=1, sha2_lanes=3, max_n=24, shuffle=True),
    dataclasses.replace(ASCON, only_set=small_sets(ASCON)[0]),
]


def exercise(config):
    """Leaves coverage.dat in the current folder."""
    recipe = simulator_recipe(config)
    files = recipe.files | {"coverage.cpp": b'#include "verilated_cov.cpp"\n'}
    counting = dataclasses.replace(
        recipe,
        files=files,
        design=(*VERILATOR_OPTIONS, *recipe.design),
        flags=(*recipe.flags, "-DVM_COVERAGE=1", "-O1"),
    )
    chip = KeyedChip(Library(library_path(counting)))
    stress = Stress(chip, config, seed=1)
    stress.run(150)
    if config.signing and config.max_n > 16:
        params = stress.sets[0]
        Traffic(chip, params, answer(params)[0], seed=1).run(keys=3, episodes=20)
        chip.sim("sideload", params.register, None)
        chip.sim("entropy", Entropy.OFF, 0)
        chip.write("COMMAND", R.COMMAND_ZEROIZE)
        chip.wait()
        assert chip.failure(R.COMMAND_SIDELOAD) in (R.FAILURE_NO_KEY, R.FAILURE_NO_ENTROPY)
    chip.sim("reset")
    chip.write("INTERRUPT_ENABLE", DONE)
    chip.write("COMMAND", R.COMMAND_ZEROIZE)  # It meets the wipe that follows reset.
    assert chip.wait() == DONE
    chip.sim("close")


def add_points(path, hits):
    """A point is a place in the source, and is hit if any instance in any build hits it."""
    for description, count in re.findall(r"^C '(.*)' (\d+)$", path.read_text(), re.MULTILINE):
        fields = dict(field.split("\2") for field in description.split("\1") if field)
        if name := re.search(r"rtl/.*", fields["f"]):
            kind = "toggle" if "toggle" in fields["page"] else "line"
            what = re.sub(r"gen_\w+(\[\d+\])?\.", "", fields["o"])
            hits[kind, name[0], int(fields["l"]), fields.get("n"), what] += int(count)


@pytest.mark.slow
def test_line_coverage_is_at_least_95_percent(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hits = Counter()
    for config in BUILDS:
        exercise(config)
        add_points(Path("coverage.dat"), hits)
    for wrappers in WRAPPERS:
        folder = tmp_path / wrappers[0]
        run_bus_models(folder, *wrappers, *VERILATOR_OPTIONS)
        add_points(folder / "coverage.dat", hits)

    shares = {}
    for kind in ("line", "toggle"):
        points = [point for point in hits if point[0] == kind]
        missed = sorted(point[1:] for point in points if not hits[point])
        shares[kind] = 1 - len(missed) / len(points)
        print(f"\n{kind}: {len(points) - len(missed):,} of {len(points):,}, {shares[kind]:.1%}")
        places = Counter((name, line, what.partition("[")[0].partition(":")[0]) for name, line, _, what in missed)
        for (name, line, what), count in places.most_common(None if kind == "line" else 60):
            print(f"  {name}:{line} {what}: {count}")
    assert shares["line"] >= 0.95
