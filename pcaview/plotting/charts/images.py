"""Small images side by side, such as digits, and the colours that stand for their numbers."""

from functools import cache

import numpy as np
import pyqtgraph as pg
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor

from pcaview.core.arrays import Matrix
from pcaview.plotting.annotations.picture import Picture, draw_picture, fitted
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.axes.view_box import add_bare_plot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import DARK, LIGHT, Theme


@cache
def color_table(theme: Theme, signed: bool, strength: float = 1) -> NDArray[np.uint8]:
    """Between the two accents if `signed`, and otherwise from the background to the foreground."""
    hues = DARK if theme.dark else LIGHT  # even in greyscale, which could not show the sign
    colors = (hues.contrast, theme.panel, hues.accent if signed else theme.foreground)
    stops = pg.ColorMap([-1, 0, 1], [QColor(color) for color in colors])
    return stops.map(np.linspace(-1 if signed else 0, 1, 255) * strength)


def add_gallery(canvas: Canvas, area: QRectF) -> Plot:
    """A ViewBox for images, whose coordinates are the drawing's own."""
    area = QRectF(area.toAlignedRect())
    bounds = area.left(), area.right(), area.top(), area.bottom()
    return add_bare_plot(canvas, "images", area, bounds, matrix=True)


def as_picture(values: Matrix, theme: Theme, bright: bool) -> Picture:
    """Values from 0 to 1, as brightness or else as ink in the theme's colours."""
    shares = np.nan_to_num(values).clip(0, 1)
    if bright:
        return np.atleast_3d(np.rint(shares * 255).astype(np.uint8))
    colors = color_table(theme, False)
    return colors[np.rint(shares * (len(colors) - 1)).astype(int), :3]


def draw_image(
    gallery: Plot, area: QRectF, values: Matrix, signed: bool, bright: bool = False
) -> QRectF:
    """Values from -1 or 0 to 1, in square pixels as large as fit. Returns where the image went.

    If `bright`, they run from black to white in either theme, and can have three channels.
    """
    place, canvas = fitted(area, *values.shape[:2]), gallery.canvas
    if bright:
        picture = as_picture((values + 1) / 2 if signed else values, canvas.theme, bright)
        draw_picture(canvas, place, picture, canvas.density if canvas.live else None)
    else:
        gallery.image(values, place, (-signed, 1), color_table(canvas.theme, signed))
    canvas.box(place.adjusted(-0.5, -0.5, 0.5, 0.5), None, canvas.theme.border)
    return place
