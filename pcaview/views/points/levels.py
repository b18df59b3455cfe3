"""The levels of categorical features, as labelled points at the mean score of their rows."""

import math

import numpy as np
from PySide6.QtCore import QPointF

from pcaview.core.arrays import Indices, Matrix
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.interaction.handle import Handle, around
from pcaview.runtime.formatting import counted
from pcaview.views.base import Renderer
from pcaview.views.points.labels import Label

_MOST_SHOWN = 16


class LevelPoints(Renderer):
    def of(self, points: Matrix) -> tuple[Indices, Matrix]:
        """The features that contribute most to these scores, and their centroids: (2, features)."""
        analysis = self.snapshot.analysis
        first, data = len(analysis.data.numeric), analysis.data

        def centroids() -> tuple[Indices, Matrix]:
            shares = analysis.pca.mean[first:]
            means = (points * analysis.fitted) @ data.x[:, first:] / (shares * analysis.pca.rows)
            order = np.argsort(-shares * np.square(means).sum(axis=0), kind="stable")[:_MOST_SHOWN]
            return first + order, means[:, order]

        if not data.levels:
            return np.empty(0, np.intp), np.empty((2, 0))
        return self.cached("levels", centroids, points, analysis, lagging=True)

    def caption(self) -> str:
        if not (total := len(self.snapshot.analysis.data.levels)):
            return ""
        which = (
            f"the {_MOST_SHOWN} of {total:,} levels that contribute most"
            if total > _MOST_SHOWN
            else "each level"
        )
        return f"Diamonds show the mean scores of {which}."

    def draw(
        self, view: Plot, features: Indices, places: Matrix, placer: LabelPlacer
    ) -> list[Label]:
        """Returns their labels, which are still to be placed."""
        pca, theme, labels = self.snapshot.analysis.pca, view.canvas.theme, []
        if len(features):
            view.dots(places, 6, theme.foreground, theme.background, "d")
        origin = view.pixel(0, 0)
        for feature, pixel in zip(features.tolist(), view.pixels(places).T.tolist(), strict=True):
            name, at = self.snapshot.features[feature], QPointF(*pixel)
            rows = counted(round(pca.mean[feature] * pca.rows), "row")
            tip = f"This is the mean score of the {rows} with {name}."
            if view.area.contains(at):
                view.canvas.add_handle(Handle(("level", name), around(at, 6), tip=tip))
            placer.take(around(at, 5))
            labels.append((name, name, at, math.atan2(at.y() - origin.y(), at.x() - origin.x())))
        return labels
