"""What the reader of any format returns: the cells, before they are interpreted."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from pcaview.data.cells.grid import CellGrid
from pcaview.data.phrases import quoted
from pcaview.data.source import Reading
from pcaview.data.structure.header import Header
from pcaview.data.structure.roles import InferredRole


@dataclass(frozen=True, eq=False)
class RawTable:
    header: Header
    grid: CellGrid
    reading: Reading  # with the guesses filled in
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    # What the file itself declares.
    roles: Mapping[int, InferredRole] = field(default_factory=dict)  # by position
    missing_codes: frozenset[float] = frozenset()


def decimal_notes(decimal: str, doubt: str | None) -> tuple[str, ...]:
    if not doubt:
        return ()
    meaning = "a decimal mark" if decimal in doubt else "a thousands separator"
    return (
        f"The mark in {quoted(doubt)} could mean decimals or thousands, and was read as {meaning}. "
        "If that is wrong, set the decimal mark.",
    )
