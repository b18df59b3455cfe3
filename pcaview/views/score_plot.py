"""The map: rows as points and features as arrows, on two components or on a steered plane."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core import projection_plane
from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.scene import Plane, Scene
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Viewport, bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Handle
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.plotting.theme import GAP, TextStyle, faded
from pcaview.runtime.formatting import counted, percent
from pcaview.views.base import MOST_ROWS, AnimatedView, ViewAction
from pcaview.views.points.arrows import LoadingArrows
from pcaview.views.points.labels import PointLabels
from pcaview.views.points.legend import Legend
from pcaview.views.points.new_rows import NewRowPoints
from pcaview.views.points.outlines import OutlineRenderer
from pcaview.views.points.scatter import ScatterPlot, plot_bounds

MARK_OPTIONS = ("color", "shape", "size")
_TOURED = 5


@dataclass(frozen=True, eq=False)
class _Projection:
    basis: Matrix  # (2, features)
    points: Matrix  # (2, rows)
    bounds: Vector
    share: float = 0  # of the variance, for a steered plane


class ScorePlotView(AnimatedView):
    name, title = "map", "Score plot"
    options = ("x", "y", *MARK_OPTIONS, "labels", "outline", "arrows", "varimax", "equal_aspect")
    has_points = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.scatter, self.naming = ScatterPlot(workspace), PointLabels(workspace, "map")
        self._legend, self._outlines = Legend(workspace), OutlineRenderer(workspace)
        self.new = NewRowPoints(workspace)
        self._directions: Memo[Matrix] = Memo()
        self._arrows: Memo[LoadingArrows] = Memo()
        self._points, self._basis, self._bounds = Tween(), Tween(), Tween()
        self._rows: Indices | None = None
        self.view: Viewport | None = None

    def hint(self) -> str:
        if self.snapshot.custom_plane is not None or self._motion.running:
            return "No plane keeps more variance than the first two components do."
        return "Drag the tip of an arrow to turn the map. Scroll to zoom."

    def remarks(self) -> list[str] | None:
        return judged.sentences if (judged := self.new.judged) else None

    def commands(self) -> list[ViewAction]:
        commands, touring = super().commands(), self._motion.running
        if self.snapshot.custom_plane is not None or touring:
            commands.append(ViewAction("Back to PCA", self._go_home, "home", primary=True))
        if touring:
            return [*commands, ViewAction("Pause", self.play, "pause")]
        return [*commands, ViewAction("Play tour", self.play, "play")]

    def settle(self) -> None:
        if self._motion.running:
            plane = Plane(self.snapshot.features, self._toured())
            self._steer(UndoStep.WHOLE, plane)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        snapshot, home = self.snapshot, self._at_home()
        self._motion.read(canvas)
        shown = (
            self._away(self._toured() if self._motion.running else snapshot.custom_plane) or home
        )
        arrows = self._arrows.get(
            lambda: LoadingArrows(snapshot, home.basis, home.bounds),
            *(home.points, self.scene.score_plot.arrows, self.scene.score_plot.pinned),
        )
        style, named = self.scatter.style, self.naming.rows(home.points)
        beyond, outlines = self._beyond(shown, style), self._outlines.of(shown.points)
        new, reach = self.new.points(None if shown is home else shown.basis)
        following = canvas.dragging or self._motion.running
        self._match_rows()
        points = self._points.points(canvas, shown.points, following)
        basis = self._basis.toward(canvas, shown.basis, following)
        # The ground stays still under a hand or a tour.
        if following and self._bounds.drawn is not None and shown is not home:
            target = self._bounds.drawn
        else:
            tips = np.hstack([arrows.tips(shown.basis), arrows.tips(home.basis)]) * 1.12
            corners = [each.bounds.reshape(2, 2) for each in (home, shown)]
            rims = [each.polygon * 1.03 for each in outlines if each.polygon is not None]
            # The ellipse of a handful of rows can dwarf the map, and is better cut short.
            rims = [rim.clip(*1.5 * corners[0].T[:, :, None]) for rim in rims]
            target = bounds_of(np.hstack([*corners, *rims, tips, reach * 1.08]), 0)
        bounds = self._bounds.toward(canvas, target)

        if (zoom := self.zoom("map")).zoomed:
            arrows = arrows.within(home.basis, zoom.seen(bounds, bounds))
        area = self._legend.draw(canvas, area, self.new.keys(canvas))
        captions = [arrows.caption(), self._outlines.caption(outlines), beyond]
        captions.append("The axes have different scales" * (not self.scene.score_plot.equal_aspect))
        titles = self._titles(shown is not home)
        area = _footnote(canvas, area, " · ".join(filter(None, captions)))
        self.view = view = add_plot(
            canvas, zoom, area, bounds, titles, equal=self.scene.score_plot.equal_aspect
        )
        if shown is home:
            self._offer_flips(canvas, area, view, titles)
        if points.start is None:
            self._outlines.draw(view, outlines)
        self.scatter.draw(view, points)
        self.new.draw(view, new, following)

        placer, tips = LabelPlacer(view.area, view.pixels(points[:601])), arrows.tips(basis)
        labels = arrows.draw(view, tips, placer)
        if shown is not home:
            placer.take(self._draw_gauge(canvas, view.area, shown.share))
        labels += self.naming.of_rows(named, view.pixels(points[named]))
        corner = view.area.topRight() + QPointF(-6, 10)
        if canvas.live and len(named) > 5:
            placer.take(QRectF(corner - QPointF(150, 8), corner + QPointF(0, 8)))
        if (unplaced := self.naming.draw(view, placer, labels)) and len(named) > 5:
            note = f"Zoom in for {counted(unplaced, 'more label')}" * canvas.live
            canvas.text(corner, note, canvas.theme.muted, TextStyle.SMALL, 1, backed=True)
        arrows.draw_grips(view, tips, shown.basis, self._steer)

    def _at_home(self) -> _Projection:
        return _Projection(self._home_basis, *self.scatter.scores())

    @property
    def _home_basis(self) -> Matrix:
        components, axes = self.snapshot.components, self.snapshot.axes[:2]
        return self._directions.get(lambda: components.loadings[list(axes)], components, axes)

    def _away(self, basis: Matrix | None) -> _Projection | None:
        if basis is None:
            return None
        snapshot, components = self.snapshot, self.snapshot.components

        def project() -> _Projection:
            points = components.along(basis)
            share = components.share_along(basis, points)
            return _Projection(basis, points, plot_bounds(snapshot, points), share)

        return self.cached("steered", project, components, basis, lagging=True)

    def _beyond(self, shown: _Projection, style: PointStyle) -> str:
        if (supplementary := style.supplementary) is None:
            return ""

        def count() -> str:
            points, limits = (
                shown.points.compress(supplementary, axis=1),
                shown.bounds.reshape(2, 2, 1),
            )
            count = int(((points < limits[:, 0]) | (points > limits[:, 1])).any(axis=0).sum())
            return f"{counted(count, 'left-out row')} far outside" * bool(count)

        return self.cached("beyond", count, shown.points, lagging=True)

    def _match_rows(self) -> None:
        """Let points glide from their old places even when some rows have come or gone."""
        rows, old = self.snapshot.rows, self._rows
        if old is not None and rows is not old and len(rows) < MOST_ROWS:
            at = np.searchsorted(old, rows).clip(max=len(old) - 1)
            if (drawn := self._points.drawn) is not None:
                self._points.start_from(np.where(old[at] == rows, drawn[:, at], 0))
        self._rows = rows

    def _titles(self, away: bool) -> tuple[str, str]:
        components, (x, y) = self.snapshot.components, self.snapshot.axes[:2]
        if away:
            return f"Steered axis 1{components.unit_note}", f"Steered axis 2{components.unit_note}"
        return components.title(x), components.title(y)

    def _offer_flips(
        self, canvas: Canvas, area: QRectF, view: Viewport, titles: tuple[str, str]
    ) -> None:
        centre = view.area.center()
        places = (
            QPointF(centre.x(), area.bottom() - LINE / 2),
            QPointF(area.left() + LINE / 2, centre.y()),
        )
        for which, at in enumerate(places):
            axis = self.snapshot.axes[which]
            place = QRectF(0, 0, text_width(titles[which]) + 2 * GAP, LINE + 2)
            place = place.transposed() if which else place
            place.moveCenter(at)
            handle = Handle(
                ("flip", which),
                place,
                Cursor.PointingHandCursor,
                "Click to flip this axis. A component and its mirror image are equally right, "
                "which is why programs and textbooks differ in their signs.",
                click=lambda _, axis=axis: self.workspace.update(
                    Scene, flips=self.scene.flips ^ {axis}
                ),  # type: ignore[misc]
                anchor=at,
            )
            if canvas.add_handle(handle):
                canvas.box(place, None, canvas.theme.accent, 4)

    def _draw_gauge(self, canvas: Canvas, area: QRectF, share: float) -> QRectF:
        analysis, theme = self.snapshot.analysis, canvas.theme
        best = float(analysis.pca.cumulative[1])
        kept = min(share, best)
        words = f"Keeps {percent(kept)}", f"best {percent(best)}"
        card = QRectF(area.left() + GAP, area.top() + GAP, 176, 40)
        canvas.box(card, faded(theme.background, 0.92), theme.border, 6)
        canvas.text(card.topLeft() + QPointF(GAP, 14), words[0], type_=TextStyle.STRONG)
        canvas.text(card.topRight() + QPointF(-GAP, 14), words[1], theme.muted, TextStyle.SMALL, 1)
        track = card.adjusted(GAP, 26, -GAP, -8)
        canvas.box(track, theme.border, radius=3)
        track.setWidth(track.width() * kept / best)
        canvas.box(track, theme.accent, radius=3)
        return card

    def _toured(self) -> Matrix:
        start = (
            self._home_basis if self.snapshot.custom_plane is None else self.snapshot.custom_plane
        )
        leading = self.snapshot.components.loadings[:_TOURED]
        space = projection_plane.orthonormal(np.vstack([start, leading]))[: _TOURED + 1]
        return projection_plane.tour(space, self._motion.seconds)

    def _go_home(self) -> None:
        self._steer(UndoStep.WHOLE, None)

    def _steer(self, step: UndoStep, plane: Plane | None) -> None:
        self._motion.stop()
        self.workspace.update(Scene, step, plane=plane)


def _footnote(canvas: Canvas, area: QRectF, text: str) -> QRectF:
    """Beside the title of the x axis if there is room, and otherwise below it."""
    if text_width(text, TextStyle.SMALL) < area.width() / 2 - 104:
        corner = area.bottomRight() - QPointF(0, LINE / 2)
        canvas.linked_text(corner, text, canvas.theme.muted, TextStyle.SMALL, 1)
        return area
    height = len(wrapped(text, area.width(), TextStyle.SMALL)) * LINE
    canvas.paragraph(
        area.adjusted(0, area.height() - height, 0, 0), text, None, TextStyle.SMALL, True
    )
    return area.adjusted(0, 0, 0, -height - 2 * bool(text))
