"""Measuring, shortening and wrapping plain text."""

import math
from functools import lru_cache

from PySide6.QtCore import Qt

from pcaview.plotting.theme import TextStyle, metrics

LINE = 16  # pixels from one line of text to the next


@lru_cache(4096)
def text_width(text: str, type_: TextStyle = TextStyle.BODY) -> float:
    return metrics(type_).horizontalAdvance(text)


def elided(text: str, width: float, type_: TextStyle = TextStyle.BODY) -> str:
    """On one line, and shortened in the middle if need be: names often differ at the end."""
    text = " ".join(text[:500].split())
    if width == math.inf or text_width(text, type_) <= width + 0.5:
        return text
    return metrics(type_).elidedText(text, Qt.TextElideMode.ElideMiddle, width + 0.5)


def wrapped(text: str, width: float, type_: TextStyle = TextStyle.BODY) -> list[str]:
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", type_) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
