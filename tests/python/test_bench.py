import hashlib
import json
import random
import statistics

import pytest

from gibbon import Config, parameter_set, reference
from gibbon.cli import _parse
from gibbon.measure.bench import Benchmark, bench
from gibbon.measure.floor import expected_chain_steps, floor_cycles, hash_rounds, lanes
from gibbon.measure.peers import FIGURES, peers_of
from gibbon.measure.runs import Plan

CYCLES_PER_BYTE = {"SHAKE": 0.4, "SHA-256": 1.1, "SHA-512": 0.85}


def test_the_peers_figures_are_the_anchors(shared):
    anchors = json.loads((shared / "anchors.json").read_text())
    assert FIGURES["area_measured"]["modules"] == anchors["area_measured"]["modules"]
    assert all(FIGURES[key] == anchors[key] for key in FIGURES.keys() - {"area_measured", "sloth_calls"})


def test_each_preset_meets_its_own_peer():
    nearest = {name: peers_of(Config.preset(name))[0].name for name in ("default", "unit", "shake", "sha2", "fast")}
    assert list(nearest.values()) == ["SLotH", "SLotH", "SPHINCSLET", "SPHINCSLET", "Amiet et al."]
    assert peers_of(Config.preset("masked"))[0].name == "masked SLotH"


def test_a_peer_can_be_named_and_is_marked_as_published(cli):
    arguments = ("bench", "--set", "SHA2-128s", "--op", "verify", "--signatures", 1)
    arguments += ("--peer", "root_of_trust_published", "--peer", "amiet_published")
    report = cli.json(*arguments)
    [cell] = report["cells"]
    speedup = pytest.approx(1_157_937 / cell["cycles"], abs=0.001)
    assert cell["peers"] == {"root_of_trust_published": {"cycles": 1_157_937, "speedup": speedup}}
    assert report["peers"]["root_of_trust_published"]["min_speedup"] == speedup
    assert report["notes"] == ["Amiet et al. (published) has no figure to set beside these"]
    assert b"OpenTitan ROM (published)" in cli(*arguments).stdout


def test_the_profile_accounts_for_every_lane_cycle(engine, make_key):
    for name in ("SHAKE-128f", "SHA2-192f"):
        key = make_key(name)
        engine.verify(key, b"", bytes(engine.signature_bytes(name)))
        counted = sum(value for field, value in vars(engine.counts).items() if field.startswith(("lane_", "idle_")))
        # The rest is the driver's, before and after the command.
        assert 0 <= engine.cycles - counted / lanes(engine.config, key.params) < 100


def test_the_profile_is_shown_on_request(cli):
    lines = cli("bench", "--set", "SHA2-128f", "--op", "keygen", "--profile").stdout.decode().splitlines()
    heading = next(index for index, line in enumerate(lines) if "absorbing" in line)
    shares = [float(word.rstrip("%")) for word in lines[heading + 1].split()[3:]]
    assert (len(shares), sum(shares)) == (6, pytest.approx(100, abs=0.3))
    assert shares[0] > 80
    assert "lanes, which host does not use" in cli.refuses("bench", "--profile", "--on", "host")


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
