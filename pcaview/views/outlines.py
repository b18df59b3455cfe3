"""Hulls and ellipses round the groups on the map, and the caption that names them."""

from pcaview.canvas.axes import Viewport
from pcaview.canvas.canvas import Canvas
from pcaview.canvas.theme import faded
from pcaview.core.arrays import Matrix
from pcaview.core.words import listed
from pcaview.model.document import Outline
from pcaview.model.outlines import GroupOutline, outlines
from pcaview.views.base import Picture

NAMES = {
    Outline.NONE: "None",
    Outline.HULL: "Convex hulls",
    Outline.DATA: "95% data ellipses",
    Outline.MEAN: "95% confidence ellipses of the mean",
}


class Outlines(Picture):
    def of(self, points: Matrix) -> tuple[GroupOutline, ...]:
        """Those of the last `points`, while these are being worked out."""
        frame, kind = self.frame, self.scene.outline
        if kind is Outline.NONE:
            return ()

        def work() -> tuple[Matrix, tuple[GroupOutline, ...]]:
            included = frame.analysis.fitted & (True if frame.visible is None else frame.visible)
            # The points are kept with the result, so that no other array can take their id.
            return points, outlines(points, frame.marks.groups, included, kind)

        key = (id(points), kind, self.scene.hidden)
        found = self.workspace.derive("outlines", frame.marks, key, work)
        return found[1] if found else ()

    def caption(self, found: tuple[GroupOutline, ...]) -> str:
        if self.scene.outline is Outline.NONE:
            return ""
        groups, without = self.frame.marks.groups, dict[str, list[str]]()
        for outline in found:
            if outline.reason:
                name = groups.name(outline.code) if groups else "the table"
                without.setdefault(outline.reason, []).append(name)
        excuses = [f"none for {listed(names, 3)} ({why})" for why, names in without.items()]
        return "; ".join([NAMES[self.scene.outline], *excuses])

    def draw(self, canvas: Canvas, view: Viewport, found: tuple[GroupOutline, ...]) -> None:
        marks = self.frame.marks
        with canvas.clipped(view.area):
            for outline in found:
                if outline.polygon is not None:
                    colored = marks.groups is marks.color
                    color = canvas.theme.group(outline.code if colored else -1)
                    fill = faded(color, 0.1) if len(found) <= 12 else None
                    width = 1.4 if len(found) <= 40 else 1  # Qt draws hairlines far faster
                    canvas.shape(view.pixels(outline.polygon), fill, color, width)
