"""Which colour, shape and size each drawn row takes, as codes that do not depend on the theme."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Vector, take_rows
from pcaview.data.table import Table
from pcaview.model.document.figure_style import MARKERS, PALETTE_COLORS, FigureStyle, GroupColor

STEPS = 64  # of a colour ramp


@dataclass(frozen=True, eq=False)
class Grouping:
    """A column of groups. Codes count the table's levels, so filtering changes no colour."""

    column: str
    codes: Indices  # one a drawn row; -1 is missing
    levels: tuple[str, ...]
    counts: Indices  # of drawn rows in each level, then of the missing
    missing: str = "(missing)"
    # By code, where the user has chosen them.
    own_colors: Mapping[int, GroupColor] = field(default_factory=dict)
    own_markers: Mapping[int, int] = field(default_factory=dict)

    def name(self, code: int) -> str:
        return self.levels[code] if code >= 0 else self.missing

    def color(self, code: int) -> GroupColor:
        """For the missing it is PALETTE_COLORS, the place after the palette's last."""
        return self.own_colors.get(code, code % PALETTE_COLORS if code >= 0 else PALETTE_COLORS)

    def marker(self, code: int) -> int:
        return int(self.markers[code])

    @cached_property
    def markers(self) -> Indices:
        """By code. Seven markers and ten colours give seventy groups a pair of their own."""
        markers = np.r_[: len(self.levels), -1] % len(MARKERS)
        markers[list(self.own_markers)] = list(self.own_markers.values())
        return markers

    def styled(self, style: FigureStyle) -> "Grouping":
        colors, markers = (
            each.get(self.column, {}) for each in (style.group_colors, style.group_markers)
        )
        if not (colors or markers):
            return self
        codes = {self.missing: -1} | {name: code for code, name in enumerate(self.levels)}
        return replace(
            self,
            own_colors={codes[name]: it for name, it in colors.items() if name in codes},
            own_markers={codes[name]: int(it) for name, it in markers.items() if name in codes},
        )

    @property
    def present(self) -> Indices:
        """The codes that some row has, with the missing last."""
        codes = np.flatnonzero(self.counts)
        return np.where(codes == len(self.levels), -1, codes)

    def among(self, drawn: Indices) -> "Grouping":
        codes = self.codes[drawn]
        return replace(self, codes=codes, counts=_counts(codes, len(self.levels)))


@dataclass(frozen=True, eq=False)
class ColorRamp:
    """A column of numbers, cut into equal steps."""

    column: str
    codes: Indices  # one a drawn row, below STEPS; -1 is missing
    low: float
    high: float

    def among(self, drawn: Indices) -> "ColorRamp":
        return replace(self, codes=self.codes[drawn])


@dataclass(frozen=True, eq=False)
class PointMapping:
    color: Grouping | ColorRamp | None
    shape: Grouping | None
    size: ColorRamp | None
    # Where points overlap, the higher number shows. It is random, so that row order hides no
    # group, and it favours small groups, which large ones would otherwise cover.
    precedence: Vector

    @property
    def groups(self) -> Grouping | None:
        return self.color if isinstance(self.color, Grouping) else self.shape

    @property
    def groupings(self) -> tuple[Grouping, ...]:
        """Those of the colours and of the shapes, each column once."""
        found = (each for each in (self.color, self.shape) if isinstance(each, Grouping))
        return tuple({each.column: each for each in found}.values())

    def styled(self, style: FigureStyle) -> "PointMapping":
        """With the colours and markers that the user has chosen."""
        shape = self.shape and self.shape.styled(style)
        color = self.color.styled(style) if isinstance(self.color, Grouping) else self.color
        return replace(self, color=shape if self.color is self.shape else color, shape=shape)

    def among(self, drawn: Indices) -> "PointMapping":
        """For some of the rows only."""
        color, size = self.color and self.color.among(drawn), self.size and self.size.among(drawn)
        shape = self.shape and self.shape.among(drawn)
        color = shape if self.color is self.shape else color
        return PointMapping(color, shape, size, self.precedence[drawn])


def grouping(table: Table, column: str, rows: Indices) -> Grouping:
    categories = table.categories(column)
    codes = take_rows(categories.codes, rows)
    return Grouping(column, codes, categories.levels, _counts(codes, len(categories.levels)))


def limits_name(column: str) -> str:
    """Its key in `Scene.color_limits`."""
    return f"column {column}"


def ramp(
    table: Table, column: str, rows: Indices, limits: tuple[float, float] = (0, 1)
) -> ColorRamp:
    """The steps run between the `limits`, which are shares of the column's range."""
    values = take_rows(table.values(column), rows)
    low, high = float(np.fmin.reduce(values)), float(np.fmax.reduce(values))
    start, end = (low + (high - low) * share for share in limits)
    steps = np.rint((values - start) * ((STEPS - 1) / (end - start or 1))).clip(0, STEPS - 1)
    return ColorRamp(column, np.nan_to_num(steps, nan=-1).astype(np.int8), low, high)


def point_mapping(
    table: Table,
    rows: Indices,
    color: str,
    color_is_group: bool,
    shape: str,
    size: str,
    limits: tuple[float, float] = (0, 1),
) -> PointMapping:
    colors: Grouping | ColorRamp | None = None
    if color:
        colors = (
            grouping(table, color, rows) if color_is_group else ramp(table, color, rows, limits)
        )
    if isinstance(colors, Grouping) and shape == color:
        shapes: Grouping | None = colors
    else:
        shapes = grouping(table, shape, rows) if shape else None
    precedence = np.random.default_rng(0).random(len(rows), np.float32)
    if isinstance(colors, Grouping):
        precedence **= np.sqrt(colors.counts / colors.counts.max(), dtype=np.float32)[colors.codes]
    return PointMapping(colors, shapes, ramp(table, size, rows) if size else None, precedence)


def _counts(codes: Indices, levels: int) -> Indices:
    return np.roll(np.bincount(codes + 1, minlength=levels + 1), -1)
