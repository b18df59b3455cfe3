"""The PCA map beside a curved one, with what each keeps and what it can do."""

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

_MEASURES = 5
# Whether it can be inverted, whether it takes new rows, and how to read its map.
_TRAITS = {
    Embedder.TSNE: (
        *("No", "No"),
        "In t-SNE the sizes of clumps and the gaps between them mean little. Try another seed.",
    ),
    Embedder.KERNEL: (
        *("Roughly", "Yes"),
        "Kernel PCA is the PCA of how alike rows are. With a higher gamma only near rows count.",
    ),
    Embedder.ISOMAP: (
        *("No", "Yes"),
        "Isomap keeps distances measured along the data, from neighbour to neighbour. "
        "Too many neighbours let it take short cuts.",
    ),
    Embedder.AUTOENCODER: (
        *("Yes", "Yes"),
        "The network learns to rebuild each row from two numbers. Without its curves it would "
        "find the plane of PCA.",
    ),
    Embedder.UMAP: (
        *("Roughly", "Yes"),
        "In UMAP the sizes of clumps and the gaps between them mean little. Try another seed.",
    ),
}
_ORDERED_AXES = (Embedder.KERNEL, Embedder.ISOMAP)  # so their maps are not turned to fit PCA's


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
            "flat map", snapshot.components, None, lambda: pca_embedding(snapshot)
        ).value

    def hint(self) -> str:
        return "Select rows on one map to find them on the other."

    def commands(self) -> list[ViewAction]:
        if not (found := self.outcome.value):
            return super().commands()
        goal, name = (0.0, "PCA") if self.scene.compare.morph > 0.5 else (1.0, found.how.method)
        morph = ViewAction(
            f"Morph to {name}", lambda: self.workspace.update(CompareState, morph=goal), "play"
        )
        return [*super().commands(), morph]

    def remarks(self) -> list[str]:
        if not (found := self.outcome.value) or not (pca := self.pca_embedding):
            return []
        neighbours = _against(found.embedded.neighbours, pca.neighbours)
        distances = _against(found.embedded.distances, pca.distances)
        verdict = (
            f"Against PCA, {found.how.method} keeps neighbours {neighbours} "
            f"and straight-line distances {distances}."
        )
        if len(self.snapshot.features) == 2:
            verdict = "With two features PCA only turns the table: it loses and untangles nothing."
        return [verdict, _TRAITS[found.how.method][2]]

    def draw(self, canvas: Canvas, area: QRectF) -> None:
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
        sample = f"a sample of {count:,} of {rows:,} rows" if count < rows else ""

        plot, foot = above_metrics(canvas.heading(left, "PCA", sample), _MEASURES)
        titles = snapshot.components.title(0), snapshot.components.title(1)
        self._draw_map(canvas, plot, "flat", pca.points.T, titles)
        draw_metrics(canvas, foot, "flat", _measures(pca, "Yes", "Yes"))

        method = found.how.method if found else self.scene.compare.embedding.method
        right = canvas.heading(right, method, sample)
        if found:
            plot, foot = above_metrics(right, _MEASURES)
            self._draw_curved(canvas, plot, pca, found)
            draw_metrics(canvas, foot, "curved", _measures(found.embedded, *_TRAITS[method][:2]))
        return self.draw_state(canvas, right)

    def _draw_curved(
        self, canvas: Canvas, area: QRectF, pca: Embedded, found: NonlinearEmbedding
    ) -> None:
        turn, start = found.how.method not in _ORDERED_AXES, pca.points.T
        target = self._target.get(
            lambda: procrustes(found.embedded.points, pca.points, turn).T, pca, found
        )
        if self._points.drawn is None:
            self._points.start_from(start)
        share = self._morph.toward(canvas, np.array([self.scene.compare.morph]), canvas.dragging)[0]
        self.drawn = start + (self._points.toward(canvas, target) - start) * share
        self._draw_map(canvas, area.adjusted(0, 0, 0, -LINE - TIGHT), "curved", self.drawn)
        self._draw_slider(canvas, area, found.how.method, float(share))

    def _draw_map(
        self,
        canvas: Canvas,
        area: QRectF,
        name: str,
        points: Matrix,
        titles: tuple[str, str] = ("", ""),
    ) -> None:
        """Without ticks, since a curved map has no units."""
        zoom, bounds = self.zoom(name), bounds_of(points)
        plot = add_plot(canvas, zoom, area, bounds, titles, equal=True, x_ticks=None, y_ticks=None)
        self._scatter.draw(plot, Points(points), shrink=0.9)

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
        tip = "Drag to move the points from one map to the other"
        draw_slider(canvas, "morph", track, share, slide, 10, theme.accent, tip)


def _against(value: float, other: float) -> str:
    return "about as well" if abs(value - other) < 0.03 else "better" if value > other else "worse"


def _measures(found: Embedded, inverts: str, extends: str) -> list[Metric]:
    near = f"The share of each row’s {NEIGHBOURS} nearest rows that are its nearest on the map too."
    far = "The rank correlation between distances on the map and distances in all the features."
    return [
        Metric("Keeps neighbours", percent(found.neighbours, 0), near, found.neighbours),
        Metric("Keeps distances", fixed(found.distances), far, found.distances),
        Metric("Time", duration(found.seconds), "To fit these rows on this computer."),
        Metric("Can be inverted", inverts, "Whether a place on the map gives back a row."),
        Metric("Takes new rows", extends, "Whether a row can be placed without fitting again."),
    ]
