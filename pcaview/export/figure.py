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
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import LIGHT, TIGHT, Theme
from pcaview.views.base import View
from pcaview.views.catalogue import VIEWS

FORMATS = {".png": as_png, ".svg": as_svg, ".pdf": as_pdf}
_MARGIN = 10
_SUBJECTS = {
    "overview": "Scores, explained variance and loadings",
    "map": "Score plot",
    "3d": "Three-dimensional scatter plot",
    "axis": "Two features projected onto a line",
    "pairs": "Scores on each pair of components",
    "variance": "Variance explained by each component",
    "rebuild": "Rows reconstructed from the kept components",
    "outliers": "Hotelling's T² against the Q residual",
    "cluster": "Clusters of the kept components, and of all the features",
    "predict": "Cross-validated prediction against the number of components",
    "compare": "Scores beside a nonlinear embedding of the same rows",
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
        """The Data tab has no plot, so it is exported as the score plot."""
        return self.snapshot.scene.view if self.snapshot.scene.view in VIEWS else "map"

    @property
    def subject(self) -> str:
        subject = _SUBJECTS.get(self.view, VIEWS[self.view].title)
        if self.view == "map" and self.snapshot.scene.score_plot.arrows:
            subject = "Biplot"
        if self.view in ("map", "overview") and self.snapshot.custom_plane is not None:
            subject += ", on a manually rotated plane"
        return subject

    @property
    def caption(self) -> str:
        hidden = " Some groups are hidden." * (self.snapshot.visible is not None)
        return f"{self.subject}. {method_in_brief(self.snapshot)}{hidden}"

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        area = area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2)
        if self.captioned:
            area = canvas.footnote(area, self.caption, canvas.theme.foreground).adjusted(
                0, 0, 0, -TIGHT
            )
        self.renderer.draw(canvas, area)

    @cached_property
    def workspace(self) -> ExportWorkspace:
        return ExportWorkspace(self.snapshot)

    @cached_property
    def renderer(self) -> View:
        return VIEWS[self.view](self.workspace)


def save_figure(
    figure: Figure, path: Path, page_size: PageSize = PAGE_SIZES["page"], theme: Theme = LIGHT
) -> None:
    render = FORMATS[kind_of(path, "A figure", FORMATS)]
    save_bytes(figure.snapshot, path, render(page_size, figure.draw, theme))
