"""Pictures as tables of pixels: reading them, and drawing them side by side."""

from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage

from pcaview.assets import asset
from pcaview.core.arrays import Matrix
from pcaview.lessons.typesetting import draw_text, text_height
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.images import add_gallery
from pcaview.plotting.theme import TIGHT


def read_image(name: str) -> Matrix:
    """(height, width, 3), from 0 to 1."""
    image = QImage(str(asset(f"lessons/{name}"))).convertToFormat(QImage.Format.Format_RGBA8888)
    pixels = np.frombuffer(image.constBits(), np.uint8)
    return pixels.reshape(image.height(), image.width(), 4)[..., :3] / 255


def digit_images(rows: Matrix) -> list[Matrix]:
    """The example's values are amounts of ink, from 0 to 16."""
    return list(1 - rows.reshape(-1, 8, 8) / 16)


def draw_images(
    canvas: Canvas, area: QRectF, images: Sequence[Matrix], across: int, titles: Sequence[str] = ()
) -> None:
    """In rows, as large as fit. Values run from 0, black, to 1, white, in grey or in colour.

    There may be a title for each image, or one for each row.
    """
    down, (height, width) = -(-len(images) // across), images[0].shape[:2]
    span = across if len(titles) == down else 1
    cell = (area.width() + TIGHT) / across
    head = max((text_height(title, cell * span) + 2 for title in titles), default=0)
    scale = min((cell - TIGHT) / width, ((area.height() + TIGHT) / down - TIGHT - head) / height)
    pitch_x, pitch_y = width * scale + TIGHT, height * scale + TIGHT + head
    pitch_x = cell if titles and span == 1 else pitch_x
    left, top = (
        area.center().x() - across * pitch_x / 2,
        area.center().y() - (down * pitch_y - TIGHT) / 2,
    )
    gallery = add_gallery(canvas, area)
    for at, image in enumerate(images):
        x, y = left + at % across * pitch_x, top + at // across * pitch_y
        if titles and at % span == 0:
            words = QRectF(x + span * (pitch_x - cell) / 2, y, cell * span, head)
            draw_text(canvas, words, titles[at // span], align=0.5)
        place = QRectF(x + (pitch_x - width * scale) / 2, y + head, width * scale, height * scale)
        pixels = (image.clip(0, 1) * 255 + 0.5).astype(np.uint8)
        item, changed = gallery.items.take(_image_item, pixels.tobytes(), place.getRect())
        if changed:
            item.setImage(pixels, autoLevels=False, levels=None)
            item.setRect(place)
        canvas.box(place, None, canvas.theme.border)


def _image_item() -> pg.ImageItem:
    return pg.ImageItem(axisOrder="row-major")
