import hashlib
import json
import random
import statistics

import pytest

from gibbon import Config, parameter_set, reference
from gibbon.measure.bench import SLOTH, bench
from gibbon.measure.floor import expected_chain_steps, floor_cycles, hash_rounds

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
    engine.sign(key, bytes(32))
    assert cells[1]["cycles"] == pytest.approx(engine.cycles, rel=0.01)


def test_a_disagreement_with_the_reference_is_a_failure(monkeypatch, key):
    monkeypatch.setattr(reference.Signer, "sign", lambda *_: bytes(17088))
    failures = bench(Config.preset(), [key.params]).failures
    assert any("differs" in failure for failure in failures)
    assert any("does not verify" in failure for failure in failures)


@pytest.mark.slow
def test_the_default_preset_meets_its_speed_budgets(cli):
    report = cli.json("bench")
    assert len(report["cells"]) == 36
    assert report["min_speedup"] >= 2.25
    assert report["geomean_speedup"] >= 4.1
    assert all(report["cycles_per_byte"][name] <= budget for name, budget in CYCLES_PER_BYTE.items())
