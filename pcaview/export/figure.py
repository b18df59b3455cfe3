"""A view as a figure: as it is arranged on screen, above a caption that states the method."""

from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QRectF

from pcaview.export.files import kind_of, save_bytes
from pcaview.export.methods import method_in_brief
from pcaview.export.offscreen import ExportWorkspace, record_drawing, rehearsal
from pcaview.export.rendering import PAGE_SIZES, PageSize, as_pdf, as_png, as_svg, as_tiff
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import LIGHT, TIGHT, Theme
from pcaview.runtime.errors import UserError
from pcaview.views.base import View
from pcaview.views.catalogue import VIEWS
from pcaview.views.parts.styling import draw_title, styling

FORMATS = {".png": as_png, ".tiff": as_tiff, ".tif": as_tiff, ".svg": as_svg, ".pdf": as_pdf}
_MARGIN, _LOWEST = 10, 125  # pixels around a figure, and for a plot with its legend and axes
_SUBJECTS = {
    "overview": "Scores, explained variance and loadings",
    "map": "Score plot",
    "3d": "Three-dimensional scatter plot",
    "axis": "Two features projected onto a line",
    "pairs": "Scores on each pair of components",
    "variance": "Variance explained by each component",
    "rebuild": "Rows reconstructed from the kept components",
    "groups": "Scores of each group",
    "outliers": "Hotelling's T² against the Q residual",
    "cluster": "Clusters of the kept components, and of all the features",
    "predict": "Cross-validated prediction from the components",
    "compare": "Scores beside a nonlinear embedding of the same rows",
}


@dataclass(frozen=True)
class Figure:
    snapshot: Snapshot
    captioned: bool = True
    footnoted: bool = True  # with the view's own notes, such as the scale of the arrows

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
    def method(self) -> str:
        hidden = " Some groups are hidden." * (self.snapshot.visible is not None)
        return method_in_brief(self.snapshot) + hidden

    @property
    def caption(self) -> str:
        return f"{self.subject}. {self.method}"

    def full_caption(self, canvas: Canvas, area: QRectF) -> str:
        """With the view's footnotes, which only a drawing can tell."""
        with rehearsal(canvas) as trial:
            self.renderer.draw(trial, QRectF(area))
        return " ".join(filter(None, [self.caption, *(trial.footnotes or ())]))

    def caption_text(self, page_size: PageSize) -> str:
        """For a manuscript. It can be asked for on any thread."""
        found: list[str] = []

        def ask(canvas: Canvas, area: QRectF) -> None:
            with self._styling(canvas):
                found.append(self.full_caption(canvas, area))

        record_drawing(ask, page_size.area, LIGHT)
        return found[0]

    def page(self, page_size: PageSize) -> PageSize:
        """With the font size of the figure's style."""
        points = self.snapshot.scene.style.font_size
        return page_size.with_font_size(points) if points else page_size

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        area = area.adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN / 2)
        with self._styling(canvas):
            self.draw_contents(canvas, draw_title(canvas, area))

    def draw_contents(self, canvas: Canvas, area: QRectF) -> None:
        area = self.draw_caption(canvas, area)
        in_place = self.footnoted and not self.captioned
        with nullcontext() if in_place else canvas.without_footnotes():
            self.renderer.draw(canvas, area)

    def draw_caption(self, canvas: Canvas, area: QRectF, rows: int = 1) -> QRectF:
        """Returns the room above, which must hold this many `rows` of plots."""
        if self.captioned:
            area = canvas.footnote(area, self.full_caption(canvas, area)).adjusted(0, 0, 0, -TIGHT)
        if canvas.style.font_size and area.height() < rows * _LOWEST:
            raise UserError(
                f"At {canvas.style.font_size:g} pt, the text leaves no room for the plot. Make the "
                f"figure taller or the text smaller{', or leave out the caption' * self.captioned}."
            )
        return area

    def _styling(self, canvas: Canvas) -> AbstractContextManager[None]:
        return styling(canvas, self.snapshot.scene.style, printed=True)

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
    save_bytes(figure.snapshot, path, render(figure.page(page_size), figure.draw, theme))
