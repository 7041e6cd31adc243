"""The t-traces as a picture."""

import io

import numpy as np
from matplotlib.figure import Figure

from gibbon.leakage.assessment import Assessment

_MOST_POINTS = 2000


def draw(assessment: Assessment, title: str, file_format: str) -> bytes:
    figure = Figure(figsize=(8, 4), layout="constrained")
    figure.suptitle(title, fontsize="medium")
    panels = figure.subplots(2, sharex=True)
    for axes, order, result in zip(
        panels, ("first", "second"), (assessment.first_order, assessment.second_order), strict=True
    ):
        # A long trace is drawn as the band between its extremes, so that no spike is lost.
        starts = np.arange(0, len(result.t), -(-len(result.t) // _MOST_POINTS))
        lowest, highest = np.minimum.reduceat(result.t, starts), np.maximum.reduceat(result.t, starts)
        axes.fill_between(starts, lowest, highest, color="tab:blue", linewidth=0.8)
        for limit in (-result.threshold, result.threshold):
            axes.axhline(limit, color="tab:red", linestyle="--", linewidth=0.8)
        axes.set_ylabel(f"t, {order} order")
        axes.margins(x=0)
    panels[-1].set_xlabel("cycle")
    figure.savefig(stream := io.BytesIO(), format=file_format)
    return stream.getvalue()
