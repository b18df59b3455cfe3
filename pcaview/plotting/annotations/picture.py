"""A photograph or a thumbnail, in its own colours."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPixmap, QTransform
from PySide6.QtWidgets import QGraphicsPixmapItem

from pcaview.plotting.annotations.layer import AnnotationLayer

Picture = NDArray[np.uint8]  # (height, width, 3), or (height, width, 1) for greyscale

_BLOCKS = 4  # a picture that is enlarged this many times shows its pixels as squares


def fitted(area: QRectF, height: int, width: int) -> QRectF:
    """The largest place for an image with square pixels, in the middle of `area`."""
    side = max(min(area.width() / width, area.height() / height), 0)
    place = QRectF(0, 0, side * width, side * height)
    place.moveCenter(area.center())
    return QRectF(place.toRect())


def draw_picture(
    layer: AnnotationLayer, place: QRectF, picture: Picture, density: float | None = None
) -> None:
    """With a screen's `density`, it is resampled to the device's pixels and so does not alias."""
    height, width, channels = picture.shape
    size = (place.size() * density).toSize().expandedTo(QSize(1, 1)) if density else None
    item, changed = layer.items.take(_item, picture.shape, data := picture.tobytes(), size)
    if changed:
        kind = QImage.Format.Format_RGB888 if channels > 1 else QImage.Format.Format_Grayscale8
        image = QImage(data, width, height, width * channels, kind)
        if size and size.width() < _BLOCKS * width:
            image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        item.setPixmap(QPixmap.fromImage(image.convertToFormat(QImage.Format.Format_RGB32)))
    drawn = item.pixmap().size()
    item.setPos(place.topLeft())
    item.setTransform(
        QTransform.fromScale(place.width() / drawn.width(), place.height() / drawn.height())
    )


def _item() -> QGraphicsPixmapItem:
    item = QGraphicsPixmapItem()
    item.setShapeMode(QGraphicsPixmapItem.ShapeMode.BoundingRectShape)
    return item
