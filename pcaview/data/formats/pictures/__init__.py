"""Pictures as a table: a row for each picture, or for each patch of a single photograph."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from pcaview.data import limits
from pcaview.data.formats.pictures.decoding import Unreadable, decoded, shape_in_header
from pcaview.data.phrases import MinorNote, important_first, named, quoted
from pcaview.data.picture_files import files_in, may_hold_pictures
from pcaview.data.pixels import Shape, pixel_names
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role, Table, natural_key
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted
from pcaview.runtime.threads import parallel_map

T = TypeVar("T")

MOST_FILES = 20_000
_MOST_VALUES = 64 * 64 * 3  # of one picture
# The time of a fit grows with the cube of the table's shorter side, so one side is kept short.
_MANY, _MOST_VALUES_OF_MANY = 1500, 24 * 24 * 3
_PHOTOGRAPH_PIXELS = 1_200_000
_PATCHES = (16, 8, 4)  # sides, in pixels
_NAMED = 10
_FILE, _FOLDER = "file", "folder"


def read_pictures(source: Source) -> Table:
    assert source.path
    if source.reading.transpose:
        raise UserError("Pictures cannot be transposed.")
    pictures = _Pictures(source.path, source.pictures or (source.path,))
    shapes = dict(pictures.each(shape_in_header, pictures.paths, "Finding the pictures"))
    # A size is given for new rows too, of which there may be only one.
    if len(shapes) == 1 and not source.reading.picture_size:
        table = _photograph(pictures, *shapes.popitem(), source.reading)
    else:
        table = _collection(pictures, shapes, source.reading)
    return replace(table, notes=important_first([*pictures.notes(), *table.notes]))


class _Pictures:
    """The files to be read, and those that had to be skipped."""

    def __init__(self, root: Path, chosen: Sequence[Path]) -> None:
        self.root, self._others, self._skipped = (
            root,
            list[str](),
            defaultdict[str, list[str]](list),
        )
        found = set(islice(self._find(chosen), MOST_FILES + 1))
        if len(found) > MOST_FILES:
            raise UserError(
                f"There are more than {MOST_FILES:,} pictures, which is the limit. "
                "Open some of the subfolders instead."
            )
        if not found:
            raise UserError(
                f"{quoted(_text(root.name))} is a folder with no pictures in it. To open a table, "
                "choose its file."
            )
        self.paths = sorted(
            found, key=lambda it: ([*map(natural_key, (*it.parent.parts, it.stem))], it)
        )

    def each(
        self, work: Callable[[Path], T], paths: Sequence[Path], doing: str
    ) -> Iterator[tuple[Path, T]]:
        """The results for those that can be read. Raises `UserError` if none can."""

        def attempt(path: Path) -> T | Unreadable:
            try:
                return work(path)
            except Unreadable as reason:
                return Unreadable(str(reason))  # without the traceback, which holds the picture

        any_read = False
        for result, path in zip(parallel_map(attempt, paths, doing), paths, strict=True):
            if isinstance(result, Unreadable):
                self._skipped[str(result)].append(self.name(path))
            else:
                any_read = True
                yield path, result
        if not any_read and len(self.paths) == 1:
            name, (reason,) = quoted(_text(paths[0].name)), self._skipped
            raise UserError(f"The picture {name} cannot be read, because {reason}.")
        if not any_read:
            raise UserError(" ".join(["None of the pictures can be read.", *self.notes()]))

    def folder(self, path: Path) -> str:
        return _text(self.root.name) if path.parent == self.root else self.name(path.parent)

    def notes(self) -> Iterator[str]:
        for reason, names in self._skipped.items():
            if len(names) == 1:
                yield f"{quoted(names[0])} was skipped, because {reason}."
            else:
                why = reason.replace("it ", "each ", 1)
                yield f"{len(names):,} files were skipped, because {why}: {named(names, _NAMED)}."
        if self._others:
            yield MinorNote(
                f"Files that are not pictures were ignored: {named(sorted(self._others))}."
            )

    def _find(self, chosen: Sequence[Path]) -> Iterator[Path]:
        for path in files_in(chosen):
            # A folder is listed here if it could not be opened.
            if path == self.root or may_hold_pictures(path):
                yield path
            else:
                self._others.append(self.name(path))

    def name(self, path: Path) -> str:
        """With its subfolders."""
        inside = self.root in path.parents
        return _text(path.relative_to(self.root).as_posix() if inside else path.name)


def _collection(pictures: _Pictures, shapes: Mapping[Path, Shape], asked: Reading) -> Table:
    shape = _common_shape(list(shapes.values()), asked)
    limits.check_cells(len(shapes), math.prod(shape))
    x, paths = np.empty((len(shapes), *shape), np.float32), list[Path]()
    for path, pixels in pictures.each(
        lambda path: decoded(path, shape), list(shapes), "Reading the pictures"
    ):
        x[len(paths)] = pixels
        paths.append(path)
    x = x[: len(paths)]
    if asked.greyscale is None and not any(np.ptp(each, axis=2).any() for each in x):
        x = x[..., :1]
    texts = {_FILE: [_text(path.name) for path in paths]}
    if len(set(texts[_FILE])) < len(paths):
        texts[_FILE] = [*map(pictures.name, paths)]
    if len(set(folders := [*map(pictures.folder, paths)])) > 1:
        texts[_FOLDER] = folders
    shape = Shape(*x.shape[1:])
    notes = _size_notes([shapes[path] for path in paths], shape, asked)
    table = _table(pictures, x.reshape(len(x), -1), shape, texts, notes)
    reading = Reading(picture_size=(shape.width, shape.height), greyscale=shape.channels == 1)
    return replace(table, reading=reading)


def _common_shape(shapes: Sequence[Shape], asked: Reading) -> Shape:
    """The proportions of the median picture, and no more than its size."""
    channels = _channels(shapes, asked)
    if asked.picture_size:
        return Shape(*asked.picture_size[::-1], channels)
    aspect = sorted(each.width / each.height for each in shapes)[len(shapes) // 2]
    area = sorted(each.width * each.height for each in shapes)[len(shapes) // 2]
    most = (_MOST_VALUES_OF_MANY if len(shapes) > _MANY else _MOST_VALUES) / channels
    return _shape_of_area(min(area, most), aspect, channels)


def _channels(shapes: Sequence[Shape], asked: Reading) -> int:
    if asked.greyscale is None:
        return max(each.channels for each in shapes)
    return 1 if asked.greyscale else 3


def _shape_of_area(area: float, aspect: float, channels: int) -> Shape:
    height = min(max(round(math.sqrt(area / aspect)), 1), int(area))
    return Shape(height, max(min(round(height * aspect), int(area / height)), 1), channels)


def _size_notes(shapes: Sequence[Shape], shape: Shape, asked: Reading) -> Iterator[str]:
    size, colour = f"{shape.width} × {shape.height} pixels", _colour_note(shape, asked)
    if all(each[:2] == shape[:2] for each in shapes):
        yield f"Each picture is one row. They all have {size}, so none was resized. {colour}"
        return
    ratios = np.array([each.width / each.height for each in shapes]) * shape.height / shape.width
    cropped = np.count_nonzero(np.abs(np.log(ratios)) > 0.05)
    yield f"Each picture is one row, and was resized to {size}. {colour}" + (
        f" {counted(int(cropped), 'picture')} had other proportions, so only the middle was used."
        if cropped
        else ""
    )


def _colour_note(shape: Shape, asked: Reading) -> str:
    if shape.channels > 1:
        return "Colour was kept, so a pixel has three values."
    return (
        "Colour was not kept."
        if asked.greyscale
        else "There is no colour, so a pixel has one value."
    )


def _photograph(pictures: _Pictures, path: Path, original: Shape, asked: Reading) -> Table:
    area, channels = original.width * original.height, _channels([original], asked)
    shape = original._replace(channels=channels)
    if area > _PHOTOGRAPH_PIXELS:
        shape = _shape_of_area(_PHOTOGRAPH_PIXELS, original.width / original.height, channels)
    ((_, pixels),) = pictures.each(lambda it: decoded(it, shape), [path], "Reading the picture")
    if asked.greyscale is None and not np.ptp(pixels, axis=2).any():
        pixels = pixels[..., :1]
    height, width, channels = shape = Shape(*pixels.shape)
    # The components cost less than the scores only if there are many patches.
    side = next((it for it in _PATCHES if height * width >= 2 * it**4), _PATCHES[-1])
    pixels = np.pad(pixels, ((0, -height % side), (0, -width % side), (0, 0)), "edge")
    down, across, patch = len(pixels) // side, pixels.shape[1] // side, Shape(side, side, channels)
    x = pixels.reshape(down, side, across, -1).swapaxes(1, 2).reshape(down * across, -1)
    places = [f"x {left * side}, y {top * side}" for top in range(down) for left in range(across)]
    reduced = f"reduced to {width:,} × {height:,} pixels and " * (shape[:2] != original[:2])
    note = (
        f"The picture was {reduced}cut into patches of {side} × {side} pixels. "
        f"Each patch is one row. {_colour_note(shape, asked)}"
    )
    table = _table(pictures, x, patch, {"patch": places}, [note])
    reading = Reading(
        picture_size=(side, side), greyscale=channels == 1, photograph=(width, height)
    )
    return replace(table, reading=reading)


def _table(
    pictures: _Pictures,
    x: NDArray[np.float32],
    shape: Shape,
    texts: Mapping[str, list[str]],
    notes: Iterable[str],
) -> Table:
    names, numbers = pixel_names(shape), np.asfortranarray(x, np.float64)
    numbers.round(3, numbers)  # which still tells all 16-bit values apart
    return Table(
        _text(pictures.root.name),
        (*texts, *names),
        numbers,
        {name: at for at, name in enumerate(names)},
        {name: np.array(cells, object) for name, cells in texts.items()},
        {name: Role.GROUP if name == _FOLDER else Role.LABEL for name in texts}
        | dict.fromkeys(names, Role.FEATURE),
        {name: f"the name of the {name}" for name in texts},
        _FOLDER if _FOLDER in texts else None,
        tuple(notes),
    )


def _text(name: str) -> str:
    """A file's name need not be valid Unicode."""
    return name.encode(errors="replace").decode()
