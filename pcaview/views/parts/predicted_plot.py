"""Out-of-fold predictions against the measured values."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.live.cached_result import Outcome
from pcaview.live.workspace import Workspace
from pcaview.model.display.point_mapping import PointMapping
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.predict import OutOfFold, Prediction, out_of_fold
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.style import PointStyle
from pcaview.runtime.formatting import counted
from pcaview.views.base import Renderer
from pcaview.views.points.scatter import ScatterPlot

_TEXT = 70  # pixels of height, for the heading and the footnote


@dataclass(frozen=True, eq=False)
class Predicted:
    found: OutOfFold
    points: Matrix  # (2, drawn rows)
    shown: Mask  # the drawn rows that have a prediction
    ends: Vector  # of both axes


class PredictedPlot(Renderer):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter = ScatterPlot(workspace)

    def outcome(self, prediction: Prediction) -> Outcome[Predicted]:
        """For the kept k. The `prediction` must be the Snapshot's own."""
        snapshot, work = self.snapshot, partial(_predicted, self.snapshot)
        return self.workspace.cached("predicted", prediction, snapshot.k, work, long=True)

    def draw(self, canvas: Canvas, area: QRectF, predicted: Predicted) -> None:
        snapshot, found = self.snapshot, predicted.found

        def make() -> PointStyle:
            # In one colour, since the curves beside it give the others their meanings.
            plain = PointMapping(None, None, None, snapshot.mapping.precedence)
            return PointStyle(plain, selected=snapshot.selected, visible=predicted.shown).ready()

        style = self.cached("predicted style", make, predicted, snapshot.scene.selection)
        margin = max(area.width() - area.height() + _TEXT / 2, 0) / 2
        area = area.adjusted(margin, 0, -margin, 0)
        area.setHeight(min(area.height(), area.width() + _TEXT))
        area = canvas.heading(area, f"With {counted(found.k, 'component')}", found.errors)
        area = canvas.footnote(
            area, "The predictions are cross-validated. A perfect one lies on the dashed line."
        )
        name, bounds = found.prediction.target, np.tile(predicted.ends, 2)
        titles = f"Measured {name}", f"Predicted {name}"
        plot = add_plot(canvas, self.zoom("predicted"), area, bounds, titles, equal=True)
        plot.line(bounds[[0, 2]], 45, canvas.theme.muted, 1, dashed=True)
        plot.points(points := Points(predicted.points), style)
        self._scatter.add_gestures(plot, points, predicted.shown)


def _predicted(snapshot: Snapshot) -> Predicted:
    found = out_of_fold(snapshot)
    drawn = np.searchsorted(snapshot.rows, found.prediction.used)
    pairs = np.array([found.measured, found.predicted])
    points = np.full((2, len(snapshot.rows)), found.measured[0])
    shown = np.zeros(len(snapshot.rows), bool)
    points[:, drawn], shown[drawn] = pairs, True
    return Predicted(found, points, shown, bounds_of(pairs.reshape(1, -1)))
