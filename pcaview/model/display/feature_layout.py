"""How the columns are laid out, as far as their names tell: along a scale, or as an image."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.data.table import Role
from pcaview.model.column_names import NUMBERED
from pcaview.model.preprocessing.unusable_columns import CONSTANT
from pcaview.model.snapshot import Snapshot

_FEWEST_ORDERED, _FEWEST_PIXELS = 5, 9
_FIRST_FEW = 500  # of many names: if these are on no scale, the rest need not be read
_SCALE = re.compile(
    r"\b(nm|µm|um|cm|ppm|k?hz|k?ev|mz|m/z|ms|s|min|h|t|wl|wave\w*|band|channel|freq\w*"
    r"|time|hour|day|week|month|year|yr|age|depth)\b"
)
_PIXEL = re.compile(r"(?:pixel|pix|px)[ _.]?\d+", re.IGNORECASE)
_ROW_AND_COLUMN = re.compile(r"(?:pixel|pix|px|r)?[ _.]?(\d+)[ _.xc](\d+)", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class OrderedFeatures:
    features: Indices  # those on the scale: all but the odd stray, such as a reference value
    positions: Vector  # one for each of those, rising or falling


@dataclass(frozen=True, eq=False)
class ImageFeatures:
    width: int
    places: Indices  # of each feature in the image, row by row
    background: Vector  # of each pixel: a constant column's value, and NaN for any other

    def image(self, values: Vector, fill: float | None = None) -> Matrix:
        """One value a feature, as (height, width). Constant pixels show their own, or `fill`."""
        pixels = self.background.copy()
        if fill is not None:
            pixels[:] = fill
        pixels[self.places] = values
        pixels = np.pad(pixels, (0, -len(pixels) % self.width), constant_values=np.nan)
        return pixels.reshape(-1, self.width)


def layout(snapshot: Snapshot) -> OrderedFeatures | ImageFeatures | None:
    table, data = snapshot.table, snapshot.analysis.data
    width, spectra = snapshot.scene.loadings.image_width, data.recipe.kind == "spectra"
    if width == 0 or (width is None and not all(map(_is_pixel, snapshot.features))):
        return _ordered(snapshot.features, spectra)
    # A pixel that was left out of the fit, for whatever reason, still holds its place.
    columns = [n for n in table.names if n in data.places or table.roles[n] is Role.FEATURE]
    if width is None:
        columns = list(filter(_is_pixel, columns))
        if not (width := _width(columns)):
            return _ordered(snapshot.features, spectra)
    places = {name: at for at, name in enumerate(columns)}
    background, fitted = np.full(len(columns), np.nan), snapshot.rows[data.fitted]
    for name, reason in data.left_out.items():
        if reason == CONSTANT and name in places:
            background[places[name]] = np.fmax.reduce(table.values(name)[fitted[:100]])
    return ImageFeatures(width, np.array([places[name] for name in snapshot.features]), background)


def _is_pixel(name: str) -> bool:
    return bool(_PIXEL.fullmatch(name) or _ROW_AND_COLUMN.fullmatch(name))


def _width(names: Sequence[str]) -> int:
    if len(names) < _FEWEST_PIXELS:
        return 0
    cells = [(int(at[1]), int(at[2])) for at in map(_ROW_AND_COLUMN.fullmatch, names) if at]
    if len(cells) < len(names):
        side = math.isqrt(len(names))
        return side if side * side == len(names) and not cells else 0
    (top, left), (bottom, right) = cells[0], cells[-1]
    whole = (bottom - top + 1) * (right - left + 1) == len(cells)
    # From 0 or 1, unlike 2020_01; and not bare decimals, which are positions on a scale.
    grid = top == left <= 1 and bottom > top and not re.fullmatch(r"\d+\.\d+", names[0])
    return right - left + 1 if whole and grid and cells == sorted(cells) else 0


def _ordered(names: Sequence[str], spectra: bool) -> OrderedFeatures | None:
    if len(names) > 2 * _FIRST_FEW and not _ordered(names[:_FIRST_FEW], spectra):
        return None
    parts = {at: match for at, name in enumerate(names) if (match := NUMBERED.fullmatch(name))}
    wordings = {f"{part[1]} {part[3]}" for part in parts.values()}
    if len(parts) < max(0.9 * len(names), _FEWEST_ORDERED) or len(wordings) > 1:
        return None
    positions = np.array([float(part[2].replace(",", ".")) for part in parts.values()])
    steps, wording = np.diff(positions), wordings.pop().lower().replace("_", " ").strip()
    # V1, V2, V3 only counts the columns. R puts an X before a name that is a number.
    counting = positions[0] <= 2 and np.median(steps) == 1
    years = 1800 <= positions.min() <= positions.max() <= 2200
    serial = next(iter(parts.values()))[1].lower().strip(" _") in ("s", "h")  # S1 is no second
    named = _SCALE.search(wording) and not serial
    measures = spectra or years or named or (wording in ("", "x") and not counting)
    monotonic = (steps > 0).all() or (steps < 0).all()
    return OrderedFeatures(np.array(list(parts)), positions) if measures and monotonic else None
