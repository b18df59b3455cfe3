"""What the reader of any format hands on."""

from dataclasses import dataclass

from pcaview.data.grid import Grid
from pcaview.data.header import Header
from pcaview.data.phrases import quoted
from pcaview.data.source import Reading


@dataclass(frozen=True, eq=False)
class Found:
    header: Header
    grid: Grid
    reading: Reading  # with the guesses filled in
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()


def decimal_notes(decimal: str, doubt: str | None) -> tuple[str, ...]:
    if not doubt:
        return ()
    meaning = "decimals" if decimal in doubt else "thousands"
    return (
        f"The mark in {quoted(doubt)} could mean decimals or thousands, and was taken for "
        f"{meaning}. If that is wrong, set the decimal mark.",
    )
