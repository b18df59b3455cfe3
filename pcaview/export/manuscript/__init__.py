"""Tables for a manuscript: as rich text for a word processor, as LaTeX, or as plain text."""

from collections.abc import Callable
from pathlib import Path

from pcaview.export.delimited import escape_formula
from pcaview.export.files import kind_of, save_bytes
from pcaview.export.manuscript.latex import as_latex
from pcaview.export.manuscript.rich_text import as_rich_text
from pcaview.model.snapshot import Snapshot
from pcaview.model.text_tables import TextTable
from pcaview.model.text_tables.groups import group_tables
from pcaview.model.text_tables.loadings import LoadingTable, top_features
from pcaview.model.text_tables.prediction import prediction_table

MANUSCRIPT_TABLES: dict[str, Callable[[Snapshot], list[TextTable]]] = {
    "loadings": lambda snapshot: LoadingTable(snapshot).tables(),
    "top": lambda snapshot: [top_features(snapshot)],
    "groups": group_tables,
    "prediction": lambda snapshot: [prediction_table(snapshot)],
}


def as_plain_text(tables: list[TextTable]) -> str:
    """With tabs between the cells, for a program that takes no rich text."""
    parts = ([[it.title], it.header, *it.rows, *[[it.note]] * bool(it.note)] for it in tables)
    return "\n".join("".join(map(_line, lines)) for lines in parts)


def as_names(tables: list[TextTable]) -> str:
    """The first column alone, with one name on each line."""
    return "".join(_line(row[:1]) for table in tables for row in table.rows)


def clipboard_texts(snapshot: Snapshot, name: str, latex: bool) -> tuple[str, str]:
    """The plain text, and the rich text if there is any."""
    tables = MANUSCRIPT_TABLES[name](snapshot)
    if latex:
        return as_latex(tables), ""
    return (
        (as_names(tables), "") if name == "top" else (as_plain_text(tables), as_rich_text(tables))
    )


def save_manuscript_table(snapshot: Snapshot, path: Path, name: str) -> None:
    plain = as_names if name == "top" else as_plain_text
    formats = {".html": as_rich_text, ".tex": as_latex, ".txt": plain}
    render = formats[kind_of(path, "This table", formats)]
    save_bytes(snapshot, path, render(MANUSCRIPT_TABLES[name](snapshot)).encode(errors="replace"))


def _line(cells: list[str]) -> str:
    return "\t".join(escape_formula(" ".join(cell.split())) for cell in cells) + "\n"
