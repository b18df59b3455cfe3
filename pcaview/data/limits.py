"""How much is read, by the machine's memory."""

from functools import cache

from pcaview.runtime.errors import UserError

_SURELY_FITS = 1 << 26  # bytes; below this, start-up is spared the import of psutil
NUMBER_CELL = 8
SHEET_CELL = 32  # a Python object, and calamine's own copy


@cache
def most_bytes() -> int:
    """A quarter of the memory: reading takes twice the table, and the analysis a copy."""
    import psutil

    return psutil.virtual_memory().total // 4


def check_bytes(size: int, what: str) -> None:
    if size > _SURELY_FITS and size > most_bytes():
        raise UserError(
            f"{what} is too large: the limit is {most_bytes() / 2**30:.1f} GB, "
            "a quarter of this machine's memory."
        )


def check_cells(rows: int, columns: int, each: int = NUMBER_CELL) -> None:
    size = rows * columns * each
    if size > _SURELY_FITS and size > most_bytes():
        raise UserError(
            f"The table is too large: it has {rows:,} rows and {columns:,} columns, "
            f"and this machine's memory allows {most_bytes() // each:,} cells."
        )
