import pytest
from buses import WRAPPERS, run_bus_models


# Every other test of the hardware goes through APB4.
@pytest.mark.parametrize(
    ("bus", "streams"), [pytest.param(*each, marks=[pytest.mark.slow] * (each[0] == "apb4")) for each in WRAPPERS]
)
def test_the_wrapper_suits_an_outside_bus_model(bus, streams, tmp_path):
    run_bus_models(tmp_path, bus, streams)
