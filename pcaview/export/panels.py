"""Several views or pinned views in one figure, as lettered panels with one legend."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import groupby
from string import ascii_lowercase

import numpy as np
from PySide6.QtCore import QPointF, QRectF, QSizeF

from pcaview.core.arrays import Matrix
from pcaview.export.figure import Figure
from pcaview.export.offscreen import rehearsal
from pcaview.export.rendering import PageSize
from pcaview.model.document import Document, Pin
from pcaview.model.editing.group_style import with_legend_of
from pcaview.model.pins import resolve_pin
from pcaview.model.snapshot import Snapshot, resolve
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.canvas import Canvas, Pending
from pcaview.plotting.charts.legend_layout import LegendSection, draw_sections
from pcaview.plotting.layout import edges, grid
from pcaview.plotting.theme import GAP, ROOM, TextStyle
from pcaview.runtime.errors import UserError

Panel = str | Pin  # a view's name, or a pinned view

MOST_PANELS = 12
_LEAST_PANEL = QSizeF(225, 190)  # of our pixels
_AROUND = QSizeF(20, 90)  # for the margins, the legend and the caption
_ASPECT = 1.1  # the best width of a panel, over its height
_NARROW, _TALLEST = 120, 230  # millimetres


def pins_of(document: Document) -> list[Pin]:
    return [pin for slide in document.pins for pin in slide]


def figure_of(snapshot: Snapshot, panels: Sequence[Panel], captioned: bool) -> Figure:
    """Of the open view, if there are no `panels`. Only a `captioned` figure has footnotes."""
    if len(panels) > MOST_PANELS:
        raise UserError(f"A figure can have at most {MOST_PANELS} panels.")
    only = panels[0] if panels else snapshot.scene.view
    if len(panels) < 2 and isinstance(only, str):
        return replace(Figure.of(snapshot, only, captioned), footnoted=captioned)
    return PanelFigure(snapshot, captioned, panels=tuple(panels))


def tall_enough(page_size: PageSize, count: int) -> PageSize:
    """A journal's column or page, with the height that suits `count` panels."""
    if count < 2:
        return page_size
    across = 1 if page_size.width < _NARROW else 2 if count <= 6 else 3
    height = -(-count // across) * page_size.width / across / _ASPECT + 20
    return replace(page_size, height=min(round(height), _TALLEST))


@dataclass(frozen=True)
class PanelFigure(Figure):
    """All its panels have the style of its own Snapshot."""

    panels: tuple[Panel, ...] = ()
    _figures: list[Figure] = field(default_factory=list, compare=False)

    @property
    def view(self) -> str:
        return "panels"

    def page(self, page_size: PageSize) -> PageSize:
        across = self._across(page_size.width / page_size.height)
        down = -(-len(self.panels) // across)
        least = QSizeF(_LEAST_PANEL.width() * across, _LEAST_PANEL.height() * down) + _AROUND
        return super().page(replace(page_size, least=(least.width(), least.height())))

    def full_caption(self, canvas: Canvas, area: QRectF) -> str:
        figures, parts = self._resolved(), []
        shared = len({figure.method for figure in figures}) == 1

        def description(at: int) -> str:
            figure, notes = figures[at], self._rehearse(canvas, area, at).footnotes or ()
            # A panel has only the main plot of its view.
            subject = Figure.of(figure.snapshot, figure.view.replace("overview", "map")).subject
            return " ".join(filter(None, [f"{subject}.", *notes, figure.method * (not shared)]))

        for text, alike in groupby(range(len(figures)), description):
            letters = ", ".join(ascii_lowercase[at] for at in alike)
            parts.append(f"({letters}) " * (len(figures) > 1) + text)
        return " ".join(parts + [figures[0].method] * shared)

    def draw_contents(self, canvas: Canvas, area: QRectF) -> None:
        count, across = len(self.panels), self._across(area.width() / area.height())
        area = self.draw_caption(canvas, area, -(-count // across))
        area = draw_sections(canvas, area, self._legend(canvas, area))
        cells = grid(area, count, across, GAP * 1.5)
        cells[-1].setRight(area.right())  # it takes any room that is left in its row
        places = [self._draw_letter(canvas, cell, at) for at, cell in enumerate(cells)]
        # Twice, because a panel that has been narrowed may wrap its heading anew.
        for _ in range(2):
            places = _aligned(places, self._frames(canvas, places), across)
        inset = canvas.inset  # which goes into the first panel that has a legend
        for at, place in enumerate(places):
            own = replace(canvas, footnotes=[], legends=[], frames=[], inset=inset)
            self._draw_panel(own, place, at)
            if inset and own.legends:
                canvas.frames, inset = own.frames or [place], None

    def _draw_panel(self, canvas: Canvas, area: QRectF, at: int) -> None:
        figure = self._resolved()[at]
        canvas.style = figure.snapshot.scene.style
        figure.renderer.draw_large(canvas, QRectF(area))

    def _rehearse(self, canvas: Canvas, area: QRectF, at: int) -> Canvas:
        with rehearsal(canvas) as trial:
            self._draw_panel(trial, area, at)
        return trial

    def _across(self, aspect: float) -> int:
        count = len(self.panels)

        def misfit(across: int) -> float:
            down = -(-count // across)
            return abs(np.log(aspect * down / across / _ASPECT)) + 0.3 * (across * down - count)

        return min(range(1, count + 1), key=misfit)

    def _resolved(self) -> list[Figure]:
        if not self._figures:
            raise Pending(work=lambda: self._figures.extend([*map(self._figure, self.panels)]))
        return self._figures

    def _figure(self, panel: Panel) -> Figure:
        if isinstance(panel, str):
            return Figure.of(self.snapshot, panel)
        # Axis titles describe the pin's own components.
        style = replace(
            self.snapshot.scene.style, axis_titles=panel.document.scene.style.axis_titles
        )
        pin = replace(panel, document=panel.document.with_scene(style=style))
        pinned = resolve_pin(pin, self.snapshot)
        return Figure(resolve(with_legend_of(pinned, self.snapshot), pinned))

    def _legend(self, canvas: Canvas, area: QRectF) -> list[LegendSection]:
        """Each section once. If the panels' legends differ, it names the panels that it is for."""
        found: list[tuple[LegendSection, list[str]]] = []
        for at, letter in enumerate(ascii_lowercase[: len(self.panels)]):
            trial = self._rehearse(canvas, area, at)
            for section in (each for make in trial.legends or () for each in make(canvas)):
                same = next((it for it in found if it[0].meaning == section.meaning), None)
                if same:
                    same[1].append(letter)
                else:
                    found.append((section, [letter]))
        found.sort(key=lambda pair: not pair[0].title)
        differ = len({tuple(letters) for section, letters in found if section.title}) > 1
        return [
            replace(section, title=f"{section.title} ({', '.join(letters)})")
            if differ and section.title
            else section
            for section, letters in found
        ]

    def _draw_letter(self, canvas: Canvas, cell: QRectF, at: int) -> QRectF:
        """With a pin's title. Returns the room below."""
        start, panel = cell.topLeft() + QPointF(0, LINE / 2), self.panels[at]
        if len(self.panels) > 1:
            canvas.text(start, ascii_lowercase[at], None, TextStyle.TITLE)
            start += QPointF(ROOM, 0)
        if isinstance(panel, Pin):
            canvas.text(start, panel.title, width=cell.right() - start.x())
        return cell.adjusted(0, LINE, 0, 0)

    def _frames(self, canvas: Canvas, places: list[QRectF]) -> list[QRectF | None]:
        """Around the plots of each panel."""
        each = (self._rehearse(canvas, place, at).frames for at, place in enumerate(places))
        return [reduce(QRectF.united, frames) if frames else None for frames in each]


def _aligned(places: list[QRectF], frames: list[QRectF | None], across: int) -> list[QRectF]:
    """Shrunk until the frames line up: top and bottom in a row, left and right in a column."""
    inwards = np.array([1, 1, -1, -1])
    # Left, top, right and bottom, each growing towards the middle of the panel.
    sides: Matrix = np.array([edges(it) if it else [np.nan] * 4 for it in frames]) * inwards
    rows, columns = np.divmod(np.arange(len(places)), across)
    aligned = []
    for at, place in enumerate(places):
        peers = np.array([columns == columns[at], rows == rows[at]] * 2).T
        innermost = np.fmax.reduce(np.where(peers, sides, np.nan), axis=0)
        # A panel with long names along an axis must not squeeze its neighbours to nothing.
        shifts = np.nan_to_num(innermost - sides[at])
        shifts[shifts > 0.3 * np.array([place.width(), place.height()] * 2)] = 0
        aligned.append(place.adjusted(*(shifts * inwards).tolist()))
    return aligned
