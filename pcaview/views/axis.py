"""Two columns and a line through them: what it keeps, what it loses, and where PC1 lies."""

import math
from dataclasses import replace
from enum import Flag

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF

from pcaview.canvas.axes import Viewport, draw_axes
from pcaview.canvas.canvas import Canvas, text_width
from pcaview.canvas.cloud import Cloud, Looks
from pcaview.canvas.easel import MOST_ROWS
from pcaview.canvas.handle import Cursor, Drag, Handle, Pointer
from pcaview.canvas.layout import main_and_sides
from pcaview.canvas.motion import Glide, Memo
from pcaview.canvas.picking import nearest
from pcaview.canvas.theme import Type, faded
from pcaview.core.arrays import Matrix, Vector
from pcaview.live.workspace import Step, Tool, Workspace
from pcaview.model.analysis import SCALED
from pcaview.model.pair import Pair
from pcaview.views import axis_gauges
from pcaview.views.base import Command, View
from pcaview.views.legend import Legend
from pcaview.views.scatter import Scatter, select
from pcaview.views.score_map import MARK_OPTIONS

_MOST_RESIDUALS = 2500


class Parts(Flag):
    """What is drawn with the points. A lesson brings these in one at a time."""

    NONE = 0
    LINE = 1
    GRIPS = 2
    SHADOWS = 4
    RESIDUALS = 8
    LOOSE_POINTS = 16
    ALL = 31


class Axis(View):
    name, title = "axis", "Axis"
    options = ("across", "up", *MARK_OPTIONS)
    has_points = plays = True

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self.scatter, self._legend = Scatter(workspace), Legend(workspace)
        self._shadows, self._turning = Cloud(), Glide(0.9)
        self._unmoved: Memo[tuple[Matrix, Vector]] = Memo()
        self._outlined: Memo[Looks] = Memo()
        self._pair: Memo[Pair] = Memo()
        self.view: Viewport | None = None
        self.angle = 0.0  # as drawn

    @property
    def pair(self) -> Pair:
        unmoved = self._columns()[0]
        return self._pair.get(lambda: Pair.of(self.frame, unmoved), unmoved, self.scene.nudged)

    @property
    def _loose(self) -> bool:
        """Among more rows no single point moves the line, and the search for it slows the mouse."""
        return len(self.frame.rows) <= MOST_ROWS

    def hint(self) -> str:
        if self.scene.nudged:
            return "Moved points are an experiment: the table has not changed."
        more = " Points can be dragged too." * self._loose
        return f"Turn the line until the shadows spread widest.{more}"

    def remarks(self) -> list[str]:
        said = ["The line that keeps the most variance also loses the least. That line is PC1."]
        if len(self.frame.features) > 2:
            said.append("Here PC1 and PC2 are those of the two columns alone, not of the table.")
        return said

    def commands(self) -> list[Command]:
        commands, show = super().commands(), self.workspace.show
        if self.scene.nudged:
            commands.append(Command("Put points back", lambda: show(nudged={}), "undo"))
        find = Command("Find PC1", self.play, "target", primary=True)
        return [*commands, find]

    def play(self) -> None:
        self.workspace.show(angle=None, revealed=True)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        main, spread, curve = main_and_sides(area, 1, 1)
        frame = self.frame
        self.draw_plane(canvas, main)
        axis_gauges.draw_spread(canvas, spread, self.pair, self.angle, frame.components.unit)
        revealed = self.scene.revealed
        axis_gauges.draw_curve(canvas, curve, self.pair, self.angle, revealed, self._turn_to)

    def draw_large(self, canvas: Canvas, area: QRectF) -> None:
        self.draw_plane(canvas, area.adjusted(0, 0, 0, -36))
        kept = float(self.pair.share(self.angle))
        axis_gauges.draw_balance(canvas, area.adjusted(0, area.height() - 32, 0, 0), kept)

    def draw_plane(
        self, canvas: Canvas, area: QRectF, parts: Parts = Parts.ALL, bounds: Vector | None = None
    ) -> Viewport:
        pair, frame, looks, theme = self.pair, self.frame, self.scatter.looks, canvas.theme
        wanted = pair.best_angle if self.scene.angle is None else self.scene.angle
        # A line is the same after half a turn, so go the short way round.
        wanted += math.pi * round((self.angle - wanted) / math.pi)
        self.angle = self._turning.toward(canvas, np.array([wanted]), canvas.dragging)[0]
        note = (
            SCALED[frame.document.recipe.scaling].removesuffix(" only") + frame.components.unit_note
        )
        x, y = (f"{frame.features[at]}, {note}" for at in frame.pair)
        if text_width(y) > area.height() - 70:
            x, y = (
                f"{frame.features[frame.pair[0]]} (both axes {note})",
                frame.features[frame.pair[1]],
            )
        bounds = self._columns()[1] if bounds is None else bounds
        area, shown = self._legend.draw(canvas, area), self.scatter.zoomed("axis", bounds)
        self.view = view = draw_axes(canvas, area, shown, (x, y), equal=True)

        along = np.array([math.cos(self.angle), math.sin(self.angle)])
        onto = np.outer(along, along)
        shadows = onto.astype(np.float32) @ pair.points
        shadows += (pair.mean - onto @ pair.mean).astype(np.float32)[:, None]
        centre, heading = view.pixel(*pair.mean), QPointF(along[0], -along[1])

        def turn(drag: Drag) -> None:
            self._turn_to(drag, math.atan2(*(view.data(drag.at) - pair.mean)[::-1]))

        with canvas.clipped(view.area):
            if Parts.RESIDUALS in parts and len(looks) <= _MOST_RESIDUALS:
                seen = slice(None) if looks.visible is None else looks.visible
                ends = view.pixels(pair.points[:, seen]), view.pixels(shadows[:, seen])
                canvas.segments(*ends, faded(theme.contrast, 0.8 if len(looks) < 70 else 0.35))
            move = turn if Parts.GRIPS in parts else None
            self.scatter.draw(canvas, "axis", view, pair.points, bounds, move=move)
            if Parts.LINE in parts:
                canvas.line(centre - heading * 4000, centre + heading * 4000, theme.accent, 2)
            if Parts.SHADOWS in parts:
                outlined = self._outlined.get(lambda: _outlined(looks), looks)
                self._shadows.draw(canvas, view, shadows, outlined, shrink=0.62)
            if self.scene.revealed:
                self._draw_components(canvas, view)
        if Parts.LOOSE_POINTS in parts and self._loose and self.workspace.tool is Tool.MOVE:
            self._offer_points(canvas, view)
        reach = 0.45 * min(view.area.width(), view.area.height())
        for end in (1, -1) if Parts.GRIPS in parts else ():
            if view.area.contains(at := centre + heading * reach * end):
                canvas.grip(("line", end), at, turn, "Drag to turn the line", radius=7.5)
        return view

    def _draw_components(self, canvas: Canvas, view: Viewport) -> None:
        pair = self.pair
        centre = view.pixel(*pair.mean)
        for index, (variance, direction) in enumerate(
            zip(pair.variances, pair.directions, strict=True)
        ):
            tip = view.pixel(*(pair.mean + 1.5 * math.sqrt(variance) * direction))
            canvas.arrow(centre, tip, canvas.theme.ink, 2.2)
            aside = QPointF(-direction[1], -direction[0]) * 20
            at = tip + (aside if index == 0 else QPointF(direction[0], -direction[1]) * 16)
            if QLineF(centre, tip).length() > 3:
                canvas.text(at, f"PC{index + 1}", None, Type.STRONG, 0.5, backed=True)

    def _offer_points(self, canvas: Canvas, view: Viewport) -> None:
        frame, points, visible = self.frame, self.pair.points, self.scatter.looks.visible
        pca, features = frame.analysis.pca, list(frame.pair)

        def under(at: QPointF) -> int | None:
            return nearest(points, at, visible, view.pixels) if view.area.contains(at) else None

        def drag(drag: Drag) -> None:
            if (drawn := under(drag.press.at)) is not None:
                scaled = view.data(view.pixel(*points[:, drawn].tolist()) + drag.moved)
                values = scaled * frame.components.unit * pca.scale[features] + pca.mean[features]
                cells = [(int(frame.rows[drawn]), frame.features[at]) for at in features]
                nudged = {**self.scene.nudged, **dict(zip(cells, values.tolist(), strict=True))}
                self.workspace.show(Step.of_drag(drag.done), nudged=nudged, revealed=True)

        def click(pointer: Pointer) -> None:
            drawn = under(pointer.at)
            select(self.workspace, frame.row_set([] if drawn is None else [drawn]), pointer, True)

        def holds(at: QPointF) -> bool:
            return under(at) is not None

        canvas.offer(Handle("point", holds, Cursor.SizeAllCursor, drag=drag, click=click))

    def _columns(self) -> tuple[Matrix, Vector]:
        """The two columns as the table has them, and the bounds in which they are shown."""
        frame = self.frame

        def gather() -> tuple[Matrix, Vector]:
            axes = np.zeros((2, len(frame.features)))
            axes[[0, 1], frame.pair] = 1
            points = frame.components.along(axes)
            return points, np.outer(1.12 * np.abs(points).max(axis=1), [-1.0, 1]).ravel()

        return self._unmoved.get(gather, frame.analysis, frame.pair)

    def _turn_to(self, drag: Drag, angle: float) -> None:
        self.workspace.show(Step.of_drag(drag.done), angle=angle % math.pi)


def _outlined(looks: Looks) -> Looks:
    """A few shadows need an outline to be seen on the line. Many would be all outline."""
    if looks.selected is None and len(looks) < 70:
        return replace(looks, selected=np.ones(len(looks), bool))
    return looks
