"""From a source to a table."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np

from pcaview.data.alternatives import Alternatives, real_sheet
from pcaview.data.cells.detection_limits import with_low_values
from pcaview.data.examples import EXAMPLES
from pcaview.data.formats import read_file, read_text
from pcaview.data.join import joined
from pcaview.data.phrases import quoted
from pcaview.data.picture_files import holds_pictures, may_hold_pictures
from pcaview.data.raw_table import RawTable
from pcaview.data.shapes import shaped
from pcaview.data.source import EmbeddedTable, Reading, Source
from pcaview.data.structure.assemble import assemble
from pcaview.data.structure.stacked_tables import chosen_table
from pcaview.data.table import Table
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError


def load(source: Source) -> Table:
    """Raises `UserError` for all bad input."""
    _check(source.reading)
    progress.report("Reading", 0)
    if source.embedded and (table := _embedded(source, source.embedded)):
        return table
    try:
        # A guess may overflow or divide by zero on odd numbers; it then simply fails to match.
        with np.errstate(all="ignore"):
            fingerprints = source.fingerprints()
            table = _table_or_pictures(source)
            return replace(_with_information(table, source), fingerprints=fingerprints)
    except MemoryError:
        raise UserError("There is not enough free memory to read the table.") from None


def _embedded(source: Source, embedded: EmbeddedTable) -> Table | None:
    """A project's own table, unless the file must be read again."""
    asked = replace(source, project=None, embedded=None)
    if asked == embedded.source:
        return embedded.table
    if source.joined and replace(asked, joined=None) == embedded.source:
        with np.errstate(all="ignore"):
            fingerprints = {
                **embedded.table.fingerprints,
                **Source(joined=source.joined).fingerprints(),
            }
            return replace(_with_information(embedded.table, source), fingerprints=fingerprints)
    if source.path and not (source.path.is_file() or source.path.is_dir()):
        raise UserError(
            f"That needs the project's original file, which is no longer at “{source.path}”."
        )
    return None


def _table_or_pictures(source: Source) -> Table:
    if not (source.path and holds_pictures(source.path)):
        try:
            return _table(source)
        except UserError:
            # A damaged picture can lack its signature, and should get the error of a picture.
            if not (source.path and may_hold_pictures(source.path) and source.path.is_file()):
                raise
    from pcaview.data.formats.pictures import read_pictures

    return read_pictures(source)


def _table(source: Source) -> Table:
    asked = source.reading
    found, title = _raw_table(source, replace(asked, sheet=real_sheet(asked.sheet)))
    alternatives = Alternatives(
        asked.sheet, found.sheets, found.reading.sheet, reshape=asked.transpose is not False
    )
    found = chosen_table(found, alternatives, lambda reading: _raw_table(source, reading)[0])
    table = shaped(assemble(found, title, alternatives), asked, alternatives)
    return alternatives.recorded_in(table)


def _raw_table(source: Source, reading: Reading) -> tuple[RawTable, str]:
    """The cells, and a title for them."""
    if source.path is not None:
        return read_file(source.path, reading), source.path.name
    if source.example is not None:
        if source.example not in EXAMPLES:
            raise UserError(f"There is no example data called {quoted(source.example)}.")
        example = EXAMPLES[source.example]
        return read_file(example.path, reading), example.title
    if not source.pasted or source.pasted.isspace():
        raise UserError("The clipboard is empty. Copy some cells first.")
    return read_text(source.pasted, reading), "Pasted cells"


def _with_information(table: Table, source: Source) -> Table:
    if not (path := source.joined):
        return table
    itself = source.path and source.path.resolve() == path.resolve()
    return joined(
        table, _tables(path, real_sheet(table.reading.sheet) if itself else None), path.name
    )


def _tables(path: Path, open_sheet: str | None) -> Iterator[Table]:
    """The file's table, or one for each sheet that is not open already."""
    try:
        found = read_file(path, Reading())
        if not found.sheets[1:] and not open_sheet:
            yield _as_written(found, path.name)
            return
    except UserError as error:
        raise UserError(f"The file {quoted(path.name)} cannot be joined. {error}") from None
    for sheet in found.sheets:
        if sheet != open_sheet:
            with suppress(UserError):  # an empty sheet, or a cover
                read = sheet == found.reading.sheet
                cells = found if read else read_file(path, Reading(sheet))
                yield _as_written(cells, path.name)


def _as_written(found: RawTable, title: str) -> Table:
    draft = assemble(found, title, Alternatives())
    return with_low_values(draft.finished(), draft.limits, draft.descriptions)


def _check(reading: Reading) -> None:
    if reading.decimal not in (None, ".", ","):
        raise UserError("The decimal mark must be a point or a comma.")
    if reading.header_row is not None and reading.header_row < 0:
        raise UserError("The header row is counted from 1, and 0 means that there is none.")
