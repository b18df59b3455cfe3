"""Hulls and ellipses around the groups in the score plot, and the caption that names them."""

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.model.document.view_states import Outline
from pcaview.model.statistics.outlines import GroupOutline, outlines
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.points.markers import group_color
from pcaview.plotting.theme import faded
from pcaview.runtime.formatting import listed
from pcaview.views.base import Renderer

_CAPTIONS = {
    Outline.HULL: "The outlines are convex hulls.",
    Outline.DATA: "The outlines are 95% data ellipses.",
    Outline.MEAN: "The outlines are 95% confidence ellipses of the mean.",
}
_BREAK = np.full((2, 1), np.nan)


class OutlineRenderer(Renderer):
    def of(self, points: Matrix) -> tuple[GroupOutline, ...]:
        """Those of the last `points`, while these are being worked out."""
        snapshot, kind = self.snapshot, self.scene.score_plot.outline
        if kind is Outline.NONE:
            return ()

        def work() -> tuple[Matrix, tuple[GroupOutline, ...]]:
            included = snapshot.analysis.fitted & (
                True if snapshot.visible is None else snapshot.visible
            )
            # The points are kept with the result, so that no other array can take their id.
            return points, outlines(points, snapshot.mapping.groups, included, kind)

        key = (id(points), kind, self.scene.points.hidden)
        found = self.workspace.cached("outlines", snapshot.mapping, key, work).value
        return found[1] if found else ()

    def caption(self, found: tuple[GroupOutline, ...]) -> str:
        if self.scene.score_plot.outline is Outline.NONE:
            return ""
        groups, without = self.snapshot.mapping.groups, dict[str, list[str]]()
        for outline in found:
            if outline.reason:
                name = groups.name(outline.code) if groups else "the table"
                without.setdefault(outline.reason, []).append(name)
        absent = [f"There is none for {listed(names, 3)}: {why}." for why, names in without.items()]
        return " ".join([_CAPTIONS[self.scene.score_plot.outline], *absent])

    def draw(self, plot: Plot, found: tuple[GroupOutline, ...]) -> None:
        mapping, few = self.snapshot.mapping, len(found) <= 12
        by_color: dict[str, list[Matrix]] = {}
        for outline in found:
            if (polygon := outline.polygon) is not None:
                theme, groups = plot.canvas.theme, mapping.groups
                colored = groups is mapping.color
                color = group_color(theme, groups, outline.code) if colored else theme.muted
                by_color.setdefault(color, []).extend([polygon, polygon[:, :1], _BREAK])
        for color, pieces in by_color.items():
            width = 1.4 if len(found) <= 40 else 1  # Qt draws hairlines far faster
            plot.curve(
                np.hstack(pieces[:-1]), color, width, fill=faded(color, 0.1) if few else None
            )
