"""Dividing a rectangle among plots."""

from PySide6.QtCore import QRectF

from pcaview.plotting.theme import GAP, ROOM


def beside(area: QRectF, *weights: float, gap: float = ROOM * 1.5) -> list[QRectF]:
    unit = (area.width() - gap * (len(weights) - 1)) / sum(weights)
    return [
        QRectF(
            area.left() + unit * sum(weights[:at]) + gap * at, area.top(), unit * w, area.height()
        )
        for at, w in enumerate(weights)
    ]


def stacked(area: QRectF, *weights: float, gap: float = ROOM) -> list[QRectF]:
    return [_turned(part) for part in beside(_turned(area), *weights, gap=gap)]


def grid(area: QRectF, count: int, across: int, gap: float = ROOM) -> list[QRectF]:
    """Equal cells, row by row."""
    rows = stacked(area, *[1] * -(-count // across), gap=gap)
    return [cell for row in rows for cell in beside(row, *[1] * across, gap=gap)][:count]


def main_and_sides(area: QRectF, *weights: float) -> list[QRectF]:
    """A large plot, then small ones: down its side, or along its foot if the area is tall."""
    if area.width() > 1.3 * area.height():
        main, side = beside(area, 2, 1)
        return [main, *stacked(side, *weights)]
    main, foot = stacked(area, 2.15, 1, gap=GAP * 1.5)
    return [main, *beside(foot, *weights)]


def edges(area: QRectF) -> tuple[float, float, float, float]:
    return area.left(), area.top(), area.right(), area.bottom()


def _turned(area: QRectF) -> QRectF:
    return QRectF(area.top(), area.left(), area.height(), area.width())
