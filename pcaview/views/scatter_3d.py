"""Three components, or three columns with their best plane, projected in numpy."""

import math
from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core import projection_plane
from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.display.point_mapping import ColorRamp, PointMapping
from pcaview.model.display.points_3d import UPRIGHT, Points3D
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import Scatter3DState
from pcaview.plotting.annotations.label_placer import LabelPlacer
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.axes.axis_item import widest
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.axes.viewport import bounds_of
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Cursor, Drag, Handle, Tooltip
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.layer import MOST_MARKERS
from pcaview.plotting.points.style import PointStyle
from pcaview.plotting.rendering.animation import Tween
from pcaview.plotting.rendering.memo import Memo
from pcaview.plotting.theme import TextStyle, blend, faded
from pcaview.runtime.formatting import percent
from pcaview.views.base import AnimatedView, ViewAction
from pcaview.views.parts.axes_3d import AxisScale, bounds_at, corners_of, draw_axes, padded
from pcaview.views.parts.component_tooltip import component_tooltip, describe_component
from pcaview.views.points.arrows import draw_arrow, longest_arrows, rounded_down
from pcaview.views.points.labels import Label, PointLabels
from pcaview.views.points.legend import Legend
from pcaview.views.points.new_rows import NewRowPoints
from pcaview.views.points.scatter import ScatterPlot
from pcaview.views.score_plot import MARK_OPTIONS

_MOST_ON_FLOOR, _MOST_LINES = 2500, 400
_LABEL_ROOM = 44  # pixels, for the ticks


class Scatter3DView(AnimatedView):
    name, title = "3d", "3D"
    options = (
        "x",
        "y",
        "z",
        *MARK_OPTIONS,
        "labels",
        "plane_shown",
        "projection_lines",
        "loading_arrows",
    )
    has_points = True
    points_only = (
        False  # without the floor, the plane and the share, which would give a lesson away
    )

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = ScatterPlot(workspace), Legend(workspace)
        self._naming, self.new = PointLabels(workspace, "3d"), NewRowPoints(workspace)
        self._points, self._box, self._flatness = Tween(), Tween(), Tween(1.2)
        self._camera = Tween(0.7)
        self._grey: Memo[PointStyle] = Memo()
        self.drawn: Matrix | None = None  # the matrix that took the points to the screen

    @property
    def original(self) -> bool:
        return self.scene.scatter_3d.original_space and len(self.snapshot.features) == 3

    def hint(self) -> str:
        return "Drag to rotate. Scroll to zoom." if len(self.snapshot.axes) == 3 else ""

    def commands(self) -> list[ViewAction]:
        if len(self.snapshot.axes) < 3:
            return []
        scene, commands = self.scene, super().commands()
        if scene.scatter_3d.camera != Scene().scatter_3d.camera:
            reset = partial(self.workspace.set_options, camera=Scatter3DState().camera, zoom={})
            commands = [ViewAction("Reset", reset, "fit")]
        if len(self.snapshot.features) == 3:
            original = self.original
            commands.append(
                ViewAction(
                    "Original features",
                    lambda: self.workspace.update(Scatter3DState, original_space=not original),
                    "",
                    original,
                )
            )
        flat = scene.scatter_3d.flattened
        commands.append(
            ViewAction(
                "Project to 2D",
                lambda: self.workspace.update(Scatter3DState, flattened=not flat),
                "flatten",
                flat,
            )
        )
        return [*commands, ViewAction("Spin", self.play, "spin", self._motion.running)]

    def settle(self) -> None:
        if self._motion.running:
            self._rotate_to(UndoStep.WHOLE, self._angles())

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        snapshot = self.snapshot
        if len(snapshot.axes) < 3:
            text = "This table has only two components, so the Overview already shows all of it."
            canvas.paragraph(area, text, centred=True)
            return
        work = partial(Points3D.of, snapshot, self.original)
        points_3d = self.cached(
            "3D points", work, snapshot.components, snapshot.axes, self.original
        )
        new, corners = self.new.along(
            UPRIGHT if self.original else snapshot.components.weights[list(snapshot.axes)]
        )
        self._motion.read(canvas)
        angles, following = self._angles(), canvas.dragging or self._motion.running
        turn, tilt = self._camera.toward(canvas, np.array(angles), following)
        camera = projection_plane.camera(turn, tilt)
        flatness = self._flatness.toward(
            canvas, np.array([float(self.scene.scatter_3d.flattened)])
        )[0]
        has_plane = bool(flatness) or (self.scene.scatter_3d.plane_shown and not self.points_only)
        facing = bool(camera[2] @ points_3d.components[2] > 0)
        far, near = self._layers(points_3d, facing if has_plane and flatness < 1 else None)
        named, visible = self._naming.rows(points_3d.points), self._scatter.style.visible

        area = self._legend.draw(canvas, area, self.new.symbols(canvas))
        if not self.points_only:
            area = canvas.footnote(area, self._caption(points_3d))
        reach = bounds_of(np.hstack([points_3d.box, corners]), 0).reshape(3, 2)
        box = self._box.toward(canvas, padded(reach))
        scales = self._scales()
        bounds = self._bounds(
            area, tilt, points_3d, box, widest(scales[1].ticks(box[1, 0], box[1, 1], 6)[1])
        )
        plot = add_bare_plot(canvas, self.zoom("3d"), area, bounds, equal=True)
        points = self._points.points(canvas, points_3d.points).mapped(
            points_3d.flattening(flatness)
        )
        self.drawn, placer = camera @ points_3d.flattening(flatness), LabelPlacer(area)
        if not self.points_only:
            draw_axes(plot, camera, box, scales, placer)
            self._draw_floor_projection(plot, camera, points, box[1, 0])
        seen = points.mapped(camera)
        lined = self._lined() if has_plane and not self.points_only else np.empty(0, np.intp)
        starts, ends = seen[lined][:2], camera[:2] @ points_3d.flattening(1) @ points[lined]
        front, color = points_3d.in_front[lined] == facing, faded(canvas.theme.foreground, 0.38)
        if far:
            plot.points(seen, far)
        plot.segments(starts[:, ~front], ends[:, ~front], color)
        if has_plane:
            _draw_plane(plot, camera[:2] @ points_3d.corners)
        plot.segments(starts[:, front], ends[:, front], color)
        plot.points(seen, near)

        def rotate(drag: Drag) -> None:
            tilt = min(max(angles[1] + drag.moved.y() / 160, -math.pi / 2), math.pi / 2)
            self._rotate_to(UndoStep.of_drag(drag.done), (angles[0] + drag.moved.x() / 160, tilt))

        self._scatter.add_gestures(plot, seen, visible, move=rotate)
        new_seen = self.new.moving_to(canvas, new).mapped(self.drawn)
        new_labels = self.new.draw(plot, new_seen, crowded=True)
        if not self.points_only:
            self._draw_components(plot, camera, points_3d, placer)
        labels = self._draw_loadings(plot, camera, points_3d, placer)
        labels += new_labels + self._naming.of_rows(named, plot.pixels(seen[named][:2]))
        self._naming.draw(plot, placer, labels)

    def _bounds(
        self, area: QRectF, tilt: float, points_3d: Points3D, box: Matrix, labels: float
    ) -> Vector:
        """With room for the ticks. Those of the vertical edge have `labels` this wide."""
        if self.points_only:  # one scale from every side, since the lesson compares their widths
            return np.array([-1.03, 1.03, -1.03, 1.03]) * points_3d.radius
        bounds = bounds_at(tilt, np.hstack([corners_of(box), points_3d.corners]))
        left, right, foot = labels + 2 * LINE, 12, _LABEL_ROOM
        sides = np.array([area.width() - left - right, area.height() - foot]).clip(1)
        return bounds + (np.diff(bounds)[::2] / sides).max() * np.array([-left, right, -foot, 0])

    def _layers(
        self, points_3d: Points3D, facing: bool | None
    ) -> tuple[PointStyle | None, PointStyle]:
        """The points to draw before the plane, and after it. `facing` is None if it parts none."""
        style = self._scatter.style
        if facing is None:
            return None, style

        def part() -> tuple[PointStyle | None, PointStyle]:
            behind = points_3d.in_front != facing
            if len(style) > MOST_MARKERS:  # one raster, since a second would take as long again
                return None, replace(style, behind=behind).ready()
            shown = True if style.visible is None else style.visible
            return replace(style, visible=behind & shown), replace(style, visible=~behind & shown)

        return self.cached("sides of the plane", part, points_3d, style, facing, lagging=True)

    def _lined(self) -> Indices:
        """The rows that have a line to the plane: the selected, or all, or else a sample."""
        snapshot, style = self.snapshot, self._scatter.style
        rows: Indices = np.arange(0, len(snapshot.rows), -(-len(snapshot.rows) // _MOST_LINES))
        if style.selected is not None:
            rows = style.highlighted[style.selected[style.highlighted]][:_MOST_LINES]
        elif len(snapshot.rows) > MOST_MARKERS:
            rows = rows[:0]
        rows = rows if style.visible is None else rows[style.visible[rows]]
        return rows if self.scene.scatter_3d.projection_lines else rows[:0]

    def _scales(self) -> list[AxisScale]:
        snapshot, components, pca = (
            self.snapshot,
            self.snapshot.components,
            self.snapshot.analysis.pca,
        )
        if not self.original:
            return [
                AxisScale(
                    components.name(at) + components.unit_note,
                    tip=component_tooltip(components, at),
                )
                for at in snapshot.axes
            ]
        note = " (log10)" * snapshot.analysis.recipe.log
        return [
            AxisScale(
                snapshot.features[at] + note,
                pca.mean[at],
                row[at] * pca.scale[at] * components.unit,
            )
            for row in UPRIGHT
            for at in [int(np.abs(row).argmax())]
        ]

    def _draw_floor_projection(
        self, plot: Plot, camera: Matrix, points: Points, floor: float
    ) -> None:
        if len(points) > _MOST_ON_FLOOR:
            return
        style = self._scatter.style

        def grey() -> PointStyle:
            color = ColorRamp("", np.full(len(style), -1, np.int8), 0, 0)
            mapping = PointMapping(color, None, None, style.mapping.precedence)
            return PointStyle(mapping, selected=np.zeros(len(style), bool), visible=style.visible)

        on_floor = points.mapped(np.diag([1, 0, 1]), np.array([0, floor, 0])).mapped(camera[:2])
        plot.points(on_floor, self._grey.get(grey, style), shrink=0.7)

    def _draw_components(
        self, plot: Plot, camera: Matrix, points_3d: Points3D, placer: LabelPlacer
    ) -> None:
        """An arrow for each. The first two lie on the plane."""
        snapshot, layer, color = self.snapshot, plot.overlay, plot.canvas.theme.foreground
        if self.original:
            shares, reaches = snapshot.analysis.pca.explained_variance_ratio, points_3d.plane
            names = [f"PC{at + 1} ({percent(shares[at])})" for at in range(2)]
        else:
            shares, reaches = snapshot.components.shares, points_3d.box
            names = [
                f"{snapshot.components.name(at)} ({percent(shares[at])})" for at in snapshot.axes
            ]
        origin = plot.pixel(0, 0)
        indices = (0, 1) if self.original else snapshot.axes
        arrows = zip(indices, names, points_3d.components, reaches, strict=False)
        for index, name, direction, (low, high) in arrows:
            start, tip = (plot.pixel(*camera[:2] @ direction * at) for at in (low, high))
            layer.line(start, origin, faded(color, 0.4), dashed=True)
            layer.arrow(origin, tip, faded(color, 0.85), 1.8)
            lean = math.atan2(tip.y() - origin.y(), tip.x() - origin.x())
            if place := placer.place(tip, text_width(name, TextStyle.STRONG), lean, 4):
                layer.text(place.center(), name, None, TextStyle.STRONG, 0.5, backed=True)
                tooltip = partial(self._describe, index)
                plot.canvas.add_handle(
                    Handle(("component", index), place, Cursor.WhatsThisCursor, tooltip)
                )

    def _describe(self, index: int, pointer: QPointF) -> Tooltip | None:
        snapshot, pca = self.snapshot, self.snapshot.analysis.pca
        if not self.original:
            return component_tooltip(snapshot.components, index)(pointer)
        # The original features are shown with the components before any rotation or flip.
        share, eigenvalue = pca.explained_variance_ratio[index], pca.eigenvalues[index]
        return describe_component(
            f"PC{index + 1}", share, eigenvalue, snapshot.features, pca.components[index]
        )

    def _draw_loadings(
        self, plot: Plot, camera: Matrix, points_3d: Points3D, placer: LabelPlacer
    ) -> list[Label]:
        if not (self.points_only or self.scene.scatter_3d.loading_arrows):
            return []
        features = longest_arrows(points_3d.features, max(self.scene.score_plot.arrows, 3))
        tips = camera[:2] @ points_3d.features[:, features] * _arrow_factor(points_3d)
        return [
            draw_arrow(plot, self.snapshot.features[feature], plot.pixel(*tip), placer)
            for feature, tip in zip(features, tips.T, strict=True)
        ]

    def _caption(self, points_3d: Points3D) -> str:
        shares = self.snapshot.components.shares[list(self.snapshot.axes)]
        if self.original:
            text = f"The plane explains {percent(self.snapshot.analysis.pca.cumulative[1])}"
        elif self.scene.scatter_3d.flattened:
            text = f"The two components of the plane explain {percent(shares[:2].sum())}"
        else:
            text = f"These three components explain {percent(shares.sum())}"
        text += " of the variance."
        if self.scene.scatter_3d.loading_arrows:
            text += f" Thin arrows show loadings, scaled by {_arrow_factor(points_3d):g}."
        return text

    def _angles(self) -> tuple[float, float]:
        azimuth, elevation = self.scene.scatter_3d.camera
        return azimuth + 0.5 * self._motion.seconds, elevation

    def _rotate_to(self, step: UndoStep, angles: tuple[float, float]) -> None:
        self._motion.stop()
        self.workspace.update(Scatter3DState, step, camera=angles)


def _arrow_factor(points_3d: Points3D) -> float:
    """Of the loading arrows."""
    return rounded_down(0.45 * points_3d.size / np.linalg.norm(points_3d.features, axis=0).max())


def _draw_plane(plot: Plot, corners: Matrix) -> None:
    """It is translucent, so that the points behind it are faint."""
    theme = plot.canvas.theme
    fill = faded(blend(theme.background, theme.accent, 0.2), 0.62)
    plot.curve(corners[:, [0, 1, 2, 3, 0]], faded(theme.accent, 0.7), 1, fill=fill)
