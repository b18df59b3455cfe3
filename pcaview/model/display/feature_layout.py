"""How the columns are laid out, as far as their names tell: along a scale, or as an image."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.data.pixels import is_pixel, shape_of, square
from pcaview.data.table import Role, Table
from pcaview.model.column_names import NUMBERED
from pcaview.model.preprocessing.unusable_columns import CONSTANT
from pcaview.model.snapshot import Snapshot

_FEWEST_ORDERED = 5
_SAMPLED_ROWS = 100
_BLANK = 0.3  # the share of the pixels that have the lowest value, in a drawing on a blank page
# Of 255. 16-bit pictures with no brighter pixel, as from a 12-bit camera, are stretched.
_DIM = 32
_FIRST_FEW = 500  # of many names: if these are on no scale, the rest need not be read
_SCALE = re.compile(
    r"\b(nm|µm|um|cm|ppm|k?hz|k?ev|mz|m/z|ms|s|min|h|t|wl|wave\w*|band|channel|freq\w*"
    r"|time|hour|day|week|month|year|yr|age|depth)\b"
)


@dataclass(frozen=True, eq=False)
class OrderedFeatures:
    features: Indices  # those on the scale: all but the odd stray, such as a reference value
    positions: Vector  # one for each of those, rising or falling


@dataclass(frozen=True, eq=False)
class ImageFeatures:
    width: int
    places: Indices  # of each feature in the image, row by row
    background: Vector  # of each pixel: a constant column's value, and NaN for any other
    positions: Indices  # of each pixel among the table's numbers
    channels: int = 1
    levels: tuple[float, float] = (0, 1)  # the lowest and the highest value of a pixel
    bright: bool = False  # whether a high value is a bright pixel. Otherwise it is ink

    @property
    def height(self) -> int:
        return -(-len(self.background) // (self.width * self.channels))

    def image(self, values: Vector, fill: float | None = None) -> Matrix:
        """One value a feature, as (height, width), or (height, width, 3) in colour.

        Constant pixels show their own value, or `fill`.
        """
        return self._shaped(self.flat(values, fill))

    def flat(self, values: Matrix, fill: float | None = None) -> Matrix:
        """From the features to all the pixels, for one row or many."""
        if len(self.places) == len(self.background):
            return values
        pixels = np.empty((*values.shape[:-1], len(self.background)))
        pixels[:] = self.background if fill is None else fill
        pixels[..., self.places] = values
        return pixels

    def of_row(self, table: Table, row: int) -> Matrix:
        """The image of a row of the table as it was read, from 0 to 1."""
        low, high = self.levels
        return self._shaped((table.numbers[row, self.positions] - low) / (high - low))

    def _shaped(self, pixels: Vector) -> Matrix:
        line = (self.width, self.channels) if self.channels > 1 else (self.width,)
        short = -len(pixels) % (self.width * self.channels)
        return np.pad(pixels, (0, short), constant_values=np.nan).reshape(-1, *line)


def layout(snapshot: Snapshot) -> OrderedFeatures | ImageFeatures | None:
    def find() -> tuple[OrderedFeatures | ImageFeatures | None]:
        spectra = snapshot.analysis.recipe.kind == "spectra"
        return (_image(snapshot) or _ordered(snapshot.features, spectra),)

    state = snapshot.scene.loadings
    return snapshot.analysis.memoized(("layout", state.image_width, state.pixel_values), find)[0]


def _image(snapshot: Snapshot) -> ImageFeatures | None:
    table, data, state = snapshot.table, snapshot.analysis.data, snapshot.scene.loadings
    width, named = state.image_width, all(map(is_pixel, snapshot.features))
    if width == 0 or data.levels or not (width or named or data.recipe.kind == "images"):
        return None
    # A pixel that was left out of the fit, for whatever reason, still holds its place.
    columns = [n for n in table.names if n in data.places or table.roles[n] is Role.FEATURE]
    if not width:
        columns = list(filter(is_pixel, columns)) if named else columns
    if not width and not named and not square(len(columns)):
        columns = [n for n in columns if snapshot.role(n) is Role.FEATURE]
    shape = shape_of(columns) if named else square(len(columns))
    if not (width := width or (shape and shape.width)):
        return None
    places = {name: at for at, name in enumerate(columns)}
    background, fitted = np.full(len(columns), np.nan), snapshot.rows[data.fitted]
    for name, reason in data.left_out.items():
        if reason == CONSTANT and name in places:
            background[places[name]] = np.fmax.reduce(table.values(name)[fitted[:100]])
    positions = np.array([table.positions[name] for name in columns])
    sample = table.numbers[:: table.rows // _SAMPLED_ROWS + 1][:, positions]
    channels, from_files = shape.channels if shape else 1, bool(table.reading.picture_size)
    automatic = from_files or np.mean(sample == np.fmin.reduce(sample, None)) < _BLANK
    bright = {"brightness": True, "ink": False}.get(state.pixel_values, bool(automatic))
    levels = _levels(table, sample)
    features = np.array([places[name] for name in snapshot.features])
    return ImageFeatures(
        width, features, background, positions, channels, levels, bright or channels > 1
    )


def _levels(table: Table, sample: Matrix) -> tuple[float, float]:
    values = table.numbers if table.reading.picture_size else sample
    low, high = float(np.fmin.reduce(values, None)), float(np.fmax.reduce(values, None))
    dim = high < _DIM and (sample % 1).any()  # an 8-bit picture has whole values
    usual = table.reading.picture_size and low >= 0 and high <= 255 and not dim
    return (0, 255) if usual or not low < high else (low, high)


def _ordered(names: Sequence[str], spectra: bool = False) -> OrderedFeatures | None:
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
