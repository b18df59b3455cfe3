"""Pieces of notes, which stay short however much they cover."""

from collections.abc import Iterable, Sequence

from pcaview.runtime.formatting import LISTED, listed

_LONGEST = 40


class MinorNote(str):
    """A note of something harmless, such as which sheet was opened."""


def important_first(notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(notes, key=lambda note: isinstance(note, MinorNote)))


def clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def quoted(text: str) -> str:
    return f"“{clipped(text)}”"


def named(names: Sequence[str], most: int = LISTED) -> str:
    return listed([quoted(name) for name in names[:most]], most, len(names))


def lines(numbers: Sequence[int]) -> str:
    return f"line{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
