"""Guards on the budgets. Cycles and gates are exact, so these never flake.

Quick tests check the cells nearest their budget, and `slow` ones all of tools/performance/budgets.py.
"""

import pytest

from gibbon import Config, parameter_set
from gibbon.measure.bench import bench
from gibbon.measure.peers import SLOTH, SPHINCSLET
from gibbon.measure.runs import Plan
from performance.budgets import BUILDS, Figures
from performance.store import Store

# docs/performance.md says why. The test fails when one of these comes to hold, too.
MISSED = {("shake", "ecp5"): ["Routed on the ECP5"], ("shake", "bench"): ["Lanes busy in signing, worst set"]}


def measure(preset, on, name, operation):
    plan = Plan(Config.preset(preset), [parameter_set(name)], on, operations=[operation])
    [cell] = bench(plan, long_messages=False).cells
    return cell


@pytest.mark.parametrize(
    ("name", "section"),
    [
        pytest.param(name, section, marks=[pytest.mark.slow] * (section != "area" or name not in ("default", "boot")))
        for name, build in BUILDS.items()
        for section in dict.fromkeys(budget.section for budget in build.budgets)
    ],
)
def test_the_budgets_hold(tmp_path, name, section):
    figures = Figures(BUILDS[name], Store(tmp_path, on_demand=True))
    measured = {budget: budget.figure(figures) for budget in BUILDS[name].budgets if budget.section == section}
    missed = {budget.what: figure for budget, figure in measured.items() if not budget.holds(figure)}
    assert list(missed) == MISSED.get((name, section), []), missed


@pytest.mark.parametrize(
    ("preset", "on", "name", "operation", "peer", "speedup"),
    [
        ("default", "soc", "SHA2-128f", "keygen", SLOTH, 2.25),
        ("default", "soc", "SHA2-192f", "keygen", SLOTH, 2.25),
        ("default", "soc", "SHA2-128f", "verify", SLOTH, 2.25),
        ("default", "soc", "SHAKE-128f", "keygen", SLOTH, 2.25),
        ("default", "soc", "SHAKE-128f", "sign", SLOTH, 2.25),
        ("default", "soc", "SHAKE-256f", "verify", SLOTH, 4),
        ("unit", "soc-unit", "SHAKE-128f", "keygen", SLOTH, 1.3),
        ("unit", "soc-unit", "SHAKE-128f", "verify", SLOTH, 1.3),
        ("shake", "engine", "SHAKE-192f", "sign", SPHINCSLET, 2),
        ("shake", "engine", "SHAKE-128s", "verify", SPHINCSLET, 2),
        ("sha2", "engine", "SHA2-128f", "sign", SPHINCSLET, 2),
        ("sha2", "engine", "SHA2-192f", "sign", SPHINCSLET, 2),
        ("sha2", "engine", "SHA2-128s", "verify", SPHINCSLET, 2),
    ],
    ids=str,
)
def test_speed_up(preset, on, name, operation, peer, speedup):
    assert measure(preset, on, name, operation).speedup_over(peer) >= speedup


@pytest.mark.parametrize(
    ("preset", "on", "name", "operation", "cycles"),
    [
        ("boot", "soc", "SHA2-128s", "verify", 129_000),
        ("fast", "engine", "SHAKE-128f", "sign", 185_000),
        ("fast", "engine", "SHAKE-256s", "verify", 17_500),
    ],
)
def test_cycles(preset, on, name, operation, cycles):
    assert measure(preset, on, name, operation).cycles <= cycles


@pytest.mark.parametrize("name", ["SHAKE-128f", "SHAKE-256f"])
@pytest.mark.parametrize(("preset", "share"), [("shake", 0.97), ("fast", 0.85)])
def test_lanes_are_busy_in_signing(preset, share, name):
    assert measure(preset, "engine", name, "sign").lanes_busy >= share


def test_fast_has_no_more_than_its_16_rounds_a_cycle():
    config = Config.preset("fast")
    assert config.keccak_lanes * config.keccak_rounds <= 16
