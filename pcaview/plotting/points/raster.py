"""Millions of points as one image. Each pixel takes the colour of the point with the highest
precedence on it, and deepens with the number of points."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import Indices, Mask, Vector, chunk_slices
from pcaview.model.document.figure_style import USUAL_OPACITY
from pcaview.plotting.points.coordinates import Points
from pcaview.plotting.points.markers import PALETTE_SIZE, MarkerState, palette
from pcaview.plotting.theme import Theme, blend

Pixels = NDArray[np.uint32]

_SHADES = 256
_MOST_COUNTED = 2**16 - 1  # in the pixels of one dot
_ENOUGH = 2_000_000  # points to count for the shading. Of more, every second or third will do
# A point is isolated if its square of this many pixels and the eight around it hold few points.
_SQUARE, _FEW, _MOST_ISOLATED = 8, 3, 3000


def keys(color: Indices, state: Indices, precedence: Vector) -> Pixels:
    """One number a point. The high bits decide what covers what; the lowest byte is its paint."""
    paint = color + state.clip(max=MarkerState.NORMAL.value).astype(np.uint8) * PALETTE_SIZE
    # Rows that are left out of the fit are mixed with the others. Underneath they would be lost.
    level = np.where(state == MarkerState.SUPPLEMENTARY, np.int32(MarkerState.NORMAL), state)
    rank = (precedence * (2**21 - 1)).astype(np.int32) + (level << 21)
    return (rank << 8 | paint).view(np.uint32)


def rasterise(
    pixels: Points,
    keys: Pixels,
    visible: Mask | None,
    dimming: float,
    size: tuple[int, int],
    fine: float,
    theme: Theme,
    own_colors: tuple[str, ...] = (),
) -> Pixels:
    """Premultiplied ARGB, (height, width). The image has `fine` pixels to one of ours.

    `dimming` is how far a dimmed point fades into the background.
    """
    dot = min(round((3 if len(pixels) < 40_000 else 2) * fine), 4)
    dot = max(round(dot * theme.marker_scale), 1)
    # A border catches the points that fall outside, which is quicker than testing for them.
    width, height = size[0] + dot + 1, size[1] + dot + 1
    top, counts = np.zeros((2, width * height), np.uint32)
    pixels = pixels.mapped(np.eye(2), dot / 2 + 0.5)
    step = len(pixels) // _ENOUGH + 1
    for block in chunk_slices(len(pixels)):
        xy = pixels[block]
        xy[0].clip(0, width - 1, out=xy[0])
        xy[1].clip(0, height - 1, out=xy[1])
        x, y = xy.astype(np.int32)
        cells = (y * width + x).astype(np.intp)
        if visible is not None:
            cells *= visible[block]
        np.maximum.at(top, cells, keys[block])
        np.add.at(counts, cells[::step], np.uint32(1))
    if step > 1:
        np.maximum(counts, top > 0, out=counts)

    inside = np.s_[1:-1, 1:-1]
    top = top.reshape(height, width)[inside]
    most = _MOST_COUNTED // max(dot, 4) ** 2
    piles = counts.reshape(height, width)[inside].clip(max=most).astype(np.uint16)
    rows, columns = _isolated(piles, round(_SQUARE * fine))
    lone_paints, lone_piles = top[rows, columns] & 255, piles[rows, columns]
    top = _widen(top, dot, np.maximum)
    piles = _widen(piles, dot, np.add)[: size[1], : size[0]]
    deepest = max(int(piles.max()), 6)
    shades = np.log(np.arange(1, deepest + 1)) / np.log(deepest) * (_SHADES - 2) + 1
    shade_of = np.concatenate([[0], shades]).astype(np.uint32) << 8
    image = np.zeros(piles.shape, np.uint32)
    occupied = np.flatnonzero(piles.ravel() > 0)
    paints = top.ravel()[occupied] & 255 | shade_of.take(piles.ravel()[occupied])
    image.ravel()[occupied] = _paints(theme, dimming, own_colors).take(paints)
    lone_shades = shade_of.take(lone_piles, mode="clip").clip(_SHADES // 4 << 8)
    colors = _paints(theme, dimming, own_colors).take(lone_paints | lone_shades)
    _stamp(image, rows, columns, colors, dot, 2.4 * fine * theme.marker_scale)
    return image


def _isolated(counts: NDArray[np.uint16], side: int) -> tuple[Indices, Indices]:
    """The rows and columns of the pixels that have few points near them."""
    down, across = (-(-length // side) for length in counts.shape)
    occupied = np.zeros((down * side, across * side), np.uint8)
    np.not_equal(counts, 0, out=occupied[: len(counts), : counts.shape[1]], casting="unsafe")
    squares = occupied.reshape(down, side, across, side)
    own = squares.sum(axis=1, dtype=np.uint8) @ np.ones(side, np.uint16)
    near = _widen(np.pad(own, 1), 3, np.add)
    row, column = (each[:_MOST_ISOLATED] for each in np.nonzero((own > 0) & (near <= _FEW)))
    which, y, x = np.nonzero(squares[row, :, column])
    return row[which] * side + y, column[which] * side + x


def _stamp(
    image: Pixels, rows: Indices, columns: Indices, colors: Pixels, dot: int, radius: float
) -> None:
    """A disc with a smooth edge over each of these dots."""
    steps = np.arange(-round(radius) - dot, round(radius) + 1)
    from_centre = steps + (dot - 1) / 2
    cover = (radius + 0.5 - np.hypot(from_centre[:, None], from_centre)).clip(0, 1)
    down, across = np.nonzero(cover)
    y, x = rows[:, None] + steps[down], columns[:, None] + steps[across]
    channels = colors.view(np.uint8).reshape(-1, 1, 4) * cover[down, across, None]
    inside = (y >= 0) & (y < len(image)) & (x >= 0) & (x < image.shape[1])
    values = channels.astype(np.uint8).view(np.uint32)[..., 0]
    # Alpha is the highest byte, so the more opaque of two colours stays.
    np.maximum.at(image, (y[inside], x[inside]), values[inside])


def _widen(image: NDArray[Any], dot: int, combine: np.ufunc) -> NDArray[Any]:
    """Each pixel combined with the square of `dot` that starts at it."""
    for _ in range(2):
        end = len(image) - dot + 1
        wide = combine(image[:end], image[1 : end + 1]) if dot > 1 else image
        for step in range(2, dot):
            combine(wide, image[step : end + step], out=wide)
        image = wide.T
    return image


@lru_cache(16)
def _paints(theme: Theme, dimming: float, own_colors: tuple[str, ...]) -> Pixels:
    """By shade, then paint."""
    supplementary = [blend(theme.muted, theme.background, 0.35)] * PALETTE_SIZE
    dimmed = [blend(color, theme.background, dimming) for color in palette(theme, own_colors)]
    normal = [blend(color, color, 0) for color in palette(theme, own_colors)]
    rgb = np.zeros((256, 3))
    rgb[: 3 * PALETTE_SIZE] = [
        (c.red(), c.green(), c.blue()) for c in supplementary + dimmed + normal
    ]
    depth = np.linspace(0, 1, _SHADES)[:, None, None]
    deepening = 0.5 * depth**2 * np.where(np.arange(256) < 2 * PALETTE_SIZE, 0.25, 1)[:, None]
    rgb = rgb + ((255 if theme.dark else 16) - rgb) * deepening
    alpha = np.minimum(0.62 * (100 * theme.opacity / USUAL_OPACITY) + depth, 1) * np.ones((256, 1))
    channels = np.concatenate([rgb[..., ::-1] * alpha, alpha * 255], axis=2)
    return channels.round().astype(np.uint8).view(np.uint32).ravel()
