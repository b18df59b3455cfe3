"""The score plot or biplot, on two components or on a plane that the user has rotated."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core import projection_plane
from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Plane, Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Viewport, bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Handle, Pointer
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.plotting.theme import GAP, TextStyle, faded
from pcaview.runtime import progress
from pcaview.runtime.formatting import counted, percent
from pcaview.views.base import MOST_ROWS, AnimatedView, ViewAction
from pcaview.views.parts.component_tooltip import component_tooltip
from pcaview.views.points.arrows import LoadingArrows
from pcaview.views.points.labels import PointLabels
from pcaview.views.points.legend import Legend
from pcaview.views.points.levels import LevelPoints
from pcaview.views.points.new_rows import NewRowPoints
from pcaview.views.points.outlines import OutlineRenderer
from pcaview.views.points.scatter import ScatterPlot, plot_bounds
from pcaview.views.points.thumbnails import Thumbnails

MARK_OPTIONS = ("color", "shape", "size")
_TOURED = 5
_TOUR = "A grand tour rotates the plot smoothly through the first five components."
_FLIP = "Click to flip the axis. The sign of a component is arbitrary, so both ways are correct."


@dataclass(frozen=True, eq=False)
class _Projection:
    basis: Matrix  # (2, features)
    points: Matrix  # (2, rows)
    bounds: Vector
    share: float = 0  # of the variance, for a custom plane


def tour_space(snapshot: Snapshot) -> Matrix:
    """Orthonormal directions for a grand tour, of which the first two are the plane on screen."""
    loadings, plane = snapshot.components.loadings, snapshot.custom_plane
    start = loadings[list(snapshot.axes[:2])] if plane is None else plane
    return projection_plane.orthonormal(np.vstack([start, loadings[:_TOURED]]))[: _TOURED + 1]


class ScorePlotView(AnimatedView):
    name, title = "map", "Score plot"
    options = ("x", "y", *MARK_OPTIONS, "thumbnails", "labels", "outline", "arrows", "equal_aspect")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.scatter, self.labels = ScatterPlot(workspace), PointLabels(workspace, "map")
        self._legend, self._outlines = Legend(workspace), OutlineRenderer(workspace)
        self.new, self._levels = NewRowPoints(workspace), LevelPoints(workspace)
        self._thumbnails = Thumbnails(workspace)
        self._directions: Memo[Matrix] = Memo()
        self._arrows: Memo[LoadingArrows] = Memo()
        self._points, self._basis, self._bounds = Tween(), Tween(), Tween()
        self._rows: Indices | None = None
        self.view: Viewport | None = None
        self.tour_planes: list[Matrix] = []  # of an exported tour, whose axes must hold them all

    def hint(self) -> str:
        if self.snapshot.custom_plane is not None or self._motion.running:
            return "No plane explains more variance than the first two components do."
        if not (self.snapshot.analysis.data.numeric and self.scene.score_plot.arrows):
            return "Click a point to select it. Scroll to zoom."
        return "Drag the tip of an arrow to rotate the plot. Scroll to zoom."

    def remarks(self) -> list[str] | None:
        return diagnostics.sentences if (diagnostics := self.new.diagnostics) else None

    def commands(self) -> list[ViewAction]:
        commands, touring = super().commands(), self._motion.running
        if self.snapshot.custom_plane is not None or touring:
            commands.append(ViewAction("Back to PCA", self._back_to_pca, "home", primary=True))
        if touring:
            return [*commands, ViewAction("Pause", self.play, "pause")]
        return [*commands, ViewAction("Play tour", self.play, "play", tooltip=_TOUR)]

    def settle(self) -> None:
        if self._motion.running:
            plane = Plane(self.snapshot.features, self._toured())
            self._set_plane(UndoStep.WHOLE, plane)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        snapshot, pca_plane = self.snapshot, self._pca_projection()
        self._motion.read(canvas)
        shown = (
            self._custom_projection(
                self._toured() if self._motion.running else snapshot.custom_plane
            )
            or pca_plane
        )
        arrows = self._arrows.get(
            lambda: LoadingArrows(snapshot, pca_plane.basis, pca_plane.bounds),
            *(pca_plane.points, self.scene.score_plot.arrows, self.scene.score_plot.pinned),
        )
        style, named = self.scatter.style, self.labels.rows(pca_plane.points)
        beyond, outlines = self._beyond(shown, style), self._outlines.of(shown.points)
        levels = self._levels.of(shown.points)
        new, reach = self.new.points(None if shown is pca_plane else shown.basis)
        following = canvas.dragging or self._motion.running
        self._match_rows()
        points = self._points.points(canvas, shown.points, following)
        basis = self._basis.toward(canvas, shown.basis, following)
        # The axes stay still during a drag or a tour.
        if self.tour_planes:
            target = self._tour_bounds(arrows)
        elif following and self._bounds.drawn is not None and shown is not pca_plane:
            target = self._bounds.drawn
        else:
            tips = np.hstack([arrows.tips(shown.basis), arrows.tips(pca_plane.basis)]) * 1.12
            corners = [each.bounds.reshape(2, 2) for each in (pca_plane, shown)]
            polygons = [each.polygon * 1.03 for each in outlines if each.polygon is not None]
            # The ellipse of a handful of rows can dwarf the plot, and is better cut short.
            polygons = [polygon.clip(*1.5 * corners[0].T[:, :, None]) for polygon in polygons]
            target = bounds_of(np.hstack([*corners, *polygons, tips, reach * 1.08]), 0)
        bounds = self._bounds.toward(canvas, target)

        if (zoom := self.zoom("map")).zoomed:
            arrows = arrows.within(pca_plane.basis, zoom.seen(bounds, bounds))
        area = self._legend.draw(canvas, area, self.new.symbols(canvas))
        eigenvectors = shown is pca_plane and not snapshot.components.rotated
        captions = [arrows.caption(eigenvectors), self._levels.caption()]
        captions += [self._outlines.caption(outlines), beyond]
        captions.append(
            "The two axes have different scales." * (not self.scene.score_plot.equal_aspect)
        )
        titles = self._titles(shown is not pca_plane)
        area = canvas.footnote(area, " ".join(filter(None, captions)))
        self.view = view = add_plot(
            canvas, zoom, area, bounds, titles, equal=self.scene.score_plot.equal_aspect
        )
        if shown is pca_plane:
            self._add_flip_handles(view)
        if points.start is None:
            self._outlines.draw(view, outlines)
        self.scatter.draw(view, points)
        thumbnails = self._thumbnails.draw(view, points)
        new_labels = self.new.draw(view, self.new.moving_to(canvas, new, following))

        placer, tips = LabelPlacer(view.area, view.pixels(points[:601])), arrows.tips(basis)
        for place in thumbnails:
            placer.take(place)
        if thumbnails and not (self.scene.points.labels or self.scene.points.labeled):
            named = named[:0]  # a picture says more than the name of its file
        labels = arrows.draw(view, tips, placer) + self._levels.draw(view, *levels, placer)
        if shown is not pca_plane:
            placer.take(self._draw_explained(canvas, view.area, shown.share))
        labels += new_labels + self.labels.of_rows(named, view.pixels(points[named]))
        corner = view.area.topRight() + QPointF(-6, 10)
        if canvas.live and len(named) > 5:
            placer.take(QRectF(corner - QPointF(170, 8), corner + QPointF(0, 8)))
        if (unplaced := self.labels.draw(view, placer, labels)) and len(named) > 5:
            note = f"Zoom in to see {counted(unplaced, 'more label')}" * canvas.live
            canvas.text(corner, note, canvas.theme.muted, TextStyle.SMALL, 1, backed=True)
        arrows.draw_grips(view, tips, shown.basis, self._set_plane)

    def _pca_projection(self) -> _Projection:
        return _Projection(self._pca_basis, *self.scatter.scores())

    @property
    def _pca_basis(self) -> Matrix:
        components, axes = self.snapshot.components, self.snapshot.axes[:2]
        return self._directions.get(lambda: components.loadings[list(axes)], components, axes)

    def _custom_projection(self, basis: Matrix | None) -> _Projection | None:
        if basis is None:
            return None
        snapshot, components = self.snapshot, self.snapshot.components

        def project() -> _Projection:
            points = components.along(basis)
            share = components.share_along(basis, points)
            return _Projection(basis, points, plot_bounds(snapshot, points), share)

        return self.cached("custom plane", project, components, basis, lagging=True)

    def _beyond(self, shown: _Projection, style: PointStyle) -> str:
        if (supplementary := style.supplementary) is None:
            return ""

        def count() -> str:
            points, limits = (
                shown.points.compress(supplementary, axis=1),
                shown.bounds.reshape(2, 2, 1),
            )
            count = int(((points < limits[:, 0]) | (points > limits[:, 1])).any(axis=0).sum())
            rows = f"{counted(count, 'supplementary row')} {'is' if count == 1 else 'are'}"
            return f"{rows} outside the plot." * bool(count)

        return self.cached("beyond", count, shown.points, lagging=True)

    def _match_rows(self) -> None:
        """Let points glide from their old places even when some rows have come or gone."""
        rows, old = self.snapshot.rows, self._rows
        if old is not None and rows is not old and len(rows) < MOST_ROWS:
            at = np.searchsorted(old, rows).clip(max=len(old) - 1)
            if (drawn := self._points.drawn) is not None:
                self._points.start_from(np.where(old[at] == rows, drawn[:, at], 0))
        self._rows = rows

    def _titles(self, custom: bool) -> tuple[str, str]:
        components, (x, y) = self.snapshot.components, self.snapshot.axes[:2]
        if custom:
            return f"Rotated axis 1{components.unit_note}", f"Rotated axis 2{components.unit_note}"
        return components.title(x), components.title(y)

    def _add_flip_handles(self, plot: Plot) -> None:
        def flip(axis: int, _: Pointer) -> None:
            self.workspace.update(Scene, flips=self.scene.flips ^ {axis})

        for which, (axis, place) in enumerate(
            zip(self.snapshot.axes, plot.title_areas, strict=False)
        ):
            handle = Handle(
                ("flip", which),
                place,
                Cursor.PointingHandCursor,
                component_tooltip(self.snapshot.components, axis, _FLIP),
                click=partial(flip, axis),
                anchor=place.center(),
            )
            if plot.canvas.add_handle(handle):
                plot.canvas.box(place, None, plot.canvas.theme.accent, 4)

    def _draw_explained(self, canvas: Canvas, area: QRectF, share: float) -> QRectF:
        analysis, theme = self.snapshot.analysis, canvas.theme
        best = float(analysis.pca.cumulative[1])
        kept = min(share, best)
        words = f"This plane explains {percent(kept)}", f"maximum {percent(best)}"
        card = QRectF(area.left() + GAP, area.top() + GAP, 306, 40)
        canvas.box(card, faded(theme.background, 0.92), theme.border, 6)
        canvas.text(card.topLeft() + QPointF(GAP, 14), words[0], type_=TextStyle.STRONG)
        canvas.text(card.topRight() + QPointF(-GAP, 14), words[1], theme.muted, TextStyle.SMALL, 1)
        track = card.adjusted(GAP, 26, -GAP, -8)
        canvas.box(track, theme.border, radius=3)
        track.setWidth(track.width() * kept / best)
        canvas.box(track, theme.accent, radius=3)
        return card

    def _toured(self) -> Matrix:
        return projection_plane.tour(tour_space(self.snapshot), self._motion.seconds)

    def _tour_bounds(self, arrows: LoadingArrows) -> Vector:
        snapshot, planes = self.snapshot, self.tour_planes

        def enclose() -> Vector:
            reached = [arrows.tips(basis) * 1.12 for basis in planes]
            for basis in planes:
                progress.report("Following the tour")
                bounds = plot_bounds(snapshot, snapshot.components.along(basis))
                reached.append(bounds.reshape(2, 2))
            return bounds_of(np.hstack(reached), 0)

        return self.cached("tour bounds", enclose, snapshot.components)

    def _back_to_pca(self) -> None:
        self._set_plane(UndoStep.WHOLE, None)

    def _set_plane(self, step: UndoStep, plane: Plane | None) -> None:
        self._motion.stop()
        self.workspace.update(Scene, step, plane=plane)
