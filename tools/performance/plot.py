"""Cycles against area, for the presets and their peers."""

import contextlib
from dataclasses import dataclass
from pathlib import Path

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator, NullFormatter, ScalarFormatter

from gibbon import parameter_set
from gibbon.measure.floor import Operation
from gibbon.measure.peers import AMIET, FIGURES, OPENTITAN, SLOTH, SPHINCSLET, Peer
from performance.budgets import BUILDS, Figures
from performance.store import NotMeasuredError, Store

_OURS, _THEIRS = "#0b6e99", "#6b6b6b"
_KGE = {name: area["kge"] for name, area in FIGURES["area_measured"]["modules"].items()}
_SLOTH_KGE = sum(_KGE[f"SLotH {name} unit"] for name in ("Keccak", "SHA-256", "SHA-512"))
_AREA_TICKS = (20, 50, 100, 200, 500)


@dataclass(frozen=True)
class _Panel:
    set_name: str
    operation: Operation
    points: tuple[tuple[Peer, str, float], ...]  # A peer, the part of it that is counted, and its kGE.
    lines: tuple[Peer, ...]  # Peers with no figure in gates.


_PANELS = (
    _Panel(
        "SHAKE-128f",
        "sign",
        (
            (SLOTH, "Keccak unit", _KGE["SLotH Keccak unit"]),
            (SLOTH, "all three units", _SLOTH_KGE),
            (SPHINCSLET, "its two cores alone", 2 * _KGE["SPHINCSLET SHAKE core (it uses two)"]),
        ),
        (AMIET,),
    ),
    _Panel(
        "SHA2-128s",
        "verify",
        ((SLOTH, "SHA-256 unit", _KGE["SLotH SHA-256 unit"]), (SLOTH, "all three units", _SLOTH_KGE)),
        (SPHINCSLET, OPENTITAN),
    ),
)


def draw(store: Store, path: Path) -> None:
    """The same figures give the same file."""
    with matplotlib.rc_context({"svg.hashsalt": "gibbon", "svg.fonttype": "none", "font.size": 8}):
        figure = Figure(figsize=(10, 4.2), layout="constrained")
        for index, panel in enumerate(_PANELS):
            _draw_panel(figure.add_subplot(1, len(_PANELS), index + 1), panel, store)
        figure.savefig(path, metadata={"Date": None, "Creator": None})


def _draw_panel(axes: Axes, panel: _Panel, store: Store) -> None:
    params, operation = parameter_set(panel.set_name), panel.operation
    for peer, part, kge in panel.points:
        _point(axes, f"{peer},\n{part}", kge, peer.cycles(params, operation) or 0, _THEIRS)
    for peer in panel.lines:
        cycles = peer.cycles(params, operation) or 0
        axes.axhline(cycles, color=_THEIRS, linestyle="--", linewidth=1)
        axes.annotate(str(peer), (_AREA_TICKS[0], cycles), (3, 3), textcoords="offset points", color=_THEIRS)
    for build in BUILDS.values():
        if build.targets and params in build.sets and (build.config.signing or operation == "verify"):
            figures = Figures(build, store)
            with contextlib.suppress(NotMeasuredError):
                cycles = figures.cells(params)[operation].cycles or 0
                _point(axes, build.name, figures.synthesis("area")["kge"], cycles, _OURS)

    axes.set(xscale="log", yscale="log", xlim=(_AREA_TICKS[0], 700), xticks=_AREA_TICKS)
    axes.set(title=f"{panel.set_name}, {operation}", xlabel="Area in kGE, without RAM or CPU", ylabel="Cycles")
    axes.margins(y=0.12)
    axes.xaxis.set_major_formatter(ScalarFormatter())
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.yaxis.set_major_formatter(EngFormatter())
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_minor_formatter(NullFormatter())
    axes.grid(color="#e8e8e8")
    axes.set_axisbelow(True)


def _point(axes: Axes, label: str, kge: float, cycles: float, colour: str) -> None:
    axes.plot(kge, cycles, "o" if colour == _OURS else "s", color=colour)
    axes.annotate(label, (kge, cycles), (6, 0), textcoords="offset points", color=colour, va="center")
