"""Box plots, from five quantiles each."""

import numpy as np

from pcaview.core.arrays import Indices, Matrix
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.theme import Color, blend


def draw_box_plots(
    plot: Plot, places: Indices, quantiles: Matrix, color: Color, lying: bool
) -> None:
    def points(offset: float, values: Matrix) -> Matrix:
        return np.array([places + offset, values])[:: -1 if lying else 1]

    filled = np.isfinite(quantiles[0])
    places, (low, lower, median, upper, high) = places[filled], quantiles[:, filled]
    if len(places):
        plot.segments(points(0, low), points(0, high), color)
        plot.bars(
            points(-0.32, lower),
            points(0.32, upper),
            blend(plot.canvas.theme.background, color, 0.6),
        )
        plot.segments(
            points(-0.32, median), points(0.32, median), plot.canvas.theme.foreground, 1.5
        )
