"""The paint commands of a scene, recorded on the GUI thread for a worker to replay into a file.

pyqtgraph's pens are cosmetic: their width is in pixels, whatever the zoom. A PNG at 600 dpi would
get hairlines, and some SVG readers draw such lines hundreds of times too thick. So each of them is
recorded in the coordinates of the page, with an ordinary pen.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QFontInfo,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QTextItem,
    QTransform,
)
from PySide6.QtWidgets import QWidget

_ENLARGED = 3  # pixels of an image to one of ours. Viewers would smooth a smaller one


@dataclass(frozen=True)
class PaintCommand:
    clip: QRectF | None
    transform: QTransform
    paint: Callable[[QPainter], object]


def replay(commands: Sequence[PaintCommand], painter: QPainter) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for command in commands:
        painter.save()
        try:
            if command.clip is not None:
                painter.setClipRect(command.clip)
            painter.setTransform(command.transform, combine=True)
            command.paint(painter)
        finally:
            painter.restore()


class Recorder(QPaintEngine):
    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.commands: list[PaintCommand] = []

    def defer(self, paint: Callable[[QPainter], object], on_page: bool = False) -> None:
        """Record any painting, with the present clip and transform."""
        source = self.painter()
        transform = source.combinedTransform()
        # In a rotated item's own coordinates, the bounds of the clip would be too wide.
        source.resetTransform()
        clip = source.clipBoundingRect() if source.hasClipping() else None
        source.setTransform(transform)
        self.commands.append(PaintCommand(clip, QTransform() if on_page else transform, paint))

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: Any) -> None:
        """The state is read from the painter at each command."""

    def drawPath(self, path: QPainterPath) -> None:
        self._path(path, self.painter().brush())

    def drawPolygon(self, points: Any, mode: Any) -> None:
        path, closed = QPainterPath(), mode != QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(QPolygonF(points))
        if closed:
            path.closeSubpath()
        self._path(path, self.painter().brush() if closed else QBrush())

    def drawPixmap(self, area: Any, pixmap: Any, part: Any) -> None:
        self.drawImage(area, QPixmap(pixmap).toImage(), part)

    def drawImage(self, area: Any, image: Any, part: Any, flags: Any = None) -> None:
        place = self.painter().combinedTransform().mapRect(area)
        cells = QImage(image).copy(part.toRect())
        across = max(int(_ENLARGED * place.width() / cells.width()), 1)
        down = max(int(_ENLARGED * place.height() / cells.height()), 1)
        size, area = (cells.width() * across, cells.height() * down), QRectF(area)
        self.defer(lambda painter: painter.drawImage(area, cells.scaled(*size)))

    def drawTextItem(self, at: Any, item: QTextItem) -> None:
        pen, font, text, at = QPen(self.painter().pen()), item.font(), item.text(), QPointF(at)
        pen.setCosmetic(False)
        font.setPixelSize(QFontInfo(font).pixelSize())  # points would grow with a file's resolution
        font.setFamilies(font.families())  # an inherited family would give way to the file's own

        def paint(painter: QPainter) -> None:
            painter.setPen(pen)
            painter.setFont(font)
            painter.drawText(at, text)

        self.defer(paint)

    def _path(self, path: QPainterPath, fill: QBrush) -> None:
        pen, fill = QPen(self.painter().pen()), QBrush(fill)
        if pen.style() is Qt.PenStyle.NoPen and fill.style() is Qt.BrushStyle.NoBrush:
            return
        pen.setCosmetic(False)
        path = self.painter().combinedTransform().map(path)

        def paint(painter: QPainter) -> None:
            painter.setPen(pen)
            painter.setBrush(fill)
            painter.drawPath(path)

        self.defer(paint, on_page=True)


class RecordingDevice(QPaintDevice):
    def __init__(self, like: QWidget) -> None:
        """It has the resolution of `like`, so that text is laid out as it is on the screen."""
        super().__init__()
        self.engine, self._like = Recorder(), like

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, which: QPaintDevice.PaintDeviceMetric) -> int:
        metric = QPaintDevice.PaintDeviceMetric
        if which is metric.PdmDevicePixelRatioScaled:
            return int(self.devicePixelRatioFScale())
        return 1 if which is metric.PdmDevicePixelRatio else self._like.metric(which)
