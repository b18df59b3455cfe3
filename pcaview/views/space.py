"""Three components, or three columns with their best plane, projected in numpy."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.canvas.axes import Viewport, round_values
from pcaview.canvas.canvas import Canvas, text_width
from pcaview.canvas.cloud import Cloud, Looks
from pcaview.canvas.handle import Drag
from pcaview.canvas.labels import Placer
from pcaview.canvas.motion import Glide, Memo
from pcaview.canvas.theme import Type, faded
from pcaview.core import steering
from pcaview.core.arrays import Matrix
from pcaview.core.words import percent
from pcaview.live.workspace import Step, Workspace
from pcaview.model.document import Scene
from pcaview.model.marks import Marks, Ramp
from pcaview.views.base import Command, MovingView
from pcaview.views.legend import Legend
from pcaview.views.naming import Naming
from pcaview.views.scatter import Scatter, framed
from pcaview.views.score_map import MARK_OPTIONS

UPRIGHT = np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]])  # the third column points up
_MOST_SHADOWS = 2500


class Space(MovingView):
    name, title = "3d", "3D"
    options = ("x", "y", "z", *MARK_OPTIONS, "labels")
    has_points = True
    bare = False  # without the floor, the plane and the share, which would give a lesson away

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._scatter, self._legend = Scatter(workspace), Legend(workspace)
        self._naming, self._shadows = Naming(workspace, "3d"), Cloud()
        self._cloud: Memo[tuple[Matrix, Matrix, float]] = Memo()
        self._grey: Memo[Looks] = Memo()
        self._points, self._radius, self._flatness = Glide(), Glide(), Glide(1.2)
        self._camera = Glide(0.7)
        self.drawn: Matrix | None = None  # the matrix that took the points to the screen

    @property
    def original(self) -> bool:
        return self.scene.original_space and len(self.frame.features) == 3

    def hint(self) -> str:
        return "Drag to turn. Scroll to zoom." if len(self.frame.axes) == 3 else ""

    def commands(self) -> list[Command]:
        if len(self.frame.axes) < 3:
            return []
        scene, show, commands = self.scene, self.workspace.show, super().commands()
        if scene.camera != Scene().camera:
            commands = [Command("Reset", lambda: show(camera=Scene().camera, zoom={}), "fit")]
        if len(self.frame.features) == 3:
            original = self.original
            commands.append(
                Command("Original columns", lambda: show(original_space=not original), "", original)
            )
        flat = scene.flattened
        commands.append(Command("Flatten", lambda: show(flattened=not flat), "flatten", flat))
        return [*commands, Command("Spin", self.play, "spin", self._motion.running)]

    def settle(self) -> None:
        if self._motion.running:
            self._turn_to(Step.WHOLE, self._angles())

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        frame = self.frame
        if len(frame.axes) < 3:
            text = "This table has two components, so the Overview already shows all of it."
            canvas.paragraph(area, text, centred=True)
            return
        area = self._legend.draw(canvas, area)
        key = (frame.components, frame.axes, self.original)
        target, box, radius = self._cloud.get(self._gather, *key)
        points = self._points.toward(canvas, target)
        bounds = self._radius.toward(canvas, np.array([-1, 1, -0.82, 0.78]) * radius * 1.08)
        view = Viewport.fitting(area, self._scatter.zoomed("3d", bounds), equal=True)

        self._motion.read(canvas)
        angles = self._angles()
        following = canvas.dragging or self._motion.running
        camera = steering.camera(*self._camera.toward(canvas, np.array(angles), following))
        plane = frame.analysis.pca.directions @ UPRIGHT.T if self.original else np.eye(3)
        flatness = self._flatness.toward(canvas, np.array([float(self.scene.flattened)]))[0]
        squash = np.eye(3) - flatness * np.outer(plane[2], plane[2])
        self.drawn = camera @ squash

        def turn(drag: Drag) -> None:
            tilt = min(max(angles[1] + drag.moved.y() / 160, -math.pi / 2), math.pi / 2)
            self._turn_to(Step.of_drag(drag.done), (angles[0] + drag.moved.x() / 160, tilt))

        with canvas.clipped(area):
            floor = box[1, 0] - 0.04 * radius
            if not self.bare:
                _draw_floor(canvas, view, camera, box, floor)
            if len(frame.rows) <= _MOST_SHADOWS and not self.bare:
                fallen = (squash @ points) * [[1], [0], [1]] + [[0], [floor], [0]]
                self._shadows.draw(canvas, view, camera[:2] @ fallen, self._greyed(), shrink=0.7)
            if (self.original and not self.bare) or flatness:
                reach = np.abs(plane[:2] @ points[:, :: max(1, points.shape[1] // 5000)]).max(
                    axis=1
                )
                corners = (plane[:2].T * reach) @ [[-1, 1, 1, -1], [-1, -1, 1, 1]]
                accent = canvas.theme.accent
                canvas.shape(
                    view.pixels(camera[:2] @ corners), faded(accent, 0.1), faded(accent, 0.6)
                )
            self._scatter.draw(canvas, "3d", view, points, bounds, self.drawn, turn)
            placer = Placer(area)
            self._draw_axes(canvas, view, camera, box, radius, placer)
        named = self._naming.rows(target)
        labels = self._naming.of_rows(named, view.pixels(self.drawn[:2] @ points[:, named]))
        self._naming.draw(canvas, area, placer, labels)
        if not self.bare:
            self._draw_share(canvas, area)

    def _gather(self) -> tuple[Matrix, Matrix, float]:
        """The points, each coordinate's least and greatest, and the farthest point's distance."""
        components = self.frame.components
        points = components.along(UPRIGHT) if self.original else components.points(self.frame.axes)
        squares = np.einsum("ij,ij->j", points, points)
        radius = math.sqrt(squares.max(where=self.frame.analysis.fitted, initial=0))
        return points, framed(self.frame, points, 0).reshape(3, 2), radius

    def _greyed(self) -> Looks:
        looks = self._scatter.looks

        def make() -> Looks:
            grey = Ramp("", np.full(len(looks), -1, np.int8), 0, 0)
            marks = Marks(grey, None, None, looks.marks.precedence)
            return Looks(marks, selected=np.zeros(len(looks), bool), visible=looks.visible)

        return self._grey.get(make, looks)

    def _draw_axes(
        self,
        canvas: Canvas,
        view: Viewport,
        camera: Matrix,
        box: Matrix,
        radius: float,
        placer: Placer,
    ) -> None:
        frame, ink = self.frame, canvas.theme.ink
        names = frame.features if self.original else map(frame.components.title, frame.axes)
        for name, axis in zip(names, UPRIGHT.T if self.original else np.eye(3), strict=True):
            low, high = np.sort(axis @ box)
            ends = np.outer(axis, [low, 0, max(high * 1.1, 0.45 * radius)])
            start, origin, tip = (QPointF(*at) for at in view.pixels(camera[:2] @ ends).T.tolist())
            canvas.line(start, origin, faded(ink, 0.4), dashed=True)
            canvas.arrow(origin, tip, faded(ink, 0.8))
            lean = math.atan2(tip.y() - origin.y(), tip.x() - origin.x())
            width = min(text_width(name[:200], Type.STRONG), 200)
            if place := placer.place(tip, width, lean, 4):
                canvas.text(place.center(), name, None, Type.STRONG, 0.5, width, backed=True)

    def _draw_share(self, canvas: Canvas, area: QRectF) -> None:
        shares = self.frame.components.shares[list(self.frame.axes)]
        if self.original:
            text = f"The plane keeps {percent(self.frame.analysis.pca.cumulative[1])}"
        elif self.scene.flattened:
            text = f"Flattened, this keeps {percent(shares[:2].sum())}"
        else:
            text = f"These three components keep {percent(shares.sum())}"
        at = area.bottomLeft() - QPointF(0, 8)
        canvas.text(at, f"{text} of the variance", canvas.theme.muted, backed=True)

    def _angles(self) -> tuple[float, float]:
        return self.scene.camera[0] + 0.5 * self._motion.seconds, self.scene.camera[1]

    def _turn_to(self, step: Step, angles: tuple[float, float]) -> None:
        self._motion.stop()
        self.workspace.show(step, camera=angles)


def _draw_floor(canvas: Canvas, view: Viewport, camera: Matrix, box: Matrix, height: float) -> None:
    step = round_values(0, np.ptp(box, axis=1).max(), 12)[1]
    x, z = (np.arange(low // step, high // step + 2) * step for low, high in box[::2])
    starts = np.hstack([[x, x * 0 + z[0]], [z * 0 + x[0], z]])
    ends = np.hstack([[x, x * 0 + z[-1]], [z * 0 + x[-1], z]])
    lines = (view.pixels(camera[:2] @ np.insert(e, 1, height, axis=0)) for e in (starts, ends))
    canvas.segments(next(lines), next(lines), faded(canvas.theme.border, 0.8))
