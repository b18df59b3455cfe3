"""Measuring, shortening and wrapping plain text."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout

from pcaview.plotting.theme import FONT_FAMILY, TextStyle, font, metrics

LINE = 16  # pixels from one line of text to the next


def text_width(text: str, type_: TextStyle = TextStyle.BODY) -> float:
    return _width(text, type_, FONT_FAMILY.get())


@lru_cache(4096)
def _width(text: str, type_: TextStyle, _family: str) -> float:
    return metrics(type_).horizontalAdvance(text)


def elided(text: str, width: float, type_: TextStyle = TextStyle.BODY) -> str:
    """On one line, and shortened in the middle if need be: names often differ at the end."""
    text = " ".join(text[:500].split())
    if width == math.inf or text_width(text, type_) <= width + 0.5:
        return text
    return metrics(type_).elidedText(text, Qt.TextElideMode.ElideMiddle, width + 0.5)


def wrapped(text: str, width: float, type_: TextStyle = TextStyle.BODY) -> list[str]:
    text = " ".join(text.split())
    return list(_lines(text, width, type_, FONT_FAMILY.get())) if text else []


@lru_cache(256)
def _lines(text: str, width: float, type_: TextStyle, _family: str) -> tuple[str, ...]:
    layout, lines = QTextLayout(text, font(type_)), []
    utf16 = text.encode("utf-16-le", "replace")  # Qt counts in these units
    layout.beginLayout()
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        start = 2 * line.textStart()
        lines.append(utf16[start : start + 2 * line.textLength()].decode("utf-16-le").strip())
    layout.endLayout()
    return tuple(lines)
