"""Transposes a table whose samples are in columns."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from pcaview.data import names as naming
from pcaview.data import phrases
from pcaview.data.cells import groups, notation
from pcaview.data.cells.grid import sample_indices
from pcaview.data.structure import roles
from pcaview.data.table import Role, Table
from pcaview.runtime.errors import UserError


def transposed(
    table: Table, annotations: Sequence[Mapping[str, str]], dropped: Sequence[str]
) -> Table:
    matched = tuple(name for name in dropped if name in table.roles)
    limits = _limit_columns(table)
    numeric = [n for n in table.names if table.roles[n] is Role.FEATURE and n not in limits]
    samples = [name for name in numeric if name not in matched]
    if not samples:
        raise UserError("The table has no columns of numbers to transpose.")
    label = _label(table)
    features = _row_names(table)
    headings = [
        row.get(label or "") or f"Annotation {at + 1}" for at, row in enumerate(annotations)
    ]
    # The features come first here, so that it is never one of theirs that is renumbered.
    names = naming.distinct([*features, "Sample", *headings])
    features, text_names = names[: table.rows], names[table.rows :]
    columns = [samples, *([row[name] for name in samples] for row in annotations)]
    texts = {name: np.array(cells, object) for name, cells in zip(text_names, columns, strict=True)}

    odd: dict[str, dict[int, str]] = {}
    for at, name in enumerate(samples):
        for row, text in table.original_texts.get(name, {}).items():
            odd.setdefault(features[row], {})[at] = text
    notes = table.notes
    if left := [
        n for n in table.names if n != label and (table.roles[n] is not Role.FEATURE or n in limits)
    ]:
        notes += (f"Left out {phrases.named(left)} before transposing the table.",)
    result = replace(
        table,
        names=(*text_names, *features),
        numbers=np.asfortranarray(table.numbers.T[[table.positions[name] for name in samples]]),
        positions={name: position for position, name in enumerate(features)},
        texts=texts,
        notes=notes,
        reading=replace(table.reading, transpose=True, dropped=matched),
        original_texts=odd,
    )
    guesses = {name: roles.InferredRole(Role.GROUP, "text") for name in text_names}
    result = roles.assigned(result, guesses | {text_names[0]: roles.TEXT_LABEL})
    result = groups.with_spellings_merged(result)
    return replace(result, notes=phrases.important_first(result.notes))


def stated_in_columns(table: Table) -> tuple[dict[str, dict[str, float]], list[str]]:
    """The detection limits and the descriptions that stand beside the features' names."""
    features = naming.distinct(_row_names(table)) if (limits := _limit_columns(table)) else []
    stated = {}
    for name in limits:
        values = table.values(name).copy()
        for row, text in table.original_texts.get(name, {}).items():
            values[row] = notation.stated_limit(text, table.reading.decimal or ".")
        stated[name] = dict(zip(features, values.tolist(), strict=True))
    return stated, [
        text for column in table.texts.values() for text in column[sample_indices(table.rows)]
    ]


def _limit_columns(table: Table) -> list[str]:
    """A short name such as DL may be a sample's, so it counts only over the lowest values."""

    def is_lowest(name: str) -> bool:
        lower = (table.numbers < table.values(name)[:, None]).any(axis=1)
        return bool(table.original_texts and lower.mean() < 0.5)

    suspects = filter(naming.may_be_limit, table.positions)
    return [name for name in suspects if naming.is_limit(name) or is_lowest(name)]


def _row_names(table: Table) -> list[str]:
    label = _label(table)
    return [
        (table.cell(row, label) if label else "") or f"Row {row + 1}" for row in range(table.rows)
    ]


def _label(table: Table) -> str | None:
    labels = [name for name in table.names if table.roles[name] is Role.LABEL]
    return next(iter([*labels, *table.texts]), None)
