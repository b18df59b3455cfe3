"""Pieces of notes, which stay short however much they cover."""

from collections.abc import Iterable, Sequence

_SHOWN = 4
_LONGEST = 40


class Aside(str):
    """A note of something harmless, such as which sheet was opened."""


def gravest_first(notes: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(notes, key=lambda note: isinstance(note, Aside)))


def clipped(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def quoted(text: str) -> str:
    return f"“{clipped(text)}”"


def listed(items: Sequence[object], total: int | None = None, shown: int = _SHOWN) -> str:
    """As in "a, b, c, d and 12 more". `total` counts items that were not passed."""
    parts = [str(item) for item in items[:shown]]
    more = (total or len(items)) - len(parts)
    *others, last = [*parts, f"{more:,} more"] if more else parts
    return f"{', '.join(others)} and {last}" if others else last


def named(names: Sequence[str], shown: int = _SHOWN) -> str:
    return listed([quoted(name) for name in names[:shown]], len(names), shown)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def lines(numbers: Sequence[int]) -> str:
    return f"line{'' if len(numbers) == 1 else 's'} {listed(numbers)}"
