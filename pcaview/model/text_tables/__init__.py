"""Results as tables of rounded text, for a view, the report or a manuscript."""

from collections.abc import Set
from typing import NamedTuple

from pcaview.model.snapshot import Snapshot


class TextTable(NamedTuple):
    """A first column of names, then numbers."""

    title: str
    note: str
    header: list[str]
    rows: list[list[str]]
    bold: Set[tuple[int, int]] = frozenset()  # (row, column)
    summary_start: int | None = None  # the first of the last rows, which a rule sets apart


def preprocessing_note(snapshot: Snapshot) -> str:
    return f"Preprocessing: {'; '.join(snapshot.analysis.preprocessing)}."
