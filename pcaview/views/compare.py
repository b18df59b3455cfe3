"""The PCA scores beside a nonlinear embedding, with what each preserves and can do."""

from collections.abc import Callable, Hashable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Matrix
from pcaview.core.learning.embedding import NEIGHBOURS, Embedded, Embedder, procrustes
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.learning_states import CompareState, EmbeddingOptions
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.embeddings import (
    NonlinearEmbedding,
    compared_rows,
    nonlinear_embedding,
    pca_embedding,
)
from pcaview.plotting.annotations.slider import draw_slider
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.plotting.theme import ROOM, TIGHT, TextStyle
from pcaview.runtime.formatting import fixed, percent
from pcaview.runtime.options import options_of
from pcaview.views.base import ViewAction
from pcaview.views.parts.async_view import AsyncView, Metric, above_metrics, draw_metrics, duration
from pcaview.views.points.legend import Legend
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.score_plot import MARK_OPTIONS

_METRICS = 5
# Whether it can be inverted, whether it takes new rows, and how to read its plot.
_TRAITS = {
    Embedder.TSNE: (
        *("No", "No"),
        "In t-SNE, the sizes of clusters and the distances between them mean little. Try another "
        "random seed.",
    ),
    Embedder.KERNEL: (
        *("Roughly", "Yes"),
        "Kernel PCA is a PCA of the similarities between rows. With a higher gamma, only rows "
        "that are very close count as similar.",
    ),
    Embedder.ISOMAP: (
        *("No", "Yes"),
        "Isomap preserves geodesic distances, which are measured from neighbour to neighbour. "
        "With too many neighbours, the paths leave the surface that the data lie on.",
    ),
    Embedder.AUTOENCODER: (
        *("Yes", "Yes"),
        "The autoencoder learns to reconstruct each row from two numbers. If its layers were "
        "linear, it would find the same plane as PCA.",
    ),
    Embedder.UMAP: (
        *("Roughly", "Yes"),
        "In UMAP, the sizes of clusters and the distances between them mean little. Try another "
        "random seed.",
    ),
}
_ORDERED_AXES = (Embedder.KERNEL, Embedder.ISOMAP)  # so they are not rotated to match the PCA


class CompareView(AsyncView[NonlinearEmbedding]):
    name, title = "compare", "Compare"
    options = (*(each.declared.key for each in options_of(EmbeddingOptions)), *MARK_OPTIONS)
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = ScatterPlot(workspace), Legend(workspace)
        self._shown: Memo[Snapshot] = Memo()
        self._target: Memo[Matrix] = Memo()
        self._points, self._morph = Tween(0.8), Tween(1.4)
        self.drawn: Matrix | None = None  # the points on the right, (2, rows)

    def job(self, snapshot: Snapshot) -> tuple[Hashable, Callable[[Snapshot], NonlinearEmbedding]]:
        return snapshot.scene.compare.embedding, nonlinear_embedding

    @property
    def pca_embedding(self) -> Embedded | None:
        snapshot = self.snapshot
        return self.workspace.cached(
            "PCA embedding", snapshot.components, None, lambda: pca_embedding(snapshot)
        ).value

    def hint(self) -> str:
        return "Select rows in one plot to find them in the other."

    def commands(self) -> list[ViewAction]:
        if not (found := self.outcome.value):
            return super().commands()
        goal, name = (0.0, "PCA") if self.scene.compare.morph > 0.5 else (1.0, found.how.method)
        morph = ViewAction(
            f"Animate to {name}", lambda: self.workspace.update(CompareState, morph=goal), "play"
        )
        return [*super().commands(), morph]

    def remarks(self) -> list[str]:
        if not (found := self.outcome.value) or not (pca := self.pca_embedding):
            return []
        neighbours = _against(found.embedded.neighbours, pca.neighbours)
        distances = _against(found.embedded.distances, pca.distances)
        comparison = (
            f"Compared with PCA, {found.how.method} preserves neighbours {neighbours} and "
            f"Euclidean distances {distances}."
        )
        if len(self.snapshot.features) == 2:
            comparison = "With only two features, PCA just rotates the data, so it loses nothing."
        return [comparison, _TRAITS[found.how.method][2]]

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        self.draw(canvas, area, metrics=2)

    def draw(self, canvas: Canvas, area: QRectF, metrics: int = _METRICS) -> None:
        snapshot, found, pca = self.snapshot, self.outcome.value, self.pca_embedding
        some = self.workspace.cached(
            "compared", snapshot.components, snapshot.mapping, lambda: compared_rows(snapshot)
        ).value
        if not (some and pca):
            return self.waiting(canvas, area)
        shown = self._shown.get(lambda: replace(some, document=snapshot.document), some, snapshot)
        self._scatter.snapshot_override = self._legend.snapshot_override = shown
        left, right = beside(self._legend.draw(canvas, area), 1, 1)
        count, rows = len(shown.rows), snapshot.analysis.pca.rows
        sample = f"A random {count:,} of the {rows:,} rows are shown." if count < rows else ""

        plot, foot = above_metrics(canvas.heading(left, "PCA", sample), metrics)
        titles = snapshot.components.title(0), snapshot.components.title(1)
        self.explain_axes(self._draw_points(canvas, plot, "flat", pca.points.T, titles), (0, 1))
        draw_metrics(canvas, foot, "flat", _metrics(pca, "Yes", "Yes")[:metrics])

        method = found.how.method if found else self.scene.compare.embedding.method
        right = canvas.heading(right, method, sample)
        if found:
            plot, foot = above_metrics(right, metrics)
            self._draw_embedding(canvas, plot, pca, found)
            draw_metrics(
                canvas, foot, "curved", _metrics(found.embedded, *_TRAITS[method][:2])[:metrics]
            )
        return self.draw_state(canvas, right)

    def _draw_embedding(
        self, canvas: Canvas, area: QRectF, pca: Embedded, found: NonlinearEmbedding
    ) -> None:
        rotate, start = found.how.method not in _ORDERED_AXES, pca.points.T
        target = self._target.get(
            lambda: procrustes(found.embedded.points, pca.points, rotate).T, pca, found
        )
        if self._points.drawn is None:
            self._points.start_from(start)
        share = self._morph.toward(canvas, np.array([self.scene.compare.morph]), canvas.dragging)[0]
        self.drawn = start + (self._points.toward(canvas, target) - start) * share
        self._draw_points(canvas, area.adjusted(0, 0, 0, -LINE - TIGHT), "curved", self.drawn)
        self._draw_slider(canvas, area, found.how.method, float(share))

    def _draw_points(
        self,
        canvas: Canvas,
        area: QRectF,
        name: str,
        points: Matrix,
        titles: tuple[str, str] = ("", ""),
    ) -> Plot:
        """Without ticks, since a nonlinear embedding has no units."""
        zoom, bounds = self.zoom(name), bounds_of(points)
        plot = add_plot(canvas, zoom, area, bounds, titles, equal=True, x_ticks=None, y_ticks=None)
        self._scatter.draw(plot, Points(points), shrink=0.9)
        return plot

    def _draw_slider(self, canvas: Canvas, area: QRectF, method: str, share: float) -> None:
        if not canvas.live and share == 1:
            return
        theme, y = canvas.theme, area.bottom() - LINE / 2
        inset = max(area.width() - 420, 0) / 2
        canvas.text(QPointF(area.left() + inset, y), "PCA", theme.muted, TextStyle.SMALL)
        canvas.text(QPointF(area.right() - inset, y), method, theme.muted, TextStyle.SMALL, 1)
        start = area.left() + inset + text_width("PCA", TextStyle.SMALL) + ROOM
        length = area.right() - inset - text_width(method, TextStyle.SMALL) - ROOM - start

        def slide(morph: float, done: bool) -> None:
            self.workspace.update(CompareState, UndoStep.of_drag(done), morph=float(morph))

        track = QRectF(start, y - LINE / 2, length, LINE)
        tip = "Drag to move the points between the two plots."
        draw_slider(canvas, "morph", track, share, slide, 10, theme.accent, tip)


def _against(value: float, other: float) -> str:
    return (
        "about as well" if abs(value - other) < 0.03 else "better" if value > other else "less well"
    )


def _metrics(found: Embedded, inverts: str, extends: str) -> list[Metric]:
    near = (
        f"The share of each row’s {NEIGHBOURS} nearest neighbours that are also its nearest "
        "neighbours in the plot."
    )
    far = (
        "The rank correlation between the distances in the plot and the distances in all the "
        "features."
    )
    return [
        Metric("Neighbours preserved", percent(found.neighbours, 0), near, found.neighbours),
        Metric("Distances preserved", fixed(found.distances), far, found.distances),
        Metric("Time to fit", duration(found.seconds), "How long the fit took on this computer."),
        Metric(
            "Inverse transform",
            inverts,
            "Whether a position in the plot can be converted back into a row.",
        ),
        Metric(
            "Transforms new rows", extends, "Whether a new row can be placed without fitting again."
        ),
    ]
