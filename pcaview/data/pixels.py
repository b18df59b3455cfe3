"""The names of columns that hold pixels: how they are written, and how they are recognised."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

CHANNELS = ("red", "green", "blue")
_FEWEST_PIXELS = 9
_PIXEL = re.compile(r"(?:pixel|pix|px)[ _.]?\d+", re.IGNORECASE)
_ROW_AND_COLUMN = re.compile(
    r"(?:pixel|pix|px|r)?[ _.]?(\d+)[ _.xc](\d+)(?:[ _.](red|green|blue))?", re.IGNORECASE
)


class Shape(NamedTuple):
    height: int
    width: int
    channels: int = 1


def pixel_names(shape: Shape) -> list[str]:
    """Row by row, with the channels of a pixel together: "r1c1 red", "r1c1 green"."""
    endings = [f" {name}" for name in CHANNELS] if shape.channels > 1 else [""]
    return [
        f"r{row + 1}c{column + 1}{ending}"
        for row in range(shape.height)
        for column in range(shape.width)
        for ending in endings
    ]


def is_pixel(name: str) -> bool:
    return bool(_ROW_AND_COLUMN.fullmatch(name) or _PIXEL.fullmatch(name))


def square(count: int) -> Shape | None:
    side = math.isqrt(count)
    return Shape(side, side) if side * side == count >= _FEWEST_PIXELS else None


def shape_of(names: Sequence[str]) -> Shape | None:
    """Of the image that these pixel columns make, if they make a whole one."""
    matches = [match for match in map(_ROW_AND_COLUMN.fullmatch, names) if match]
    if len(matches) < max(len(names), _FEWEST_PIXELS):
        return None if matches else square(len(names))
    channels = 3 if matches[0][3] else 1
    expected = CHANNELS * (len(names) // 3) if channels > 1 else ("",) * len(names)
    if tuple((match[3] or "").lower() for match in matches) != expected:
        return None
    cells = [(int(match[1]), int(match[2])) for match in matches[::channels]]
    (top, left), (bottom, right) = cells[0], cells[-1]
    shape = Shape(bottom - top + 1, right - left + 1, channels)
    # From 0 or 1, unlike 2020_01; and not bare decimals, which are positions on a scale.
    grid = top == left <= 1 and bottom > top and not re.fullmatch(r"\d+\.\d+", names[0])
    return shape if grid and math.prod(shape) == len(names) and cells == sorted(cells) else None
