"""Every primitive on every coupling, and `gibbon study`."""

import ctypes
import itertools
import json
from pathlib import Path

import pytest
from xof_vectors import known_answers

from gibbon import Engine, Family, ParameterSet, sources
from gibbon.exporting import exported_files
from gibbon.parameters import XOFS
from gibbon.simulator.binding import Status
from gibbon.study import report
from gibbon.study.couplings import COUPLINGS, Platform
from gibbon.study.measure import published

SLOW = pytest.mark.slow
HASHING = [name for name, coupling in COUPLINGS.items() if coupling.hashes]
PIECE_BYTES = 65_000


def xof(device, message, domain, size):
    calls = [("xof_begin", domain or 0)]
    # The odd first pieces leave the driver with part of a word.
    edges = [0, *([3, 4] if len(message) % 2 else []), *range(PIECE_BYTES, len(message), PIECE_BYTES), None]
    calls += [("xof_absorb", piece, len(piece)) for piece in (message[a:b] for a, b in itertools.pairwise(edges))]
    outputs = [ctypes.create_string_buffer(each) for each in (size % 7, size - size % 7)]
    for call in calls + [("xof_squeeze", out, len(out)) for out in outputs]:
        assert device.call(*call) is Status.OK
    return b"".join(out.raw for out in outputs)


@pytest.mark.parametrize("everything", [False, pytest.param(True, marks=SLOW)], ids=["sample", "all"])
@pytest.mark.parametrize("primitive", XOFS)
def test_each_coupling_of_the_plain_hash_passes_the_vectors(vectors, primitive, everything):
    """The CPU alone takes hours for them all, and so has a sample; tests of `host` give that code every one."""
    cases = known_answers(vectors, primitive)
    sample = [
        case for case in cases[:: 1 if primitive == "turboshake256" else 71] + cases[-5:] if len(case[0]) < 10_000
    ]
    for name in HASHING if everything else HASHING[1:]:
        device = Platform(primitive, COUPLINGS[name]).open()
        for message, domain, skipped, expected in cases if everything and name != "software" else sample:
            assert xof(device, message, domain, skipped + len(expected))[skipped:] == expected, (name, len(message))


@pytest.mark.parametrize(
    "names", [list(COUPLINGS)[1:], pytest.param(["software"], marks=SLOW)], ids=["hardware", "software"]
)
@pytest.mark.parametrize("primitive", XOFS)
def test_each_coupling_signs_as_the_host_does(primitive, names):
    params, message = ParameterSet(Family.SHAKE, 16, 1, 1, 3, 2, 4, xof=primitive), bytes(range(59))
    with Engine(on="host") as host:
        key = host.keygen(params, seed=bytes(range(48)))
        signature = host.sign(key, message, deterministic=True)
    for name in names:
        platform = Platform(primitive, COUPLINGS[name])
        with Engine(platform.config, on=platform.target) as engine:
            assert engine.sign(key, message, deterministic=True) == signature, name
            assert engine.verify(key, message, signature), name


def within_budget(row, operation):
    paper = published(row["primitive"], "lsu" if row["coupling"] == "engine" else row["coupling"])
    factor = (3 if row["primitive"].startswith("ascon") else 15) if row["coupling"] == "engine" else 1
    return row[operation] * factor <= paper[operation]


def test_the_command_writes_tables_json_and_plots(cold_cli):
    chosen = ("--primitive", "ascon-xofa", "--coupling", "lsu", "--coupling", "tight", "--coupling", "engine")
    command = ("study", *chosen, "--op", "keygen", "--op", "generator", "--out", "results")
    rows = cold_cli.json(*command)["rows"]
    assert [(row["coupling"], row["core"], row["sign"]) for row in rows] == [
        (name, "CV32E40X", None) for name in ("tight", "lsu", "engine")
    ]
    assert all(within_budget(row, "keygen") for row in rows)
    assert json.loads(Path("results/study.json").read_text())["rows"] == rows
    assert f"| {rows[1]['keygen']:,} | 1,570,919 |" in Path("results/study.md").read_text()
    assert [path.read_bytes()[1:4] for path in sorted(Path("results").glob("*.png"))] == [b"PNG"] * 2
    assert "already exists" in cold_cli.refuses(*command)
    assert "nothing to measure" in cold_cli.refuses("study", "--coupling", "software", "--op", "sign")

    # The page's figures are still this tree's.
    recorded = json.loads((sources.ROOT / "docs/study.json").read_text())["rows"]
    for row in rows:
        [same] = [
            each for each in recorded if (each["primitive"], each["coupling"]) == (row["primitive"], row["coupling"])
        ]
        assert (same["keygen"], same["generator"]) == (row["keygen"], row["generator"])


@SLOW
def test_the_fifos_depth_is_a_parameter(cold_cli):
    command = ("study", "--primitive", "shake256", "--coupling", "lsu", "--op", "hash")
    [[usual], [shallow]] = [cold_cli.json(*command, *more)["rows"] for more in ((), ("--fifo-words", 1))]
    assert (usual["fifo_words"], shallow["fifo_words"]) == (12, 1)
    assert usual["hash"]["4096"] < shallow["hash"]["4096"]


def test_the_page_shows_the_recorded_results_which_hold_the_budgets():
    rows = json.loads((sources.ROOT / "docs/study.json").read_text())["rows"]
    judged = [row for row in rows if row["coupling"] in ("lsu", "tight", "engine")]
    assert len(judged) == 15
    assert all(within_budget(row, operation) for row in judged for operation in ("keygen", "sign", "verify"))
    for row in rows:
        row |= {name: row[name] and {int(size): n for size, n in row[name].items()} for name in ("hash", "generator")}
    assert report.markdown(rows) in (sources.ROOT / "docs/study.md").read_text()


def test_the_papers_figures_are_the_anchors(shared):
    for name, cycles in json.loads((shared / "anchors.json").read_text())["coupling_study_published"]["cycles"].items():
        assert published(*name.split("/")) == cycles


def test_an_export_holds_nothing_of_the_study():
    assert not [name for name in exported_files(Platform("ascon-xof", COUPLINGS["engine"]).config) if "study" in name]
