"""Synthesis keeps both copies of a redundant build."""

import dataclasses

import pytest
from gate_level import Netlist

from gibbon import Config
from gibbon.measure.synth import Design

SMALLEST = dataclasses.replace(Config.preset("boot", only_set="SHA2-128s"), sha2_rounds=1, redundant=True)


@pytest.mark.parametrize(
    ("config", "least"),
    [(SMALLEST, 1500), pytest.param(Config.preset("hardened"), 6500, marks=pytest.mark.slow)],
    ids=["smallest", "hardened"],
)
def test_each_copy_has_its_own_flip_flops_and_ram(config, least):
    """FAULT.LOCKSTEP and FAULT.ALERT"""
    netlist = Netlist(Design.of(config))
    flip_flops = [name for name, _ in netlist.flip_flops.values()]
    for cells, fewest in ((flip_flops, least), (netlist.rams, 8)):
        main, shadow = (sum(f".{copy}." in name for name in cells) for copy in ("u_main", "u_shadow"))
        assert main == shadow >= fewest
    assert len((netlist.bits_named("alert_q") | netlist.bits_named("calm_q")) & netlist.flip_flops.keys()) == 2
