import functools
import random
from types import SimpleNamespace

import outside
import pytest
from chip import Chip
from keyed import KeyedChip

from gibbon.config import Config
from gibbon.simulator import load_simulator
from gibbon.simulator.binding import Entropy

_simulator = functools.cache(load_simulator)


@pytest.fixture
def open_chip(library):
    chips = []

    def open_one(ports=True, library=library, kind=Chip):
        chips.append(kind(library, ports))
        return chips[-1]

    yield open_one
    for chip in chips:
        chip.sim("close")


@pytest.fixture
def chip(open_chip):
    return open_chip()


@pytest.fixture(params=["ports", "registers"])
def either_chip(request, open_chip):
    """libgibbon moves data through the stream ports, and then through the registers."""
    return open_chip(request.param == "ports")


@pytest.fixture(params=["ports", "registers", "unit", "software"])
def any_chip(request, open_chip):
    """The engine both ways, and then the other two back ends."""
    chip = open_chip(request.param == "ports")
    if request.param in ("unit", "software"):
        chip.call(f"sim_use_{request.param}")
    return chip


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


@pytest.fixture(scope="session", params=outside.SMALL, ids=["shake", "sha256", "sha512"])
def case(request):
    """A small set's key, with a message and its deterministic signature from the outside implementation."""
    params, message = request.param, b"a message of some length, not a whole number of words"
    key = outside.key(params)
    formatted = b"\0\0" + message
    signature = outside.sign(params, key, formatted)
    return SimpleNamespace(params=params, key=key, message=message, formatted=formatted, signature=signature)


@pytest.fixture
def open_preset(open_chip):
    """Opens a chip of a preset or a Config, with seeded entropy."""

    def open_one(config, ports=True):
        config = Config.preset(config) if isinstance(config, str) else config
        chip = open_chip(ports, _simulator(config), KeyedChip)
        chip.sim("entropy", Entropy.ON, 205)
        return chip

    return open_one
