"""Transposes a table whose samples are in columns."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from pcaview.core.arrays import blocks
from pcaview.data import names as naming
from pcaview.data import phrases
from pcaview.data.alternatives import how_to_choose
from pcaview.data.cells import groups, missing_codes, notation
from pcaview.data.cells.detection_limits import StatedLimits
from pcaview.data.cells.grid import sample_indices
from pcaview.data.shapes import sample_names
from pcaview.data.shapes.orientation import SampleColumns
from pcaview.data.structure import roles
from pcaview.data.structure.assemble import DraftTable
from pcaview.data.structure.layout import filled_right
from pcaview.data.structure.roles import InferredRole
from pcaview.data.table import Role, Table, cells_of
from pcaview.data.vocabulary import pattern
from pcaview.runtime.errors import UserError

_SUMMARY = InferredRole(Role.EXTRA, "a summary, not a feature")
_AT_AN_END = 20  # rows or columns
# Among this many features that are never negative, 99 or 999 often stands apart by chance.
_FEATURES_WITHOUT_CODES = 200


def transposed(draft: DraftTable, columns: SampleColumns, dropped: Sequence[str]) -> Table:
    """The columns in `dropped` do not become rows."""
    table = draft.with_roles(draft.table)
    label = columns.label or _label(table)
    limits = _limit_columns(table)
    candidates = [name for name in columns.names if name not in limits and name != label]
    samples = [name for name in candidates if table.roles[name] is Role.FEATURE]
    if columns.reason and 2 * len(samples) < len(candidates):  # samples named ID1, ID2 and so on
        samples = candidates
    if not samples:
        raise UserError("The table has no columns of numbers to transpose.")
    short = sample_names.shortened([columns.names[name] for name in samples])
    described = [("Sample", short), *_annotations(draft, label, samples)]
    described += [("Column in the file", samples)] * (short != samples)
    # The features come first here, so that it is never one of theirs that is renumbered.
    names = naming.distinct([*_row_names(table, label), *(name for name, _ in described)])
    features, text_names = names[: table.rows], names[table.rows :]
    texts = {
        n: np.array(cells, object) for n, (_, cells) in zip(text_names, described, strict=True)
    }
    original: dict[str, dict[int, str]] = {}
    for at, name in enumerate(samples):
        for row, text in table.original_texts.get(name, {}).items():
            original.setdefault(features[row], {})[at] = text
    numbers = np.empty((len(samples), table.rows), order="F")
    places = [table.positions[name] for name in samples]
    for rows in blocks(table.rows, len(samples), "Transposing"):
        numbers[:, rows] = table.numbers[rows, places].T
    matched = tuple(name for name in dropped if name in table.roles)
    result = replace(
        draft.table,
        names=(*text_names, *features),
        numbers=numbers,
        positions=dict(zip(features, range(table.rows), strict=True)),
        texts=texts,
        reading=replace(table.reading, transpose=True, dropped=matched),
        original_texts=original,
    )
    has_codes = table.rows < _FEATURES_WITHOUT_CODES or np.fmin.reduce(numbers, axis=None) < 0
    result = missing_codes.with_codes_missing(result, draft.missing_codes, bool(has_codes))
    apart = {features[row]: role for row, role in _non_features(table, result, features, label)}
    inferred = {name: roles.infer_text_role(cells) for name, cells in texts.items()}
    result = roles.assigned(result, inferred | apart | {text_names[0]: roles.TEXT_LABEL})
    result = groups.with_spellings_merged(result)
    used = {label, *samples, *matched}
    left = [name for name in table.names if name not in used]
    note = _note(columns, left, [*apart], (samples[0], short[0]))
    return replace(result, notes=phrases.important_first([*note, *result.notes, *draft.notes]))


def _note(
    columns: SampleColumns, left: list[str], apart: list[str], example: tuple[str, str]
) -> list[str]:
    sentences = []
    if columns.block:
        sentences.append(
            "The file gives several quantities for each sample, and "
            f"{phrases.quoted(columns.block)} was used. {how_to_choose('another one')}"
        )
    elif left:
        sentences.append(f"Columns that are not samples were left out: {phrases.named(left)}.")
    if apart:
        sentences.append(f"These rows of the file are not features: {phrases.named(apart)}.")
    if example[0] != example[1] and not columns.block:
        sentences.append(
            f"The names of the samples were shortened, as in {phrases.quoted(example[1])}."
        )
    if columns.reason:
        sentences = [
            "The table was transposed. Each column of the file is a sample, because "
            f"{columns.reason}.",
            *sentences,
            "To undo this, untick Transpose or use --no-transpose.",
        ]
    return [" ".join(sentences)] if sentences else []


def _annotations(
    draft: DraftTable, label: str | None, samples: list[str]
) -> Iterator[tuple[str, list[str]]]:
    """The name and the cells of each row of words. Those above the header may be merged cells."""
    before = draft.table.names[: draft.table.names.index(samples[0])][::-1]
    for at, row in enumerate([*draft.annotations, *draft.rows_above]):
        cells = [row[name] for name in samples]
        if at >= len(draft.annotations):
            if not cells[0] or len(set(cells) - {""}) < 2:
                continue
            cells = filled_right(cells)
        headings = (row.get(name or "") for name in (label, *before))
        yield next(filter(None, headings), f"Annotation {at + 1}"), cells


def _non_features(
    table: Table, result: Table, features: list[str], label: str | None
) -> Iterator[tuple[int, InferredRole]]:
    """Rows of numbers at the top that describe the samples, and summaries at either end."""
    top = range(min(_AT_AN_END, table.rows // 2))
    blank = 0  # rows at the top that are blank in a column that describes every feature
    for name in table.texts.keys() - {label}:
        cells = table.texts[name]
        count = next((row for row in top if cells[row]), 0)
        if count > blank and all(cells_of(cells[count:])):
            blank = count
    for row in top:
        named = naming.is_class(features[row]) and naming.words(features[row])[-1].isalpha()
        role = roles.infer_description_role(result.values(features[row]), "about the sample")
        if row >= blank and not (named and role.role is Role.GROUP):
            break
        yield row, role
    summary = pattern("orientation", "summary_rows")
    marked = (
        row for row, name in enumerate(features) if name[0] == "_"
    )  # wherever sorting put them
    for row in (*top, *marked, *(table.rows - 1 - row for row in top)):
        if summary.fullmatch(features[row]):
            yield row, _SUMMARY


def stated_in_columns(table: Table, result: Table) -> tuple[StatedLimits, list[str]]:
    """The detection limits and the descriptions that stand beside the features' names."""
    stated = {}
    for name in _limit_columns(table):
        values = table.values(name).copy()
        for row, text in table.original_texts.get(name, {}).items():
            values[row] = notation.stated_limit(text, table.reading.decimal or ".")
        stated[name] = dict(zip(result.positions, values.tolist(), strict=True))
    return stated, [
        text for column in table.texts.values() for text in column[sample_indices(table.rows)]
    ]


def _limit_columns(table: Table) -> list[str]:
    """A short name such as DL may be a sample's, so it counts only over the lowest values."""

    def is_lowest(name: str) -> bool:
        lower = (table.numbers < table.values(name)[:, None]).any(axis=1)
        return bool(table.original_texts and lower.mean() < 0.5)

    columns = list(table.positions)
    suspects = filter(
        naming.may_be_limit, dict.fromkeys(columns[:_AT_AN_END] + columns[-_AT_AN_END:])
    )
    return [name for name in suspects if naming.is_limit(name) or is_lowest(name)]


def _row_names(table: Table, label: str | None) -> list[str]:
    if label and label in table.texts:
        cells = table.texts[label].tolist()
    else:
        cells = [table.cell(row, label) if label else "" for row in range(table.rows)]
    return [cell or f"Row {row + 1}" for row, cell in enumerate(cells)]


def _label(table: Table) -> str | None:
    labels = [name for name in table.names if table.roles[name] is Role.LABEL]
    return next(iter([*labels, *table.texts]), None)
