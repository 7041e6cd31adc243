"""The study's plots, as PNG files. Each takes the rows of its JSON."""

import io
from collections.abc import Iterator, Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from gibbon.study.couplings import COUPLINGS

Rows = Sequence[dict[str, Any]]

_COLOURS = {name: f"C{index}" for index, name in enumerate(COUPLINGS)}
_AXES = {"hash": "bytes in, for 16 out", "generator": "bytes out, for 16 in"}


def plots(rows: Rows) -> Iterator[tuple[str, bytes]]:
    """Those that the rows have figures for, by file name."""
    if scenarios := [name for name in _AXES if any(row[name] for row in rows)]:
        yield "study-scenarios.png", _png(_scenarios(rows, scenarios))
    if operation := next((name for name in ("verify", "sign", "keygen") if any(row[name] for row in rows)), None):
        yield "study-cycles.png", _png(_cycles([row for row in rows if row[operation]], operation))
    if signers := [row for row in rows if row["kge"] and row["sign"]]:
        yield "study-area.png", _png(_area(signers))


def _panels(rows: Rows, lines: int = 1) -> tuple[Figure, list[list[tuple[Axes, Rows]]]]:
    """A column for each primitive."""
    primitives = list(dict.fromkeys(row["primitive"] for row in rows))
    figure = Figure(figsize=(2 + 2.4 * len(primitives), 0.6 + 2.8 * lines), layout="constrained")
    grid = figure.subplots(lines, len(primitives), sharey=True, squeeze=False)
    for axes, primitive in zip(grid[0], primitives, strict=True):
        axes.set_title(primitive)
    own_rows = [[row for row in rows if row["primitive"] == primitive] for primitive in primitives]
    return figure, [list(zip(line, own_rows, strict=True)) for line in grid]


def _scenarios(rows: Rows, names: list[str]) -> Figure:
    figure, grid = _panels(rows, len(names))
    for name, line in zip(names, grid, strict=True):
        line[0][0].set_ylabel("cycles")
        for axes, own in line:
            axes.set_xlabel(_AXES[name])
            for row in filter(lambda row: row[name], own):
                axes.loglog(*zip(*row[name].items(), strict=True), label=row["coupling"], c=_COLOURS[row["coupling"]])
    figure.legend(*grid[0][0][0].get_legend_handles_labels(), loc="outside right center")
    return figure


def _cycles(rows: Rows, operation: str) -> Figure:
    figure, [line] = _panels(rows)
    line[0][0].set_ylabel(f"cycles to {operation}, 128f")
    for axes, own in line:
        names = [row["coupling"] for row in own]
        axes.bar(names, [row[operation] for row in own], color=[_COLOURS[name] for name in names], log=True)
        paper = {row["coupling"]: row["published"][operation] for row in own if row["published"]}
        axes.scatter(list(paper), list(paper.values()), marker="_", s=250, c="black", label="the paper")
        axes.tick_params("x", labelrotation=90)
    line[-1][0].legend()
    return figure


def _area(rows: Rows) -> Figure:
    figure, [line] = _panels(rows)
    line[0][0].set_ylabel("cycles to sign, 128f")
    for axes, own in line:
        axes.set(xlabel="kGE, without RAM", yscale="log", xlim=(0, 1.1 * max(row["kge"] for row in rows)))
        for row in own:
            axes.scatter(row["kge"], row["sign"], label=row["coupling"], c=_COLOURS[row["coupling"]])
    figure.legend(*line[0][0].get_legend_handles_labels(), loc="outside right center")
    return figure


def _png(figure: Figure) -> bytes:
    data = io.BytesIO()
    figure.savefig(data, format="png", dpi=80, metadata={"Software": None})
    return data.getvalue()
