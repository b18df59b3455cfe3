"""Which marker each row has."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Mask, chunk_slices
from pcaview.model.display.point_mapping import STEPS, Grouping, PointMapping
from pcaview.model.document.figure_style import PALETTE_COLORS
from pcaview.plotting.points import raster
from pcaview.plotting.points.markers import (
    CROSS,
    FLAGGED_COLOR,
    MISSING_COLOR,
    NEW_COLOR,
    PALETTE_SIZE,
    PLAIN_COLOR,
    RAMP_COLOR,
    RINGED_CROSS,
    Marker,
    MarkerState,
)

_SIZES = 8
_MARKER_COUNTS = (PALETTE_SIZE, RINGED_CROSS + 1, _SIZES + 1, len(MarkerState), 2)
_MOST_HIGHLIGHTED, _MOST_RINGS = 2000, 100


def size_factor(step: float) -> float:
    """Area grows evenly along the ramp."""
    return math.sqrt(0.3 + 3.2 * step)


@dataclass(frozen=True, eq=False)
class PointStyle:
    """How each point looks. A mask that is None holds for none (`visible`: all)."""

    mapping: PointMapping
    supplementary: Mask | None = None
    imputed: Mask | None = None
    selected: Mask | None = None
    visible: Mask | None = None
    behind: Mask | None = None  # dimmed, because they lie behind the plane of the 3D view
    flagged: Mask | None = None  # given for new rows, which are crosses: those that have a ring

    def __len__(self) -> int:
        return len(self.mapping.precedence)

    @property
    def radius(self) -> float:
        return min(max(4.0 * (300 / len(self)) ** 0.2, 1.9), 5)

    def ready(self) -> "PointStyle":
        """Itself, after the passes over the rows that a raster needs."""
        _ = self.keys, self.markers_over_raster
        return self

    @cached_property
    def own_colors(self) -> tuple[str, ...]:
        """Those that the user has given to groups, and which are not in the palette."""
        color = self.mapping.color
        chosen = color.own_colors.values() if isinstance(color, Grouping) else ()
        return tuple(dict.fromkeys(each for each in chosen if isinstance(each, str)))[:STEPS]

    @cached_property
    def keys(self) -> raster.Pixels:
        keys = np.empty(len(self), np.uint32)
        for rows in chunk_slices(len(self)):
            keys[rows] = raster.keys(
                self._colors(rows), self._states(rows), self.mapping.precedence[rows]
            )
        return keys

    @cached_property
    def highlighted(self) -> Indices:
        """Rows to draw as markers over a raster, in which a few would be lost."""
        found = [np.empty(0, np.intp)]
        for mask in (self.supplementary, self.flagged, self.selected):
            if mask is not None and np.count_nonzero(mask) <= _MOST_HIGHLIGHTED:
                found.append(np.flatnonzero(mask))
        rows = np.concatenate(found)
        return rows if self.visible is None else rows[self.visible[rows]]

    @cached_property
    def in_order(self) -> Indices:
        order = np.argsort(self.keys)
        return order if self.visible is None else order[self.visible[order]]

    @cached_property
    def markers_in_order(self) -> tuple[tuple[Marker, ...], Indices]:
        return self._markers(self.in_order, on_raster=False)

    @cached_property
    def markers_over_raster(self) -> tuple[tuple[Marker, ...], Indices]:
        return self._markers(self.highlighted, on_raster=True)

    def _markers(self, rows: Indices, on_raster: bool) -> tuple[tuple[Marker, ...], Indices]:
        """The distinct markers among `rows`, and which of them each row has."""
        mapping, none = self.mapping, np.zeros(len(rows), int)
        shapes = mapping.shape.markers[mapping.shape.codes[rows]] if mapping.shape else none
        if self.flagged is not None:
            few = np.count_nonzero(self.flagged) <= _MOST_RINGS
            shapes = np.where(self.flagged[rows] & few, RINGED_CROSS, CROSS)
        parts = (
            self._colors(rows),
            shapes,
            mapping.size.codes[rows].clip(0) // (STEPS // _SIZES) + 1 if mapping.size else none,
            self._states(rows),
            none if self.imputed is None else self.imputed[rows],
        )
        distinct, which = np.unique(
            np.ravel_multi_index(parts, _MARKER_COUNTS), return_inverse=True
        )
        sizes = [1, *(size_factor(step / (_SIZES - 1)) for step in range(_SIZES))]
        markers = np.transpose(np.unravel_index(distinct, _MARKER_COUNTS)).tolist()
        own = dict(enumerate(self.own_colors, RAMP_COLOR))
        return tuple(
            Marker(own.get(color, color), shape, sizes[size], state, filled, on_raster)
            for color, shape, size, state, filled in markers
        ), which

    def _colors(self, rows: Indices | slice) -> Indices:
        color = self.mapping.color
        if self.flagged is not None:
            return np.where(self.flagged[rows], FLAGGED_COLOR, NEW_COLOR).astype(np.uint8)
        if color is None:
            return np.full_like(self.mapping.precedence[rows], PLAIN_COLOR, np.uint8)
        return self._color_of_code.take(color.codes[rows])

    @cached_property
    def _color_of_code(self) -> Indices:
        """The palette index for each code. The last is for -1."""
        color = self.mapping.color
        if isinstance(color, Grouping):
            places = np.r_[np.arange(len(color.levels)) % PALETTE_COLORS, MISSING_COLOR]
            for code, own in color.own_colors.items():
                if isinstance(own, int):
                    places[code] = own
                elif own in self.own_colors:
                    places[code] = RAMP_COLOR + self.own_colors.index(own)
            return places.astype(np.uint8)
        return np.r_[RAMP_COLOR:PALETTE_SIZE, MISSING_COLOR].astype(np.uint8)

    def _states(self, rows: Indices | slice) -> Indices:
        usual = MarkerState.NORMAL if self.selected is None else MarkerState.DIMMED
        states = np.full_like(self.mapping.precedence[rows], usual, np.uint8)
        masks = self.behind, self.supplementary, self.selected
        for mask, state in zip(
            masks,
            (MarkerState.DIMMED, MarkerState.SUPPLEMENTARY, MarkerState.SELECTED),
            strict=True,
        ):
            if mask is not None:
                np.putmask(states, mask[rows], state)
        return states
