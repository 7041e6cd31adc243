"""`gibbon faults` finds wrong outputs without redundancy, and none with it. `pytest -s` prints the figures."""

import dataclasses
import itertools
import json

import pytest

from gibbon import Config, parameter_set, sources
from gibbon.faults.campaign import FaultCampaign
from gibbon.faults.chip import Chip
from gibbon.faults.outcomes import OUTCOMES, outcome
from gibbon.simulator.binding import Status

SMALL = parameter_set("SHAKE:n=16,h=2,d=2,a=2,k=2,lg_w=2")
HARDENED = ("--preset", "hardened")


@pytest.fixture
def faults(cold_cli):
    def run(*arguments, status=0):
        report = cold_cli.json("faults", *arguments, status=status)
        print(json.dumps({name: value for name, value in report.items() if name != "modules"}))
        assert report["runs"] == sum(report[name] for name in OUTCOMES)
        assert all(report[name] == sum(row[name] for row in report["modules"]) for name in ("runs", *OUTCOMES))
        return report

    return run


def campaign(preset, operation, aim="all", **settings):
    return FaultCampaign(Config.preset(preset), SMALL, operation, aim, **settings)


def results(chosen, runs):
    """Each run's fault, result and outcome."""
    with Chip(chosen.library) as chip:
        for fault in map(chosen.fault, runs):
            result = chip.inject(fault.recording, fault.cycle, fault.bits)
            yield fault, result, outcome(fault.recording, result)


def simulated_whole(chosen, fault):
    with Chip(chosen.library) as chip:
        return chip.inject(fault.recording, fault.cycle, fault.bits, shortcuts=False)


def runs_that_hit(chosen, element, runs=100_000):
    return (run for run in range(runs) if element in chosen.elements[chosen.fault(run).bits[0][0]].name)


def comparison_runs(chosen, element=".u_verdict.", case="near miss"):
    """Those runs of the sweep that hit these elements while this case is verified."""
    names = [chosen.elements[index].name for index in chosen.targets for _ in range(chosen.elements[index].bits)]
    for moment, (index, _) in enumerate(chosen.comparison_cycles):
        if chosen.recordings()[index].job.case == case:
            yield from (moment * len(names) + number for number, name in enumerate(names) if element in name)


# ---- The campaign sees the danger ----


def test_without_redundancy_wrong_signatures_still_verify(faults):
    report = faults("--op", "sign", "--runs", 500, status=1)
    assert report["runs"] == 500
    assert 0 < report["still_verify_same_r"] <= report["still_verify"] < report["wrong_output"]
    assert 0 < report["pruned"] < report["no_effect"]
    assert report["examples"][0]["flipped"][0].startswith("u_core.")


def test_without_redundancy_a_fault_in_the_comparison_makes_the_verdict_valid():
    chosen = campaign("default", "verify", "comparison")
    wrong = (result for _, result, found in results(chosen, comparison_runs(chosen)) if found == "wrong_output")
    assert next(wrong).escaped


@pytest.mark.parametrize("stream_ports", [False, True])
def test_a_wrong_word_counts_even_if_the_library_then_fails_and_zeroes_it(stream_ports):
    chosen = campaign("default", "sign", "flip-flops")
    runs = (run for run in runs_that_hit(chosen, "u_sequencer") if run % 2 == stream_ports)
    failed = (each for each in results(chosen, runs) if each[1].escaped and each[1].status is not Status.OK)
    fault, result, found = next(failed)
    assert fault.recording.job.stream_ports == stream_ports
    assert (found, any(result.signature)) == ("wrong_output", False)

    # With nothing wrong at the boundary, the failure is harmless only if the buffer is zeroed.
    contained = dataclasses.replace(result, escaped=False)
    assert outcome(fault.recording, contained) in ("detected", "hung")
    assert outcome(fault.recording, dataclasses.replace(contained, signature=b"\1" + result.signature[1:])) == found


def test_the_boundary_sees_every_wrong_signature_that_the_library_gives():
    chosen = campaign("default", "sign", "flip-flops")
    finished = [each for each in results(chosen, runs_that_hit(chosen, "u_keccak", 200)) if each[1].status is Status.OK]
    assert {(result.escaped, result.signature != fault.recording.job.signature) for fault, result, _ in finished} == {
        (False, False),
        (True, True),
    }


# ---- Its shortcuts change no result ----


@pytest.mark.parametrize(
    ("preset", "operation", "aim", "bits", "runs"),
    [
        ("default", "sign", "all", 2, 60),
        ("default", "sign", "all", 1, 60),
        pytest.param("hardened", "verify", "all", 1, 80, marks=pytest.mark.slow),
        pytest.param("default", "sign", "all", 1, 1000, marks=pytest.mark.slow),
        pytest.param("hardened", "sign", "all", 1, 300, marks=pytest.mark.slow),
        pytest.param("hardened", "verify", "all", 2, 1000, marks=pytest.mark.slow),
        pytest.param("hardened", "verify", "flip-flops", 1, 500, marks=pytest.mark.slow),
    ],
)
def test_the_shortcuts_give_the_results_of_whole_simulations(preset, operation, aim, bits, runs):
    chosen, seen = campaign(preset, operation, aim, bits=bits), set()
    for fault, result, found in results(chosen, range(runs)):
        if found != "hung":
            whole = simulated_whole(chosen, fault)
            assert result == whole
            assert result.simulated_cycles < whole.simulated_cycles
            seen.add(found if result.simulated_cycles else "pruned")
    assert "no_effect" in seen
    assert seen & {"detected", "wrong_output"}
    assert ("pruned" in seen) == (aim == "all")


def test_a_hang_ends_in_the_drivers_time_out_with_the_output_zeroed():
    chosen = campaign("default", "sign", "flip-flops")
    walker = runs_that_hit(chosen, "u_walker")
    in_a_rut = (each for each in results(chosen, walker) if each[2] == "hung" and each[1].simulated_cycles < 100_000)
    fault, result, _ = next(in_a_rut)
    whole = simulated_whole(chosen, fault)
    assert result == whole
    assert (whole.status, any(whole.signature)) == (Status.ERROR_TIMEOUT, False)
    assert whole.simulated_cycles > 1_000_000


# ---- With redundancy ----


@pytest.mark.parametrize("operation", ["sign", "verify"])
def test_a_short_campaign_on_hardened(faults, operation):
    report = faults(*HARDENED, "--op", operation, "--runs", 2000)
    assert report["wrong_output"] == 0 < report["detected"]


def test_the_same_fault_in_both_copies_gets_through():
    """So a wrong output of `hardened` would be seen."""
    chosen = campaign("hardened", "sign")
    recording = chosen.recordings()[0]
    twins = [(index, 0) for index, element in enumerate(chosen.elements) if element.name.endswith(".u_lanes.seed_q")]
    with Chip(chosen.library) as chip:
        cycles = range(recording.times.end // 2, recording.times.end, 1000)
        both = (chip.inject(recording, cycle, twins) for cycle in cycles)
        assert len(twins) == 2
        assert any(outcome(recording, result) == "wrong_output" and not result.alert for result in both)


def test_no_fault_in_the_comparators_of_hardened_accepts_a_near_miss():
    chosen = campaign("hardened", "verify", "comparison")
    assert {found for _, _, found in results(chosen, comparison_runs(chosen))} == {"no_effect", "detected"}


@pytest.mark.slow
@pytest.mark.parametrize(
    "arguments",
    [
        "--op sign --runs 100000",
        "--op verify --runs 100000",
        "--op sign --runs 2000 --set SHAKE-128f",
        "--op sign --runs 10000 --aim flip-flops",
        "--op verify --runs 30000 --aim flip-flops",
        "--op verify --aim comparison",
    ],
)
def test_a_full_campaign_on_hardened(faults, arguments):
    report = faults(*HARDENED, *arguments.split())
    assert report["wrong_output"] == 0 < report["detected"]


@pytest.mark.slow
def test_hardened_accepts_a_near_miss_if_the_verdict_is_one_copys_alone():
    path, both = "rtl/bus/gibbon_copy.sv", b"own_verdict_o & other_verdict_i"
    source = (sources.ROOT / path).read_bytes()
    assert both in source
    chosen = campaign("hardened", "verify", "comparison", rtl=((path, source.replace(both, b"own_verdict_o")),))
    wrong = [fault for fault, _, found in results(chosen, comparison_runs(chosen)) if found == "wrong_output"]
    print(f"\n{len(wrong)} false accepts")
    assert wrong


# ---- The command ----


def test_the_result_follows_from_the_seed_alone(cold_cli):
    def run(*arguments):
        with cold_cli.start("faults", "--op", "verify", "--bits", 2, "--json", *arguments) as process:
            return json.loads(process.communicate()[0])

    whole = run("--runs", 700, "--jobs", 2)
    assert run("--runs", 300, "--jobs", 1, "--state", "state.npz")["runs"] == 300
    assert run("--runs", 700, "--jobs", 1, "--state", "state.npz") == whole
    assert run("--runs", 700, "--seed", 2)["modules"] != whole["modules"]


def test_every_bit_is_as_likely_and_both_interfaces_are_used():
    chosen = campaign("default", "sign")
    drawn = [chosen.fault(run) for run in range(20_000)]
    ram = sum(element.bits for element in chosen.elements if element.ram) / chosen.target_bits
    assert sum(chosen.elements[fault.bits[0][0]].ram for fault in drawn) / len(drawn) == pytest.approx(ram, abs=0.01)
    assert all(0 <= bit < chosen.elements[index].bits for index, bit in itertools.chain(*(f.bits for f in drawn)))
    assert {fault.recording.job.stream_ports for fault in drawn} == {False, True}


def test_the_table_names_the_modules(cold_cli):
    text = cold_cli("faults", *HARDENED, "--op", "verify", "--runs", 10).stdout.decode()
    assert "engine.verdict" in text
    assert "0 wrong outputs in 10 runs" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--runs 5", "--op"),
        ("--op sign --runs 0", "--runs"),
        ("--op sign --bits 3", "--bits"),
        ("--op sign --preset boot", "signing = false"),
        ("--op sign --preset unit", "engine = false"),
        ("--op sign --preset hardened --set SHA2-128f", "SHA2"),
        ("--op sign --set SHAKE:n=16,h=3,d=2,a=2,k=2,lg_w=2", "range"),
        ("--op sign --set SHAKE-256s", "smaller set"),
        ("--op verify --set SHAKE-128-24", "smaller set"),
        ("--op sign --aim comparison", "--op verify"),
        ("--op verify --aim comparison --runs 5", "leave out --runs"),
    ],
)
def test_bad_usage_is_named(cold_cli, arguments, cause):
    assert cause in cold_cli.refuses("faults", *arguments.split())
