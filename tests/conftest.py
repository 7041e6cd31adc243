from pathlib import Path

import pytest
from hypothesis import settings
from oracle import OpenSSL

from gibbon.config import Config
from gibbon.simulator import load_simulator

SHARED = Path(__file__).resolve().parents[2] / "shared"

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    """The optional folder of outside material beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("../shared is absent")
    return SHARED


@pytest.fixture(scope="session")
def vectors(shared):
    """The folder of public test files."""
    return shared / "vectors"


@pytest.fixture(scope="session")
def openssl():
    return OpenSSL()


@pytest.fixture(scope="session")
def library():
    """The default preset's simulator, as the raw functions of gibbon.h and gibbon_sim.h."""
    return load_simulator(Config.preset())
