"""The Verilated hardware with libgibbon on it, as one shared library."""

from gibbon.config import Config
from gibbon.simulator.binding import Library
from gibbon.simulator.build import simulator_path


def load_simulator(config: Config) -> Library:
    """The simulator of a configuration, built if the cache lacks it."""
    return Library(simulator_path(config))
