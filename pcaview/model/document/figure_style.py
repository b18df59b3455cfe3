"""How the plots look, in the window and in every export."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from pcaview.runtime.options import appearance, option

HEX_COLOR = "#[0-9a-fA-F]{6}"
PALETTE_COLORS = 10
MARKERS = ("Circle", "Triangle", "Square", "Diamond", "Inverted triangle", "Plus", "Star")
USUAL_OPACITY = 82  # per cent

GroupColor = int | str  # a place in the palette, or #rrggbb


class Palette(StrEnum):
    STANDARD = "standard"
    OKABE_ITO = "okabe-ito"
    MUTED = "muted"
    GREYS = "greys"


class Grid(StrEnum):
    AUTOMATIC = "auto"
    FULL = "full"
    ZERO = "zero"
    NONE = "none"


class LegendPosition(StrEnum):
    TOP = "top"
    BOTTOM = "bottom"
    RIGHT = "right"
    TOP_LEFT = "top-left"
    TOP_RIGHT = "top-right"
    BOTTOM_LEFT = "bottom-left"
    BOTTOM_RIGHT = "bottom-right"
    NONE = "none"

    @property
    def inside(self) -> bool:
        return "-" in self


def _are_colors(columns: Mapping[str, Mapping[str, GroupColor]]) -> bool:
    return all(
        re.fullmatch(HEX_COLOR, color) if isinstance(color, str) else color < PALETTE_COLORS
        for levels in columns.values()
        for color in levels.values()
    )


def _are_markers(columns: Mapping[str, Mapping[str, int]]) -> bool:
    return all(marker < len(MARKERS) for levels in columns.values() for marker in levels.values())


@dataclass(frozen=True)
class FigureStyle:
    title: str = appearance(
        "", "title", "Title", "The title above the figure.", flags="--title", example="TEXT"
    )
    # An axis's usual title, without its share of the variance → the user's.
    axis_titles: Mapping[str, str] = option({}, "axis_titles")
    palette: Palette = appearance(
        Palette.STANDARD,
        "palette",
        "Palette",
        "The colours of the groups. Each palette was designed for readers with colour blindness.",
        choices={
            Palette.STANDARD: "Standard",
            Palette.OKABE_ITO: "Okabe–Ito",
            Palette.MUTED: "Muted",
            Palette.GREYS: "Greyscale",
        },
    )
    # Column → level → its own colour or marker.
    group_colors: Mapping[str, Mapping[str, GroupColor]] = option(
        {}, "group_colors", valid=_are_colors
    )
    group_markers: Mapping[str, Mapping[str, int]] = option({}, "group_markers", valid=_are_markers)
    marker_size: int = appearance(
        100,
        "marker_size",
        "Marker size",
        "The width of the markers, as a percentage of the usual width.",
        limits=(30, 300),
        flags="--marker-size",
        example="PERCENT",
    )
    opacity: int = appearance(
        USUAL_OPACITY,
        "opacity",
        "Opacity",
        "The opacity of the markers, in per cent. A low value shows where points overlap.",
        limits=(5, 100),
        flags="--opacity",
        example="PERCENT",
    )
    font: str = appearance(
        "",
        "font",
        "Font",
        "The font of all the text in the figure.",
        flags="--font",
        example="NAME",
    )
    font_size: float | None = appearance(
        None,
        "font_size",
        "Font size",
        "The size in points of the axis titles and the legend in an exported figure. The window "
        "shows them no smaller than 9 points.",
        limits=(4, 36),
        flags="--font-size",
        example="PT",
    )
    grid: Grid = appearance(
        Grid.AUTOMATIC,
        "grid",
        "Grid",
        "Automatic draws a full grid in the window, and only the lines at zero in an export.",
        choices={
            Grid.AUTOMATIC: "Automatic",
            Grid.FULL: "Full grid",
            Grid.ZERO: "Lines at zero",
            Grid.NONE: "None",
        },
        flags="--grid",
    )
    legend: LegendPosition = appearance(
        LegendPosition.TOP,
        "legend",
        "Legend",
        "The position of the legend.",
        choices={
            LegendPosition.TOP: "Above the plot",
            LegendPosition.BOTTOM: "Below the plot",
            LegendPosition.RIGHT: "Right of the plot",
            LegendPosition.TOP_LEFT: "Inside, top left",
            LegendPosition.TOP_RIGHT: "Inside, top right",
            LegendPosition.BOTTOM_LEFT: "Inside, bottom left",
            LegendPosition.BOTTOM_RIGHT: "Inside, bottom right",
            LegendPosition.NONE: "None",
        },
        flags="--legend",
    )
