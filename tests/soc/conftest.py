import contextlib

import pytest

import gibbon


@pytest.fixture
def open_engine():
    """Opens engines that are closed after the test."""
    with contextlib.ExitStack() as stack:
        yield lambda on, config=None: stack.enter_context(gibbon.Engine(config, on=on))


@pytest.fixture(params=["soc", "soc-unit", "soc-software", "host"])
def target(request, open_engine):
    """Each target but `engine`, which tests/hardware and tests/python cover."""
    return open_engine(request.param)
