"""Two features and a line through them: the variance along it and across it, and PC1."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from pcaview.core.arrays import Matrix, Vector
from pcaview.live.workspace import Tool, UndoStep, Workspace
from pcaview.model.analysis import SCALED
from pcaview.model.display.feature_pair import FeaturePair
from pcaview.model.document.view_states import AxisState
from pcaview.plotting.annotations.text import text_width
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_plot
from pcaview.plotting.axes.viewport import Viewport
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Drag, Tooltip
from pcaview.plotting.layout import beside, main_and_sides, stacked
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.plotting.theme import GAP, ROOM, TextStyle, faded
from pcaview.views.base import MOST_ROWS, View, ViewAction
from pcaview.views.parts import projection_charts
from pcaview.views.parts.component_tooltip import describe_component
from pcaview.views.points.legend import Legend
from pcaview.views.points.point_editor import PointEditor, draw_added
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.score_plot import MARK_OPTIONS

_MOST_RESIDUALS = 2500
_FOUR_PANELS = 440  # pixels wide. A journal column has room for only three
_THREE_PANELS = (400, 280)  # pixels. A slide with a caption has room for only the plot
_VARIANCE_BAR = 32  # pixels, for the bar of kept against lost


class AxisView(View):
    name, title = "axis", "Axis"
    options = ("x_feature", "y_feature", *MARK_OPTIONS)
    has_points = plays = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.scatter, self._legend = ScatterPlot(workspace), Legend(workspace)
        self._editor, self._rotation = PointEditor(workspace, self.scatter), Tween(0.9)
        self._bounds = Tween()
        self._outlined: Memo[PointStyle] = Memo()
        self._present: Memo[PointStyle] = Memo()
        self.view: Viewport | None = None
        self.angle = 0.0  # as drawn

    @property
    def pair(self) -> FeaturePair:
        snapshot, scene, unmoved = self.snapshot, self.scene, self._columns()[0]
        edits = scene.axis.moved_cells, scene.axis.added, scene.axis.removed
        return self.cached("pair", partial(FeaturePair.of, snapshot, unmoved), unmoved, *edits)

    @property
    def kept(self) -> float:
        """The share of the variance, by the line as it is drawn."""
        return float(self.pair.share(self.angle))

    @property
    def _editable(self) -> bool:
        """Among more rows no single point moves the line, and the search for it slows the mouse."""
        return len(self.snapshot.rows) <= MOST_ROWS

    @property
    def _edited(self) -> bool:
        return bool(self.scene.axis.moved_cells or self.scene.axis.added or self.scene.axis.removed)

    def hint(self) -> str:
        if self._edited:
            return "The table has not changed. Right-click a point to remove it."
        more = " Click to add a point." * self._editable
        return f"Rotate the line until the projected points have the largest variance.{more}"

    def remarks(self) -> list[str]:
        said = [
            "The line with the largest variance along it also has the smallest squared "
            "residuals. That line is PC1."
        ]
        if len(self.snapshot.features) > 2:
            said.append(
                "Here, PC1 and PC2 are the components of these two features, not of the whole "
                "table."
            )
        return said

    def commands(self) -> list[ViewAction]:
        commands, update = super().commands(), self.workspace.update
        if self._edited:
            restore = partial(update, AxisState, moved_cells={}, added=(), removed=frozenset())
            commands.append(ViewAction("Restore points", restore, "undo"))
        find = ViewAction("Find PC1", self.play, "target", primary=True)
        return [*commands, find]

    def play(self) -> None:
        self.workspace.update(AxisState, angle=None, revealed=True)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if area.width() < _FOUR_PANELS:
            self._draw_three_panels(canvas, area)
            return
        main, rotated, histogram, curve = main_and_sides(area, 1, 1, 1)
        self._draw_plane(canvas, main.adjusted(0, 0, 0, -_VARIANCE_BAR))
        projection_charts.draw_variance_bar(
            canvas, main.adjusted(0, main.height() - _VARIANCE_BAR, 0, 0), self.kept
        )
        self._draw_rotated(canvas, rotated)
        self._draw_charts(canvas, histogram, curve)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        if area.width() >= _THREE_PANELS[0] and area.height() >= _THREE_PANELS[1]:
            self._draw_three_panels(canvas, area)
        else:
            self._draw_plane(canvas, projection_charts.draw_variance_bar(canvas, area, self.kept))

    def _draw_three_panels(self, canvas: Canvas, area: QRectF) -> None:
        main, side = beside(area, 1.6, 1, gap=ROOM)
        self._draw_plane(canvas, main)
        side = projection_charts.draw_variance_bar(canvas, side, self.kept)
        self._draw_charts(canvas, *stacked(side, 0.8, 1, gap=GAP))

    def _draw_plane(self, canvas: Canvas, area: QRectF) -> None:
        pair, snapshot, theme = self.pair, self.snapshot, canvas.theme
        style = self._style(pair)
        outlined = self._outlined.get(partial(_outlined, style), style)
        wanted = pair.best_angle if self.scene.axis.angle is None else self.scene.axis.angle
        # A line is the same after half a turn, so go the short way round.
        wanted += math.pi * round((self.angle - wanted) / math.pi)
        self.angle = self._rotation.toward(canvas, np.array([wanted]), canvas.dragging)[0]
        note = (
            SCALED[snapshot.document.recipe.scaling].removesuffix(" only")
            + snapshot.components.unit_note
        )
        x, y = (f"{snapshot.features[at]}, {note}" for at in snapshot.pair)
        if text_width(y) > area.height() - 70:
            x, y = (
                f"{snapshot.features[snapshot.pair[0]]} (both axes {note})",
                snapshot.features[snapshot.pair[1]],
            )
        bounds = self._bounds_of(canvas, pair)
        area = self._legend.draw(canvas, area)
        self.view = view = add_plot(canvas, self.zoom("axis"), area, bounds, (x, y), equal=True)

        along = np.array([math.cos(self.angle), math.sin(self.angle)])
        onto, points, added = np.outer(along, along), Points(pair.points), pair.added_points
        projections, added_projections = (
            Points(each, onto, pair.mean - onto @ pair.mean) for each in (pair.points, added)
        )
        centre, heading = view.pixel(*pair.mean), QPointF(along[0], -along[1])

        def rotate(drag: Drag) -> None:
            self._rotate_to(drag, math.atan2(*(view.data(drag.at) - pair.mean)[::-1]))

        if len(style) <= _MOST_RESIDUALS:
            seen = slice(None) if style.visible is None else np.flatnonzero(style.visible)
            starts, ends = (
                np.hstack([points[seen], added]),
                np.hstack([projections[seen], added_projections[:]]),
            )
            view.segments(starts, ends, faded(theme.contrast, 0.8 if len(style) < 70 else 0.35))
        view.points(points, style)
        draw_added(view, added)
        view.line(pair.mean, math.degrees(self.angle), theme.accent, 2)
        view.points(projections, outlined, shrink=0.62)
        draw_added(view, added_projections[:], 2.6)
        if self.scene.axis.revealed:
            self._draw_components(view)
        self._editor.draw_summary(view, pair)
        editing = self._editable and self.workspace.tool is Tool.MOVE
        add = partial(self._editor.add, view) if editing else None
        self.scatter.add_gestures(view, points, style.visible, rotate, add)
        if editing:
            self._editor.add_gestures(view, pair, style.visible)
        reach = 0.45 * min(view.area.width(), view.area.height())
        for end in (1, -1):
            if view.area.contains(at := centre + heading * reach * end):
                canvas.grip(("line", end), at, rotate, "Drag to rotate the line.", radius=7.5)

    def _bounds_of(self, canvas: Canvas, pair: FeaturePair) -> Vector:
        """That hold the added and moved points too. They keep still under a drag."""
        bounds = self._columns()[1]
        if canvas.dragging and self._bounds.drawn is not None:
            bounds = self._bounds.drawn
        elif self.scene.axis.added or self.scene.axis.moved_cells:
            reach = np.abs(np.hstack([pair.points, pair.added_points])).max(axis=1) * 1.04
            bounds = np.outer(np.maximum(reach, bounds[1::2]), [-1.0, 1]).ravel()
        return self._bounds.toward(canvas, bounds)

    def _style(self, pair: FeaturePair) -> PointStyle:
        style, present = self.scatter.style, pair.present
        if present is None:
            return style
        visible = present if style.visible is None else present & style.visible
        return self._present.get(lambda: replace(style, visible=visible), style, present)

    def _draw_rotated(self, canvas: Canvas, area: QRectF) -> None:
        """The same points, in coordinates that run along the line and across it."""
        pair, cos, sin = self.pair, math.cos(self.angle), math.sin(self.angle)
        rotation, style = np.array([[cos, sin], [-sin, cos]]), self._style(pair)
        at_best = abs(math.sin(self.angle - pair.best_angle)) < 1e-3 and self.scene.axis.revealed
        titles = ("PC1", "PC2") if at_best else ("Projection", "Residual")
        area, reach = canvas.heading(area, "Rotated coordinates"), 1.06 * pair.radius
        bounds = (-reach, reach, -reach, reach)
        plot = add_plot(canvas, self.zoom("rotated"), area, bounds, titles, equal=True)
        points, added = (
            Points(each, rotation, -rotation @ pair.mean)
            for each in (pair.points, pair.added_points)
        )
        if at_best:
            plot.explain_titles(*(partial(self._describe, index) for index in (0, 1)))
        plot.line((0, 0), 0, canvas.theme.accent, 2)
        plot.points(points, style)
        draw_added(plot, added[:], 2.6)
        self.scatter.add_gestures(plot, points, style.visible)

    def _describe(self, index: int, _: QPointF) -> Tooltip:
        """A component of the two features alone."""
        pair, snapshot = self.pair, self.snapshot
        variance, names = pair.variances[index], [snapshot.features[at] for at in snapshot.pair]
        share, eigenvalue = (
            variance / (pair.variances.sum() or 1),
            variance * snapshot.components.unit**2,
        )
        return describe_component(
            f"PC{index + 1}", share, eigenvalue, names, pair.directions[index]
        )

    def _draw_charts(self, canvas: Canvas, histogram: QRectF, curve: QRectF) -> None:
        pair, angle, unit = self.pair, self.angle, self.snapshot.components.unit
        projection_charts.draw_histogram(
            canvas, self.zoom("spread", y=""), histogram, pair, angle, unit
        )
        zoom, revealed = self.zoom("angles"), self.scene.axis.revealed
        projection_charts.draw_variance_curve(
            canvas, zoom, curve, pair, angle, revealed, self._rotate_to
        )

    def _draw_components(self, view: Plot) -> None:
        pair, layer = self.pair, view.overlay
        centre = view.pixel(*pair.mean)
        for index, (variance, direction) in enumerate(
            zip(pair.variances, pair.directions, strict=True)
        ):
            tip = view.pixel(*(pair.mean + 1.5 * math.sqrt(variance) * direction))
            layer.arrow(centre, tip, layer.theme.foreground, 2.2)
            aside = QPointF(-direction[1], -direction[0]) * 20
            at = tip + (aside if index == 0 else QPointF(direction[0], -direction[1]) * 16)
            if QLineF(centre, tip).length() > 3:
                layer.text(at, f"PC{index + 1}", None, TextStyle.STRONG, 0.5, backed=True)

    def _columns(self) -> tuple[Matrix, Vector]:
        """The two columns as the table has them, and the bounds in which they are shown."""
        snapshot = self.snapshot

        def gather() -> tuple[Matrix, Vector]:
            axes = np.zeros((2, len(snapshot.features)))
            axes[[0, 1], snapshot.pair] = 1
            points = snapshot.components.along(axes)
            return points, np.outer(1.12 * np.abs(points).max(axis=1), [-1.0, 1]).ravel()

        return self.cached("two columns", gather, snapshot.analysis, snapshot.pair)

    def _rotate_to(self, drag: Drag, angle: float) -> None:
        self.workspace.update(AxisState, UndoStep.of_drag(drag.done), angle=angle % math.pi)


def _outlined(style: PointStyle) -> PointStyle:
    """A few projections need an outline to be seen on the line. Many would be all outline."""
    if style.selected is None and len(style) < 70:
        return replace(style, selected=np.ones(len(style), bool))
    return style
