"""A single photograph beside its reconstruction, with a slider for the number of components."""

import math
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.live.workspace import UndoStep
from pcaview.model.display.feature_layout import ImageFeatures
from pcaview.model.document.scene import Scene
from pcaview.model.statistics.compression import compressed, original
from pcaview.plotting.annotations.picture import Picture, draw_picture, fitted
from pcaview.plotting.annotations.slider import draw_slider
from pcaview.plotting.annotations.text import LINE, text_width, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.layout import beside, stacked
from pcaview.plotting.theme import GAP, ROOM, TextStyle
from pcaview.views.parts.loading_plots import FeatureLayoutRenderer

_WIDEST = 720  # of the slider and of the sentences under it
_TITLE = LINE + 4


class PhotographRenderer(FeatureLayoutRenderer):
    @property
    def applies(self) -> bool:
        """Whether the rows are the patches of one photograph."""
        pixels, table = self.layout, self.snapshot.table
        if not (isinstance(pixels, ImageFeatures) and (size := table.reading.photograph)):
            return False
        across, down = (-(-each // pixels.width) for each in size)
        square = len(pixels.background) == pixels.width**2 * pixels.channels
        return square and across * down == table.rows

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        snapshot, pixels, cached = self.snapshot, self.layout, self.workspace.cached
        assert isinstance(pixels, ImageFeatures)
        work = partial(original, snapshot, pixels)
        whole = cached("photograph", snapshot.analysis, None, work).value
        if whole is None or not (
            made := cached(
                "compression",
                snapshot.analysis,
                snapshot.k,
                partial(compressed, snapshot, pixels, whole),
            ).value
        ):
            self.waiting(canvas, area)
            return
        width = min(area.width(), _WIDEST)
        # The room does not follow the numbers, or the slider would move under the pointer.
        longest = replace(made, k=888, stored=whole.size * 2 // 3, error=100)
        lines = len(wrapped(longest.sentences, width))
        foot = lines * LINE + GAP + (LINE + ROOM) * canvas.live
        left, right = _places(area.adjusted(0, 0, 0, -foot), whole)
        pictures = {"Original": (left, whole), "Reconstruction": (right, made.picture)}
        for name, (place, picture) in pictures.items():
            at = QPointF(place.center().x(), place.top() - _TITLE / 2)
            canvas.text(at, name, None, TextStyle.STRONG, 0.5, max(place.width(), width / 2))
            draw_picture(canvas, place, picture, canvas.density if canvas.live else None)
            canvas.box(place.adjusted(-0.5, -0.5, 0.5, 0.5), None, canvas.theme.border)
        below = QRectF(area.center().x() - width / 2, right.bottom() + GAP, width, lines * LINE)
        if canvas.live:
            self._draw_slider(canvas, QRectF(below.left(), below.top() + GAP, width, LINE))
            below.translate(0, LINE + ROOM)
        canvas.paragraph(below, made.sentences, canvas.theme.foreground, centred=True)

    def _draw_slider(self, canvas: Canvas, area: QRectF) -> None:
        """On a logarithmic scale, since the first few components make most of the difference."""
        k, most = self.snapshot.k, max(self.snapshot.analysis.pca.possible, 2)

        def slide(share: float, done: bool) -> None:
            self.workspace.update(Scene, UndoStep.of_drag(done), keep=round(most**share))

        canvas.text(QPointF(area.left(), area.center().y()), f"k = {k}", type_=TextStyle.STRONG)
        track = area.adjusted(text_width("k = 000", TextStyle.STRONG) + ROOM, 0, -GAP, 0)
        steps = math.log(most, max(1 + 1 / k, 1.1))  # so that an arrow key always changes k
        tip = "Drag to change k, the number of components."
        draw_slider(canvas, "k", track, math.log(k, most), slide, steps, canvas.theme.accent, tip)


def _places(area: QRectF, picture: Picture) -> tuple[QRectF, QRectF]:
    """Side by side, unless they are much larger one above the other."""
    cells = [beside(area, 1, 1, gap=GAP), stacked(area, 1, 1, gap=GAP)]
    (left, right), (upper, lower) = (
        [fitted(cell.adjusted(0, _TITLE, 0, 0), *picture.shape[:2]) for cell in pair]
        for pair in cells
    )
    if upper.width() > 1.25 * left.width():
        return upper, lower
    left.moveRight(round(area.center().x() - GAP / 2))
    right.moveLeft(round(area.center().x() + GAP / 2))
    return left, right
