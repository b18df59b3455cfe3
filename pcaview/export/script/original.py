"""Whether one plain call reads the user's own file as pcaview did. It is tried, not assumed."""

import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from pcaview.data.table import Table
from pcaview.model.preprocessing.prepare import cells
from pcaview.runtime import progress

_WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_MOST_BLANKS = 5
_QUOTED = re.compile(rb'(?<![^,;\t|\r\n])"(?:[^"]|"")*+"(?![^,;\t|\r\n])')


@dataclass(frozen=True)
class Original:
    path: Path
    separator: str = ","
    decimal: str = "."
    encoding: str = "utf-8"
    skip: int = 0
    sheet: str | None = None
    blanks: tuple[str, ...] = ()  # what stands for a missing number, besides the usual

    @property
    def arguments(self) -> dict[str, Any]:
        """For pandas, where they are not its defaults."""
        pairs: dict[str, tuple[object, object]] = {
            "sheet_name": (self.sheet, None),
            "engine": (None if self.sheet is None else "calamine", None),
            "sep": (self.separator, ","),
            "decimal": (self.decimal, "."),
            "encoding": (self.encoding, "utf-8"),
            "skiprows": (self.skip, 0),
            "na_values": (list(self.blanks), []),
        }
        return {name: value for name, (value, usual) in pairs.items() if value != usual}

    def read(self, **more: Any) -> pd.DataFrame:
        arguments = self.arguments | more
        with warnings.catch_warnings(action="ignore"):
            return (pd.read_csv if self.sheet is None else pd.read_excel)(self.path, **arguments)


def original_of(
    path: Path, table: Table, numbers: Sequence[str], others: Sequence[str], for_r: bool
) -> Original | None:
    """None unless it gives these columns, row for row."""
    progress.report("Checking the file")
    original = _first_try(path, table, for_r)
    if original is None:
        return None
    wanted = cells(table, np.arange(table.rows), numbers)
    try:
        if np.isnan(wanted).any():
            texts = original.read(dtype=str, na_filter=False)[list(numbers)].to_numpy()
            blanks = set(texts[np.isnan(wanted)]) - {"", "NA"}
            original = replace(original, blanks=tuple(sorted(blanks)))
        data = original.read()
        same = (
            len(original.blanks) <= _MOST_BLANKS
            and data.index.equals(pd.RangeIndex(table.rows))
            and all(dtype.kind in "fiu" for dtype in data[list(numbers)].dtypes)
            and np.allclose(data[list(numbers)], wanted, rtol=1e-14, atol=0, equal_nan=True)
            and all(_same_groups(data[name], table, name) for name in others)
            and (not for_r or _suits_r(original, [*numbers, *others]))
        )
    except Exception:  # each of pandas' engines has errors of its own for a file it cannot read
        return None
    return original if same else None


def _first_try(path: Path, table: Table, for_r: bool) -> Original | None:
    reading = table.reading
    if not path.is_file() or not reading.header_row or reading.transpose:
        return None
    original = Original(path.absolute(), skip=reading.header_row - 1)
    if table.sheets:
        readable = path.suffix.lower() in _WORKBOOKS and not for_r
        return replace(original, sheet=reading.sheet or table.sheets[0]) if readable else None
    if reading.separator in (None, " ") or not reading.encoding:
        return None
    return replace(
        original,
        separator=reading.separator or ",",
        decimal=reading.decimal or ".",
        encoding=reading.encoding.removesuffix("-sig"),
    )


def _same_groups(column: "pd.Series[Any]", table: Table, name: str) -> bool:
    ours = pd.factorize(table.categories(name).codes)[0]
    return np.array_equal(pd.factorize(column, use_na_sentinel=False)[0], ours)


def _suits_r(original: Original, names: Sequence[str]) -> bool:
    """R cannot be tried here, so this asks for a file on which it is known to agree with pandas."""
    data = original.path.read_bytes()
    header = original.read(header=None, nrows=1, dtype=str, na_filter=False).iloc[0].tolist()
    return (
        original.encoding in ("utf-8", "cp1252", "cp1250", "cp1251")
        and all(name.isprintable() for name in names)
        and set(names) <= set(header)  # not made up by pandas, for a blank or a repeat
        and not re.search(rb"\0|\r(?!\n)|\n[ \t]+\r?(?:\n|$)", data)
        and b'"' not in _QUOTED.sub(b"", data.removeprefix(b"\xef\xbb\xbf"))
    )
