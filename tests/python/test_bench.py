import hashlib
import json
import random
import statistics

import pytest

from gibbon import Config, parameter_set, reference
from gibbon.cli import _parse
from gibbon.measure.bench import SLOTH, Benchmark, bench
from gibbon.measure.floor import expected_chain_steps, floor_cycles, hash_rounds
from gibbon.measure.runs import Plan

CYCLES_PER_BYTE = {"SHAKE": 0.4, "SHA-256": 1.1, "SHA-512": 0.85}


def test_sloths_figures_are_the_anchors(shared):
    assert json.loads((shared / "anchors.json").read_text())["sloth_measured"] == SLOTH


def test_permutation_counts_are_the_known_ones():
    assert hash_rounds(parameter_set("SHAKE-128f"), "sign") / 24 == pytest.approx(105_900, abs=50)
    assert hash_rounds(parameter_set("SHAKE-128s"), "verify") / 24 == pytest.approx(2_150, abs=5)


def test_a_sha_512_round_takes_two_lanes():
    # 16 leaves of 67 chains of 16 SHA-256 blocks; 18 SHA-512 blocks for each leaf and one for each of 15 nodes;
    # and PK.seed's block once in each width.
    rounds = (16 * 67 * 16 + 1) * 64 + (16 * 18 + 15 + 1) * 80 * 2
    assert floor_cycles(Config(0, 1, 4, 32), parameter_set("SHA2-256f"), "keygen") == rounds / 4


def test_expected_chain_steps_match_a_sample():
    def steps(digest):
        digits = [int(digit, 16) for digit in digest]
        checksum = sum(15 - digit for digit in digits)
        return checksum + sum(15 - int(digit, 16) for digit in f"{checksum:03x}")

    generator = random.Random(1)
    sample = [steps(hashlib.shake_256(generator.randbytes(8)).hexdigest(16)) for _ in range(20_000)]
    assert expected_chain_steps(16, 4) == pytest.approx(statistics.mean(sample), abs=0.6)


def test_the_report_is_consistent_and_counts_real_cycles(cli, engine, key):
    report = cli.json("bench", "--set", "SHAKE-128f", "--set", "SHA2-128f")
    cells = report["cells"]
    assert [cell["operation"] for cell in cells] == ["keygen", "sign", "verify"] * 2
    speedups = [cell["sloth_measured"] / cell["cycles"] for cell in cells]
    assert report["min_speedup"] == pytest.approx(min(speedups), abs=0.001)
    assert report["geomean_speedup"] == pytest.approx(statistics.geometric_mean(speedups), abs=0.001)
    assert all(0.9 < cell["cycles"] / cell["floor"] < 2 for cell in cells)
    assert report["cycles_per_byte"].keys() == {"SHAKE", "SHA-256"}
    assert all(0.05 < value <= CYCLES_PER_BYTE[name] for name, value in report["cycles_per_byte"].items())
    # Lanes do no less than the needed rounds, and little more.
    assert all(cell["lanes_busy"] == pytest.approx(cell["floor"] / cell["cycles"], rel=0.03) for cell in cells)
    assert cells[0]["cycles_per_hash"] == pytest.approx(cells[0]["cycles"] / 4495, abs=0.001)
    engine.sign(key, bytes(32))
    assert cells[1]["cycles"] == pytest.approx(engine.cycles, rel=0.01)


@pytest.mark.parametrize(
    ("operation", "cause"), [("keygen", "key differs"), ("sign", "signature differs"), ("verify", "does not verify")]
)
def test_a_disagreement_with_the_reference_is_a_failure(monkeypatch, key, operation, cause):
    monkeypatch.setattr(reference.Signer, "key", key)
    monkeypatch.setattr(reference.Signer, "sign", lambda *_: bytes(17088))
    result = bench(Plan(Config.preset(), [key.params], operations=[operation]))
    assert result.cells == []
    assert cause in result.failures[0]


def test_every_target_has_the_figures_that_apply_to_it():
    sets = [parameter_set("SHA2:n=16,h=1,d=1,a=2,k=2,lg_w=2")]
    plans = [
        Plan(Config.preset(), sets, on, signatures=1) for on in ("engine", "soc", "soc-unit", "soc-software", "host")
    ]
    for engine, soc, unit, software, host in zip(
        *(bench(plan, long_messages=False).cells for plan in plans), strict=True
    ):
        assert engine.cycles < soc.cycles < unit.cycles < software.cycles
        assert engine.hashes == soc.hashes == unit.hashes == software.hashes > 0
        assert 1 > engine.lanes_busy > soc.lanes_busy > unit.lanes_busy > 0
        assert software.lanes_busy is software.floor is host.cycles is host.cycles_per_hash is engine.speedup is None
        assert host.seconds > 0


def test_the_host_shows_wall_time(cli):
    arguments = ("bench", "--on", "host", "--set", "SHA2-128f", "--op", "verify", "--op", "keygen")
    report = cli.json(*arguments)
    assert [(cell["operation"], cell["cycles"]) for cell in report["cells"]] == [("keygen", None), ("verify", None)]
    assert report["geomean_speedup"] is None
    assert cli(*arguments).stdout.split()[:4] == [b"set", b"operation", b"wall", b"time"]


def test_a_draft_set_verifies_without_minutes_of_signing(cli):
    text = cli("bench", "--set", "SHAKE-128-24", "--op", "verify").stdout.decode()
    name, mark, _, cycles, *_ = text.splitlines()[1].split()
    assert (name, mark) == ("SLH-DSA-SHAKE-128-24", "(draft)")
    assert 2000 < int(cycles.replace(",", "")) < 6000
    assert "random bytes" in text


def test_software_runs_its_long_cells_only_on_request(monkeypatch):
    plans = []
    monkeypatch.setattr("gibbon.measure.bench.bench", lambda plan, **_: plans.append(plan) or Benchmark([], {}, []))
    for arguments in ([], ["--op", "sign"], ["--set", "SHA2-256s"]):
        args = _parse(["bench", "--on", "soc-software", *arguments])
        args.run(args)
    assert [(len(plan.sets), plan.operations) for plan in plans] == [
        (2, ["keygen", "verify"]),
        (2, ["sign"]),
        (1, ["keygen", "sign", "verify"]),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(("preset", "on", "each", "mean"), [("default", "soc", 2.25, 4), ("unit", "soc-unit", 1, 1.3)])
def test_the_speed_budgets_hold_on_the_soc(cli, preset, on, each, mean):
    report = cli.json("bench", "--preset", preset, "--on", on)
    assert len(report["cells"]) == 36
    assert [cell for cell in report["cells"] if cell["sloth_measured"] < each * cell["cycles"]] == []
    assert report["geomean_speedup"] >= mean


@pytest.mark.slow
def test_the_default_preset_meets_its_speed_budgets(cli):
    report = cli.json("bench")
    assert len(report["cells"]) == 36
    assert report["min_speedup"] >= 2.25
    assert report["geomean_speedup"] >= 4.1
    assert all(report["cycles_per_byte"][name] <= budget for name, budget in CYCLES_PER_BYTE.items())
