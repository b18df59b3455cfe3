"""The choices of a figure's font size, for the two dialogs that offer them."""

from pcaview.model.document.figure_style import FigureStyle
from pcaview.ui.widgets.controls import Items

_POINTS = (5, 6, 6.5, 7, 7.5, 8, 9, 10, 11, 12, 14, 16, 18, 20, 24)


def font_sizes(style: FigureStyle) -> Items:
    sizes = sorted({*map(float, _POINTS), style.font_size or 9.0})
    return [("Automatic", None), *((f"{size:g} pt", size) for size in sizes)]
