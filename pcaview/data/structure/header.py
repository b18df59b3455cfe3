"""Names the columns, and says what the rows below the header are expected to hold."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from pcaview.data import phrases
from pcaview.data.cells import column_types
from pcaview.data.cells.notation import MISSING_TEXT, CellType, cell_type
from pcaview.data.names import is_description, is_label
from pcaview.data.phrases import MinorNote
from pcaview.data.structure import layout
from pcaview.data.structure.layout import Preview, Row, filled_length
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted

_SPLIT_DECIMALS = (
    "The rows have {cells} cells but the header has {names}. The file seems to use commas both as "
    "separators and as decimal marks. Save it with semicolons between the columns, "
    "or set the header row if the first line is not the header."
)
_FITTING_ROWS = 0.25  # the share of rows as long as the header that shows its length to be right
_LONGEST_STEM = 24  # letters of a name that several columns share, before their numbers


@dataclass(frozen=True, eq=False)
class Header:
    names: Sequence[str]  # one a column, as written: they may be blank or repeat
    row: int | None = None  # an index into the preview; None if the names are not from a row
    start: int = 0  # the first row of data
    rows: Sequence[Row] = ()  # the header as it stands, with its units and annotations
    text_columns: frozenset[int] = frozenset()
    codes: frozenset[int] = frozenset()  # digits that a number would spoil: 007
    missing_marks: frozenset[str] = frozenset()
    notes: Sequence[str] = ()
    above: Sequence[Row] = ()  # the rows over the header


@dataclass(frozen=True)
class TextFormat:
    """How the rows of delimited text are written."""

    header: Header
    separator: str
    decimal: str

    @property
    def width(self) -> int:
        return len(self.header.names)

    @property
    def missing_marks(self) -> list[str]:
        return ["", *MISSING_TEXT, *self.header.missing_marks]


def read_header(
    preview: Preview, lines: Sequence[int], chosen: int | None, separator: str | None = None
) -> Header:
    """`lines` has each row's line number, and `chosen` is the line the user gave, or 0."""
    if not preview.types.any():
        raise UserError("The table is empty.")
    block = layout.first_table(preview)
    row = (
        layout.find_header(preview, block)
        if chosen is None
        else _chosen_row(preview, lines, chosen)
    )
    above = preview.rows[: row or 0]
    if chosen and row:  # another table may stand above, with other types of column
        preview = Preview([*([] for _ in above), *preview.rows[row:]])
    start = _first_data_row(preview, block, row)
    data = [at for at in np.flatnonzero(preview.data).tolist() if at >= start]
    body = [preview.rows[at] for at in data] or [
        cells for cells in preview.rows[start:] if any(cells)
    ]
    names, notes = _fitted(preview.rows[row] if row is not None else [], body, separator)
    rows = [] if row is None else [cells for cells in preview.rows[row:start] if any(cells)]
    rows = [_padded(cells, len(names), shift=not names[0]) for cells in rows]
    if row is None and chosen is None:
        _refuse_split_decimals(preview, start, separator)
    if row is not None:
        names = _completed_names(names, above[-1] if above else [], rows[1:])
        names = _spanning_names(names, body)
    if chosen is None:
        notes += _inference_notes(preview, lines, row, start)
    if len(rows) > 1:
        skipped = [lines[at] for at in range((row or 0) + 1, start) if any(preview.rows[at])]
        where = phrases.lines(skipped)
        notes.append(
            MinorNote(f"The text on {where} was read as units or descriptions, not as data.")
        )
    texts, codes, marks = column_types.expected(
        names,
        [
            (column, [preview.cells[row][at] for row in data], preview.types[data, at], numeric)
            for at, (column, numeric) in enumerate(
                zip(preview.sampled_columns, preview.numeric, strict=True)
            )
        ],
    )
    return Header(names, row, start, rows, texts | codes, codes, marks, notes, above)


def _chosen_row(preview: Preview, lines: Sequence[int], chosen: int) -> int | None:
    if not chosen:
        return None
    if chosen not in lines or not any(preview.rows[lines.index(chosen)]):
        raise UserError(f"Line {chosen} cannot be the header row, because there is nothing on it.")
    return lines.index(chosen)


def _first_data_row(preview: Preview, block: layout.RowBlock, header: int | None) -> int:
    if header is None:
        incomplete = (preview.count(CellType.NUMBER) > 0) & (preview.count(CellType.WORD) == 0)
        start = block.rows[0] if block.rows else 0
        while (
            start
            and incomplete[start - 1]
            and len(preview.rows[start - 1]) == len(preview.rows[start])
        ):
            start -= 1
        return start
    start = header + 1
    while preview.data[start + 1 :].any() and _describes(preview, start):
        start += 1
    return start


def _describes(preview: Preview, row: int) -> bool:
    """Whether a row under the header is blank, or gives units, types or questions."""
    cells, types = preview.cells[row], preview.types[row]
    if preview.heading[row] or (types[0] == CellType.WORD and is_description(cells[0])):
        return True
    if CellType.NUMBER in types[preview.numeric]:
        return False
    dashes = all(not cell.strip("-=:") for cell in cells)
    return (
        dashes
        or CellType.WORD in types[preview.numeric]
        or (not cells[0] and CellType.WORD in types)
    )


def _fitted(header: Row, body: Sequence[Row], separator: str | None) -> tuple[list[str], list[str]]:
    """One name for each column of the body, and a note if their numbers differed."""
    names = [" ".join(name.split()) for name in header[: filled_length(header)]]
    lengths = Counter(map(len, body))
    width = layout.usual_length(body)
    if names and names[0] == "#" and len(names) > width:
        del names[0]
    elif names:
        names[0] = names[0].removeprefix("# ")
    if not names or not body or lengths[len(header)] >= _FITTING_ROWS * len(body):
        return _padded(names, max(len(names), len(header) or width)), []
    used = max(filled_length(cells) for cells in body if len(cells) == width)
    if len(header) + 1 == used and len({cells[0] for cells in body}) > len(body) / 2:
        if separator == "," and _has_split_decimals(names, body):
            raise UserError(_SPLIT_DECIMALS.format(cells=used, names=len(names)))
        return _padded(["", *names], width), []  # as R writes row names
    notes = []
    if len(names) > width or len(header) < used:
        notes.append(
            f"The header has {counted(len(names), 'name')} but most rows have "
            f"{counted(used, 'cell')}. Check that the names fit their columns."
        )
    if separator == "," and used > len(header) + 1 and _all_whole(body):
        raise UserError(_SPLIT_DECIMALS.format(cells=used, names=len(names)))
    return _padded(names, width if separator == " " else max(width, len(names))), notes


def _has_split_decimals(names: Sequence[str], body: Sequence[Row]) -> bool:
    """Whether rows have one cell too many because of a decimal comma, and not of row names."""
    columns = list(zip(*body, strict=False))
    digits = [all(cell.lstrip("-").isdigit() for cell in cells) for cells in columns]
    pairs = [at for at in range(1, len(columns)) if digits[at - 1] and digits[at]]
    fractions = (cell for at in pairs for cell in columns[at])
    labelled = is_label(names[0]) and not digits[0] and cell_type(columns[1][0]) is CellType.NUMBER
    padded = any(len(cell) > 1 and cell[0] == "0" for cell in fractions)
    return bool(pairs) and (
        len(names) == 1 or padded or (labelled and pairs[-1] > 1 and _all_whole(body))
    )


def _all_whole(rows: Sequence[Row]) -> bool:
    return not any("." in cell for cells in rows for cell in cells)


def _refuse_split_decimals(preview: Preview, start: int, separator: str | None) -> None:
    if separator == "," and start and _all_whole(preview.rows[start:]):
        names, cells = len(preview.rows[start - 1]), layout.usual_length(preview.rows[start:])
        one_word = names == 1 and preview.rows[start - 1][0].isidentifier() and cells == 2
        if (names > 1 and names + 1 < cells <= 2 * names) or (one_word and start == 1):
            raise UserError(_SPLIT_DECIMALS.format(cells=cells, names=names))


def _padded(cells: Row, width: int, shift: bool = False) -> list[str]:
    cells = [""] * (shift and len(cells) < width) + list(cells)
    return cells[:width] + [""] * (width - len(cells))


def _completed_names(names: list[str], above: Row, below: Sequence[Row]) -> list[str]:
    """Blank and repeated names, completed from a second header row with merged cells."""
    given = [name for name in names if name]
    merged = below and any(
        under and not over for over, under in zip(names[1:], below[0][1:], strict=True)
    )
    if below and (len(set(given)) < len(given) or merged):
        upper, lower = names, below[0]
    elif (len(set(given)) < len(given) or _fills_blanks(above, names)) and sum(
        map(bool, above)
    ) > 1:
        upper, lower = _padded(above, len(names)), names
    else:
        return names
    return [
        f"{span} {under}".strip() if under else over
        for span, over, under in zip(layout.filled_right(upper), upper, lower, strict=True)
    ]


def _fills_blanks(above: Row, names: list[str]) -> bool:
    """Whether the row above names the columns that the header leaves blank, as in a survey."""
    blank = [at for at, name in enumerate(names) if not name]
    return (
        len(above) == len(names) and bool(blank) and all(above[at] for at in blank) and "" in above
    )


def _spanning_names(names: list[str], body: Sequence[Row]) -> list[str]:
    """A name before several unnamed columns with data names them all, as a question does."""
    if "" not in names[1:]:
        return names
    used = {at for cells in body for at, cell in enumerate(cells) if cell}
    names, start = list(names), 0
    for unnamed, run in groupby([not name and at in used for at, name in enumerate(names)]):
        count = len([*run])
        if unnamed and count > 1 and start and (name := names[start - 1]):
            name = textwrap.shorten(name, _LONGEST_STEM, placeholder="…").lstrip("…") or name
            names[start - 1 : start + count] = [f"{name} {at + 1}" for at in range(count + 1)]
        start += count
    return names


def _inference_notes(
    preview: Preview, lines: Sequence[int], row: int | None, start: int
) -> list[str]:
    notes: list[str] = []
    top = start if row is None else row
    if skipped := [lines[at] for at in range(top) if any(preview.rows[at])]:
        notes.append(
            MinorNote(f"The text above the table, on {phrases.lines(skipped)}, was skipped.")
        )
    if row is None:
        notes.append("No header row was found, so the columns are numbered.")
    elif preview.data[row]:
        notes.append(f"Line {lines[row]} was read as the header, although it holds numbers.")
    return notes
