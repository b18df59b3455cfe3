"""Millions of points as one image. Each pixel takes the colour of the point with the highest
precedence on it, and deepens with the number of points."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pcaview.canvas.markers import INKS, State, inks
from pcaview.canvas.theme import Theme, blend
from pcaview.core.arrays import Indices, Mask, Matrix, Vector, runs

Pixels = NDArray[np.uint32]

_SHADES = 256
_MOST_COUNTED = 4095


def keys(ink: Indices, state: Indices, precedence: Vector) -> Pixels:
    """One number a point. The high bits decide what covers what; the lowest byte is its paint."""
    paint = ink + state.clip(max=State.NORMAL.value).astype(np.uint8) * INKS
    rank = (precedence * (2**21 - 1)).astype(np.int32) + (state.astype(np.int32) << 21)
    return (rank << 8 | paint).view(np.uint32)


def rasterise(
    points: Matrix,
    matrix: Matrix,
    offset: Vector,
    keys: Pixels,
    visible: Mask | None,
    size: tuple[int, int],
    dot: int,
    theme: Theme,
) -> Pixels:
    """`matrix @ points + offset` is in pixels. Returns premultiplied ARGB, (height, width)."""
    # A border catches the points that fall outside, which is quicker than testing for them.
    width, height = size[0] + dot + 1, size[1] + dot + 1
    top, counts = np.zeros((2, width * height), np.uint32)
    matrix, shift = matrix.astype(np.float32), (offset + dot / 2 + 0.5).astype(np.float32)[:, None]
    for block in runs(points.shape[1]):
        xy = matrix @ points[:, block]
        xy += shift
        xy[0].clip(0, width - 1, out=xy[0])
        xy[1].clip(0, height - 1, out=xy[1])
        x, y = xy.astype(np.int32)
        cells = (y * width + x).astype(np.intp)
        if visible is not None:
            cells *= visible[block]
        np.maximum.at(top, cells, keys[block])
        np.add.at(counts, cells, np.uint32(1))

    inside = np.s_[1:-1, 1:-1]
    top = _widen(top.reshape(height, width)[inside], dot, np.maximum)
    piles = counts.reshape(height, width)[inside].clip(max=_MOST_COUNTED).astype(np.uint16)
    piles = _widen(piles, min(dot, 4), np.add)[: size[1], : size[0]]
    deepest = max(int(piles.max()), 6)
    shades = np.log(np.arange(1, deepest + 1)) / np.log(deepest) * (_SHADES - 2) + 1
    shade_of = np.concatenate([[0], shades]).astype(np.uint32) << 8
    image = np.zeros(piles.shape, np.uint32)
    inked = np.flatnonzero(piles.ravel() > 0)
    paints = top.ravel()[inked] & 255 | shade_of.take(piles.ravel()[inked])
    image.ravel()[inked] = _paints(theme).take(paints)
    return image


def _widen(image: NDArray[Any], dot: int, combine: np.ufunc) -> NDArray[Any]:
    """Each pixel combined with the square of `dot` that starts at it."""
    for _ in range(2):
        end = len(image) - dot + 1
        wide = combine(image[:end], image[1 : end + 1]) if dot > 1 else image
        for step in range(2, dot):
            combine(wide, image[step : end + step], out=wide)
        image = wide.T
    return image


@cache
def _paints(theme: Theme) -> Pixels:
    """By shade, then paint."""
    ghost = [blend(theme.muted, theme.paper, 0.6)] * INKS
    dimmed = [blend(ink, theme.paper, 0.78) for ink in inks(theme)]
    normal = [blend(ink, ink, 0) for ink in inks(theme)]
    rgb = np.zeros((256, 3))
    rgb[: 3 * INKS] = [(c.red(), c.green(), c.blue()) for c in ghost + dimmed + normal]
    depth = np.linspace(0, 1, _SHADES)[:, None, None]
    deepening = 0.5 * depth**2 * np.where(np.arange(256) < 2 * INKS, 0.25, 1)[:, None]
    rgb = rgb + ((255 if theme.dark else 16) - rgb) * deepening
    alpha = np.minimum(0.62 + depth, 1) * np.ones((256, 1))
    channels = np.concatenate([rgb[..., ::-1] * alpha, alpha * 255], axis=2)
    return channels.round().astype(np.uint8).view(np.uint32).ravel()
