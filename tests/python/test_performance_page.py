"""tools/performance, on one quick measurement."""

import dataclasses

import pytest

from gibbon import Config, parameter_set
from performance import measurements, page, plot
from performance.budgets import BUILDS, Figures
from performance.store import NotMeasuredError, Store

SET = parameter_set("SHA2-128s")


def test_the_page_shows_what_was_measured_and_says_what_was_not(tmp_path):
    store = Store(tmp_path)
    assert "| SHA2-128s, verify | at most 129,000 cycles | not measured |" in page.render(store)
    cycles = Figures(BUILDS["boot"], Store(tmp_path, on_demand=True)).cells(SET)["verify"].cycles
    text = page.render(store)
    assert f"| SHA2-128s, verify | at most 129,000 cycles | {cycles:,} cycles | yes |" in text
    assert "| Area | at most 33.6 kGE | not measured |" in text


def test_a_figure_is_not_reused_for_other_hardware(tmp_path):
    def area(config):
        return measurements.synthesis("area", "one name", config)

    store = Store(tmp_path)
    store.take(dataclasses.replace(area(Config.preset()), take=lambda: "stored"))
    assert store.read(area(Config.preset())) == "stored"
    with pytest.raises(NotMeasuredError):
        store.read(area(dataclasses.replace(Config.preset(), max_n=24)))


def test_the_plot_repeats_byte_for_byte(tmp_path):
    for name in ("first.svg", "second.svg"):
        plot.draw(Store(tmp_path), tmp_path / name)
    assert (tmp_path / "first.svg").read_bytes() == (tmp_path / "second.svg").read_bytes()
