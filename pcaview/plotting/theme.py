"""The colours, the type scale and the spacing scale, for plots and panels alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QPen

from pcaview.model.document.figure_style import USUAL_OPACITY, Grid

Color = str | QColor

FONT_FAMILY = ContextVar("font family", default="")  # of the drawing in hand; "" is the system's

TIGHT, GAP, ROOM = 4, 8, 16
SCREEN_POINTS = 9  # the size of body text on screen
# Nine even stops along van der Walt and Smith's colour map.
_VIRIDIS = (
    *("#440154", "#472c7a", "#3b518b", "#2c718e", "#21908c"),
    *("#27ad80", "#5cc862", "#aadc31", "#fde725"),
)


class TextStyle(Enum):
    """Size in pixels, whether bold, and whether italic."""

    SMALL = (11, False, False)
    ITALIC = (11, False, True)
    BODY = (12, False, False)
    STRONG = (12, True, False)
    TITLE = (14, True, False)
    CAPTION = (15, False, False)
    FIGURE = (16, True, False)


@dataclass(frozen=True)
class Theme:
    dark: bool
    background: str  # behind plots
    panel: str
    grid: str
    border: str
    muted: str  # secondary text
    foreground: str
    accent: str
    contrast: str  # what stands against the accent: lost against kept, negative against positive
    caution: str
    groups: tuple[str, ...]  # Petroff's ten, which stay apart for colour-blind eyes
    printed: bool = False  # for a file: all text and axes have the foreground colour
    greyscale: bool = False
    gridlines: Grid = Grid.FULL
    marker_scale: float = 1
    opacity: float = USUAL_OPACITY / 100  # of markers

    @property
    def frame(self) -> str:
        """The colour of the line around a plot."""
        return self.foreground if self.printed else self.border

    def text_color(self, wanted: Color | None) -> Color:
        return self.foreground if not wanted or (self.printed and wanted == self.muted) else wanted

    def group(self, code: int) -> str:
        return self.groups[code % len(self.groups)] if code >= 0 else self.muted

    def ramp(self, steps: int) -> tuple[str, ...]:
        if self.greyscale:
            shares = (0.1 + 0.9 * at / (steps - 1) for at in range(steps))
            ends = ("#222222", "#ffffff") if self.dark else ("#ffffff", "#000000")
            return tuple(blend(*ends, share).name() for share in shares)
        # The end of viridis that is nearest the background would vanish into it.
        return _viridis(*((0.22, 1.0) if self.dark else (0.0, 0.93)), steps)


LIGHT = Theme(
    dark=False,
    background="#ffffff",
    panel="#f5f6f8",
    grid="#eceef2",
    border="#d3d7de",
    muted="#5c6573",
    foreground="#1b2029",
    accent="#2468d0",
    contrast="#cf5a0b",
    caution="#a35a00",
    groups=(
        *("#3f90da", "#f59e0b", "#bd1f01", "#832db6", "#94a4a2"),
        *("#a96b59", "#e76300", "#b9ac70", "#575c68", "#5cc3c8"),
    ),
)
DARK = Theme(
    dark=True,
    background="#15181e",
    panel="#1d2129",
    grid="#252a34",
    border="#3a414e",
    muted="#a3adbb",
    foreground="#e9ecf1",
    accent="#6aa7ff",
    contrast="#ff9752",
    caution="#f2b552",
    groups=(
        *("#4f9fe8", "#ffb52e", "#ee4b32", "#b06be0", "#a9b8b6"),
        *("#bd7f6c", "#ff8124", "#c9bc80", "#7d8393", "#92dadd"),
    ),
)
# For the colours of groups that are too pale on a white screen.
_DARKER = {"#f59e0b": "#c98000", "#94a4a2": "#7c8e8c", "#b9ac70": "#998b49", "#5cc3c8": "#2b9ba1"}


def for_projector(theme: Theme, two_classes: bool = False) -> Theme:
    """With 7:1 contrast for text and 3:1 for marks, and Okabe and Ito's pair for two classes."""
    groups = theme.groups if theme.dark else tuple(_DARKER.get(each, each) for each in theme.groups)
    groups = ("#0072b2", "#d55e00", *groups[2:]) if two_classes else groups
    if theme.dark:
        return replace(theme, groups=groups, border="#697283", grid="#303644")
    stronger = {"muted": "#474e59", "accent": "#1552ad", "contrast": "#953a00", "border": "#8d94a0"}
    return replace(theme, groups=groups, grid="#dfe2e8", **stronger)  # type: ignore[arg-type]


def faded(color: Color, opacity: float) -> QColor:
    result = QColor(color)
    result.setAlphaF(result.alphaF() * opacity)
    return result


def blend(start: Color, end: Color, share: float) -> QColor:
    a, b = QColor(start), QColor(end)
    channels = ((a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue()))
    return QColor(*(round(low + (high - low) * share) for low, high in channels))


def pen(color: Color | None, width: float = 1, dashed: bool = False) -> QPen:
    if color is None:
        return QPen(Qt.PenStyle.NoPen)
    made = QPen(QColor(color), width)
    made.setCapStyle(Qt.PenCapStyle.FlatCap)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if dashed:
        made.setDashPattern([4 / width, 3 / width])
    return made


def brush(color: Color | None) -> QBrush:
    return QBrush() if color is None else QBrush(QColor(color))


@contextmanager
def typeface(family: str) -> Iterator[None]:
    """Text is measured and drawn in this font meanwhile."""
    token = FONT_FAMILY.set(family)
    try:
        yield
    finally:
        FONT_FAMILY.reset(token)


def font(type_: TextStyle) -> QFont:
    return _font(type_, FONT_FAMILY.get())


def metrics(type_: TextStyle) -> QFontMetricsF:
    return _metrics(type_, FONT_FAMILY.get())


@cache
def _font(type_: TextStyle, family: str) -> QFont:
    result = QFont()
    if family:
        result.setFamilies([family])
    result.setPixelSize(type_.value[0])
    result.setWeight(QFont.Weight.DemiBold if type_.value[1] else QFont.Weight.Normal)
    result.setItalic(type_.value[2])
    # Unhinted widths scale exactly, so a layout holds on a projector and in a PDF.
    result.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return result


@cache
def _metrics(type_: TextStyle, family: str) -> QFontMetricsF:
    return QFontMetricsF(_font(type_, family))


@cache
def _viridis(low: float, high: float, steps: int) -> tuple[str, ...]:
    places = (divmod((low + (high - low) * at / (steps - 1)) * 7.999, 1) for at in range(steps))
    return tuple(blend(_VIRIDIS[int(at)], _VIRIDIS[int(at) + 1], on).name() for at, on in places)
