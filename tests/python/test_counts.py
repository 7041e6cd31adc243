import pytest

from gibbon import Config, InputError, parameter_set
from gibbon.measure.counts import PAPER, count_calls
from gibbon.measure.runs import Plan

LEN, W, H_PRIME, D = 35, 16, 3, 22  # Of the 128f sets.


def test_the_papers_totals_add_up():
    for operations in PAPER["calls"].values():
        for message_hashes, calls in zip((0, 2, 1), operations.values(), strict=True):
            assert calls["total"] == calls["prf"] + calls["f"] + calls["h"] + calls["t"] + message_hashes


def test_the_counts_differ_from_the_papers_only_as_explained(cli):
    keygen, sign, verify = cli.json("counts", "--set", "SHAKE-128f")["rows"]
    assert {name: keygen[name] for name in keygen["paper"]} == keygen["paper"]

    extra = {name: sign[name] - theirs for name, theirs in sign["paper"].items()}
    assert (extra["prf"], extra["h"], extra["t"]) == (LEN, H_PRIME, 1)
    # The paper's F is a mean, and ours depends on the top layer's digits: 3 standard deviations.
    assert extra["f"] == extra["chain_f"] == pytest.approx(LEN * (W - 1), abs=80)
    assert extra["chains"] == pytest.approx(LEN - (D - 1) * LEN / W, abs=20)

    assert all(verify[name] == verify["paper"][name] for name in ("prf", "h", "t"))
    assert verify["f"] == pytest.approx(verify["paper"]["f"], rel=0.025)
    assert verify["chains"] == pytest.approx(verify["paper"]["chains"] * (1 - 1 / W), rel=0.02)


def test_the_table_has_both_sources(cli):
    lines = cli("counts", "--set", "SHA2-128f", "--op", "keygen").stdout.decode().splitlines()
    figures = ["280", "4,200", "7", "8", "4,495", "280", "4,200", "93.4%"]
    assert lines[1].split() == ["SLH-DSA-SHA2-128f", "keygen", "Gibbon", *figures]
    assert lines[2].split() == ["paper", *figures]


def test_the_engine_and_the_portable_algorithm_make_the_same_calls():
    sets = [parameter_set(f"{family}:n=16,h=4,d=2,a=3,k=4,lg_w=3") for family in ("SHAKE", "SHA2")]
    engine, soc, unit = (
        count_calls(Plan(Config.preset(), sets, on, signatures=2)) for on in ("engine", "soc", "soc-unit")
    )
    assert engine == soc == unit
    rows, failures = engine
    assert (len(rows), failures) == (6, [])
    assert all(row.calls["f"] and row.paper is None for row in rows)


def test_only_lanes_count(key):
    with pytest.raises(InputError, match="host does not use"):
        count_calls(Plan(Config.preset(), [key.params], "host"))
