"""Guards on the budgets that are quick to measure. Cycles and gates are exact, so these never flake.

The `slow` tests of test_bench.py check all 36 cells.
"""

import pytest

from gibbon import Config, parameter_set
from gibbon.measure.bench import bench
from gibbon.measure.runs import Plan
from gibbon.measure.synth import Design, synth_gates


def test_the_default_presets_size():
    size = synth_gates(Design.of(Config.preset()))
    assert size.kge <= 123
    assert size.delay_ns <= 2.87
    assert size.ram_bits <= 8 * 8192


# The cells that are nearest their budget, and one of each other kind.
@pytest.mark.parametrize(
    ("preset", "on", "name", "operation", "speedup"),
    [
        ("default", "engine", "SHA2-128f", "keygen", 2.25),
        ("default", "engine", "SHAKE-128f", "sign", 4.1),
        ("default", "soc", "SHA2-128f", "keygen", 2.25),
        ("default", "soc", "SHA2-192f", "keygen", 2.25),
        ("default", "soc", "SHA2-128f", "verify", 2.25),
        ("default", "soc", "SHAKE-128f", "keygen", 4),
        ("default", "soc", "SHAKE-256f", "verify", 4),
        ("unit", "soc-unit", "SHAKE-128f", "keygen", 1.3),
        ("unit", "soc-unit", "SHAKE-128f", "verify", 1.3),
    ],
)
def test_speed_up_over_sloth(preset, on, name, operation, speedup):
    plan = Plan(Config.preset(preset), [parameter_set(name)], on, operations=[operation])
    [cell] = bench(plan, long_messages=False).cells
    assert cell.speedup >= speedup
