"""KEY.SEALED: a hostile CPU reads nothing of a sealed key but its public key and its signatures."""

import outside
import pytest
from keyed import TINY, TINY_SHA2, KeyedChip, with_other_secrets
from traffic import Traffic

from gibbon import Config
from gibbon.exporting import exported_files
from gibbon.simulator import build, load_simulator

BUILDS = [("default", TINY[32]), ("default", TINY_SHA2[24]), ("masked", TINY[16]), ("hardened", TINY[16])]

# A file, some of its text, and what a careless edit might make of that.
BREAKAGES = {
    "slots not scrubbed": ("rtl/engine/gibbon_scratch.sv", "wipe_row_q < RowSlots)", "wipe_row_q < RowSlots + 8'd80)"),
    "slots reach the key": ("rtl/engine/gibbon_unit.sv", "32'(request_i.first) < Slots &&", ""),
    "public unit has PRF": ("rtl/engine/gibbon_unit.sv", "Config.signing && keyed_i", "Config.signing"),
    "sealed key signs digests": ("rtl/engine/gibbon_sequencer.sv", "&& !op_o.from_entropy", "&& !op_o.sign"),
}


def first_difference(open_one, params, seed, keys, **options):
    """Between the traces of two chips whose keys differ in their secrets."""
    key = outside.key(params)
    runs = [Traffic(open_one(), params, each, seed, **options) for each in (key, with_other_secrets(params, key))]
    traces = [run.run(keys, episodes=25) for run in runs]
    assert runs[0].other_words > 100
    assert runs[0].signature_words > 100 or not runs[0].seal
    assert not any(run.chip.read("STATUS", "ALERT") for run in runs)
    return next(((i, *pair) for i, pair in enumerate(zip(*traces, strict=False)) if pair[0] != pair[1]), None)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
@pytest.mark.parametrize(("preset", "params"), BUILDS, ids=str)
def test_traffic_reads_the_same_whatever_the_secret(open_preset, preset, params, seed):
    assert first_difference(lambda: open_preset(preset), params, seed, keys=3) is None


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
@pytest.mark.parametrize("preset", ["default", "masked"])
def test_the_same_traffic_tells_unsealed_keys_apart(open_preset, preset, seed):
    assert first_difference(lambda: open_preset(preset), TINY[16], seed, keys=2, seal=False)


@pytest.mark.slow
@pytest.mark.parametrize("breakage", BREAKAGES)
def test_the_traffic_finds_broken_rtl(open_chip, monkeypatch, breakage):
    name, old, new = BREAKAGES[breakage]
    files = exported_files(Config.preset())
    assert files[name].count(old.encode()) == 1
    files[name] = files[name].replace(old.encode(), new.encode())
    monkeypatch.setattr(build, "exported_files", lambda _: files)
    library = load_simulator(Config.preset())
    assert first_difference(lambda: open_chip(True, library, KeyedChip), TINY[32], 0, keys=3)
