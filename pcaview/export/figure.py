"""A view as a figure: as it is arranged on screen, above a caption that states the method."""

from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QRectF

from pcaview.export.files import kind_of, save_bytes
from pcaview.export.methods import method_in_brief
from pcaview.export.offscreen import ExportWorkspace
from pcaview.export.rendering import PAGE_SIZES, PageSize, as_pdf, as_png, as_svg
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import GAP, LIGHT, TextStyle, Theme
from pcaview.views.base import View
from pcaview.views.catalogue import VIEWS

FORMATS = {".png": as_png, ".svg": as_svg, ".pdf": as_pdf}
_MARGIN = 10
_SUBJECTS = {
    "overview": "Scores, variance and loadings",
    "map": "Scores",
    "3d": "Rows in three dimensions",
    "axis": "Two features projected on a line",
    "pairs": "Scores on each pair of components",
    "variance": "Variance explained by each component",
    "rebuild": "Rows rebuilt from the kept components",
    "outliers": "Hotelling's T² against the residual Q",
    "cluster": "Clusters of the kept components, and of all the features",
    "predict": "Cross-validated prediction against the number of components",
    "compare": "Scores beside a curved map of the same rows",
}


@dataclass(frozen=True)
class Figure:
    snapshot: Snapshot
    captioned: bool = True

    @staticmethod
    def of(snapshot: Snapshot, view: str, captioned: bool = True) -> "Figure":
        return Figure(
            replace(snapshot, document=snapshot.document.with_scene(view=view)), captioned
        )

    @property
    def view(self) -> str:
        """The Table is no picture, so the map stands in for it."""
        return self.snapshot.scene.view if self.snapshot.scene.view in VIEWS else "map"

    @property
    def caption(self) -> str:
        snapshot = self.snapshot
        subject = _SUBJECTS.get(self.view, VIEWS[self.view].title)
        if self.view == "map" and snapshot.scene.score_plot.arrows:
            subject = "Biplot"
        if self.view in ("map", "overview") and snapshot.custom_plane is not None:
            subject += ", on a plane steered by hand"
        hidden = " Some groups are hidden." * (snapshot.visible is not None)
        return f"{subject}. {method_in_brief(snapshot)}{hidden}"

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        area = area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2)
        if self.captioned:
            height = len(wrapped(self.caption, area.width(), TextStyle.SMALL)) * LINE
            foot = area.adjusted(0, area.height() - height, 0, 0)
            canvas.paragraph(foot, self.caption, canvas.theme.foreground, TextStyle.SMALL)
            area.setBottom(foot.top() - GAP)
        self._picture.draw(canvas, area)

    @cached_property
    def _picture(self) -> View:
        return VIEWS[self.view](ExportWorkspace(self.snapshot))


def save_figure(
    figure: Figure, path: Path, page_size: PageSize = PAGE_SIZES["page"], theme: Theme = LIGHT
) -> None:
    render = FORMATS[kind_of(path, "A figure", FORMATS)]
    save_bytes(figure.snapshot, path, render(page_size, figure.draw, theme))
