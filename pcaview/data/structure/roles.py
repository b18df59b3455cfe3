"""Gives each column a role."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.data import names, phrases
from pcaview.data.cells.grid import sample_indices
from pcaview.data.structure.totals import total_columns
from pcaview.data.table import Role, Table, Texts, cells_of

_MOST_GROUPS = 50
_MOST_COLOURS = 12
_LONGEST_LABEL = 80
_LEAST_RATING_LEVELS = 4
_MOST_DISTINCT, _LEAST_DISTINCT = 0.7, 0.9  # the share of different values in a group and a label
_YEARS, _DATES = (1500, 2200), (19000101, 21001231)
_MOST_DAYS = 1000  # a date in days after sowing is a measurement
_TIMESTAMPS = (5e8, 3e9)  # seconds since 1970
_SHORT_RUN, _LONG_RUN, _SHUFFLED_RUN = 4, 8, 20  # rows that show 1, 2, 3… to be row numbers
_LEAST_BESIDE_AN_AXIS, _AXIS_ROWS = 3, 1000
_MOST_SKIPPED = 1.1  # the highest row number, as a multiple of the number of rows
_UNNAMED_DISTINCT, _UNNAMED_FACTOR = 0.8, 100  # an identifier without a name is also far larger
_DATE = re.compile(r"\d{1,4}([-/.])(\d\d?|[^\W\d]{3,9})\1\d{1,4}\b|\d\d?:\d\d|\d{4}-\d\d$")


class InferredRole(NamedTuple):
    role: Role
    reason: str


_ROW_NUMBER = InferredRole(Role.LABEL, "a row number")
_IDENTIFIER = InferredRole(Role.LABEL, "an identifier")
_CLASS_CODE = InferredRole(Role.GROUP, "a class code")
CATEGORY = InferredRole(Role.GROUP, "a nominal variable")
NUMBER_DATE = InferredRole(Role.EXTRA, "a date or time")
_TEXT_DATE = InferredRole(Role.LABEL, "a date or time")
_AXIS = InferredRole(Role.EXTRA, "a sequence with equal steps")
MEASUREMENT = InferredRole(Role.FEATURE, "")
TEXT_LABEL = InferredRole(Role.LABEL, "text")
# Orange's header rows, by what they mark a column as.
_MARKED = {
    "class": _CLASS_CODE,
    "discrete": _CLASS_CODE,
    "meta": InferredRole(Role.EXTRA, "marked as meta"),
    "ignore": InferredRole(Role.IGNORED, "marked to be ignored"),
}


def with_roles(
    table: Table, headed: bool, marks: Mapping[str, str], declared: Mapping[str, InferredRole]
) -> Table:
    """`marks` is what the last header row says of each column. `declared` roles come first."""
    guesses = {name: infer_text_role(texts) for name, texts in table.texts.items()}
    guesses |= dict(_non_features(table, headed))
    codes = [
        name
        for name, guess in guesses.items()
        if guess is _CLASS_CODE and name not in declared and marks.get(name) not in _MARKED
    ]
    if codes:
        note = (
            f"The numbers in {phrases.named(codes)} seem to be codes for groups, so they are not "
            "in the fit. To fit such a column, make it a feature."
        )
        table = replace(table, notes=(*table.notes, phrases.MinorNote(note)))
    guesses |= {n: _MARKED[marks[n]] for n in table.positions if marks.get(n) in _MARKED}
    guesses |= {
        name: guess
        for name, guess in declared.items()
        if name in table.positions or guesses[name].role is guess.role
    }
    guesses = {name: guess for name, guess in guesses.items() if guess is not MEASUREMENT}
    features = [name for name in table.positions if name not in guesses]
    for name, reason in total_columns(table, features):
        guesses[name] = InferredRole(Role.EXTRA, reason)
    return assigned(table, guesses)


def assigned(table: Table, guesses: Mapping[str, InferredRole]) -> Table:
    """The table with these columns out of the fit, its best label first and its group chosen."""
    roles = {n: guesses[n].role if n in guesses else Role.FEATURE for n in table.names}
    labels = [name for name, role in roles.items() if role is Role.LABEL]
    if labels:
        order = (TEXT_LABEL, _IDENTIFIER, _TEXT_DATE, _ROW_NUMBER)
        best = min(
            labels,
            key=lambda n: (_is_sparse(table, n), _repeats(table, n), order.index(guesses[n])),
        )
        roles |= dict.fromkeys(labels[: labels.index(best)], Role.IGNORED)
    reasons = {name: guesses[name].reason for name in table.names if name in guesses}
    groups = [name for name, role in roles.items() if role is Role.GROUP]
    return replace(table, roles=roles, reasons=reasons, group=likeliest_group(table, groups))


def likeliest_group(table: Table, groups: Sequence[str]) -> str | None:
    def unlikeliness(name: str) -> tuple[bool, ...]:
        cells = _sample(table, name)
        return (
            len(set(cells)) > 2 * _MOST_COLOURS,
            2 * len(cells) < len(sample_indices(table.rows)),
            not names.is_target(name),
            len(set(cells)) > _MOST_COLOURS,
            name in table.positions,
        )

    return min(groups, key=unlikeliness, default=None)


def infer_text_role(texts: Texts) -> InferredRole:
    cells = [cell for cell in texts[sample_indices(len(texts))] if cell]
    levels = len(set(cells))
    if levels <= 1 < len(texts):
        levels = len(set(cells_of(texts)) - {""})
        if levels <= 1 and all(cells_of(texts)):
            return InferredRole(Role.IGNORED, "the same text in every row")
        return InferredRole(Role.GROUP, "text")
    if 2 * sum(bool(_DATE.match(cell)) for cell in set(cells)) > levels:
        few = levels <= min(_MOST_COLOURS, len(cells) / 2)
        return InferredRole(Role.GROUP, _TEXT_DATE.reason) if few else _TEXT_DATE
    if _are_few(levels, len(cells)):
        return InferredRole(Role.GROUP, "text")
    if sum(map(len, cells)) > _LONGEST_LABEL * len(cells):
        return InferredRole(Role.IGNORED, "long text")
    return TEXT_LABEL


def _are_few(levels: int, cells: int) -> bool:
    return levels <= min(_MOST_GROUPS, _MOST_DISTINCT * cells)


def _sample(table: Table, name: str) -> list[str | float]:
    column = table.texts[name] if name in table.texts else table.values(name)
    return [
        cell for cell in column[sample_indices(table.rows)].tolist() if cell != "" and cell == cell
    ]


def _is_sparse(table: Table, name: str) -> bool:
    return 2 * len(_sample(table, name)) < len(sample_indices(table.rows))


def _repeats(table: Table, name: str) -> bool:
    return len(set(_sample(table, name))) < _LEAST_DISTINCT * len(sample_indices(table.rows))


def _non_features(table: Table, headed: bool) -> Iterator[tuple[str, InferredRole]]:
    """Tests every column at once on a sample of rows, and only the suspects one by one."""
    columns = list(table.positions)
    sample = table.numbers[sample_indices(table.rows, across=len(columns))]
    low, high = np.fmin.reduce(sample), np.fmax.reduce(sample)
    whole = _whole(sample) & (low <= high)
    counting = np.all(np.diff(table.numbers[:3], axis=0) == 1, axis=0)
    dated = whole & (_are_dates(low, high) | _are_dates(100 * low, 100 * high))
    informative = names.informative(columns)
    found = {}
    for at, name in enumerate(columns):
        if name in informative or (whole[at] and (at == 0 or counting[at] or dated[at])):
            values = table.values(name)
            values = values[~np.isnan(values)]
            if guess := _infer_number_role(name, values, whole[at], name == table.names[0], headed):
                found[name] = guess
    if len(columns) > _LEAST_BESIDE_AN_AXIS and _is_axis(table.numbers[:_AXIS_ROWS, 0]):
        found.setdefault(columns[0], _AXIS)
    if not headed:
        found |= dict(_unnamed_codes(table, [name for name in columns if name not in found]))
    for name, guess in found.items():
        # Of two columns, 1, 2, 3… is the x of a small example unless its name says otherwise.
        needed = (
            len(columns) == 2 and headed and name not in informative and name != names.unnamed(0)
        )
        if not (needed and guess is _ROW_NUMBER):
            yield name, guess


def _are_dates(low: Vector, high: Vector) -> Mask:
    return (low >= _DATES[0]) & (high <= _DATES[1])


def _is_axis(values: Vector) -> bool:
    """Whether the values go up or down in equal steps, which no measurement does."""
    steps = np.diff(values)
    return len(values) >= _SHUFFLED_RUN and bool(steps[0] and np.allclose(steps, steps[0], 1e-3, 0))


def _whole(sample: Matrix) -> Mask:
    return np.all((sample == np.rint(sample)) | np.isnan(sample), axis=0)


def _infer_number_role(
    name: str, values: Vector, whole: bool, first: bool, headed: bool
) -> InferredRole | None:
    if len(values) < 2 or values.min() == values.max():
        return None
    sample = values[sample_indices(len(values))]
    levels = len(set(sample.tolist()))
    nameless = first and headed and name in (names.unnamed(0), "Unnamed: 0")
    if not nameless and _is_date(name, values, sample):
        return NUMBER_DATE
    if not whole:
        return None
    identifies = nameless or names.is_identifier(name) or names.may_be_identifier(name)
    numbering = levels == len(sample) and names.is_numbering(name)
    if _counts_rows(values, first) or numbering:
        return _ROW_NUMBER
    if _are_few(levels, len(sample)) and (
        identifies or names.is_class(name) or _holds_classes(name, values)
    ):
        return _CLASS_CODE
    if identifies:
        return _IDENTIFIER
    return NUMBER_DATE if names.may_be_class(name) and _are_years(sample) else None


def _are_years(values: Vector) -> bool:
    return bool(values.min() >= _YEARS[0] and values.max() <= _YEARS[1])


def _holds_classes(name: str, values: Vector) -> bool:
    """For a name that leaves it open: years, very few codes, or the layout of an experiment."""
    if not names.may_be_class(name):
        return False
    counts = np.unique(values, return_counts=True)[1]
    if np.ptp(counts) == 0 or _are_years(values):
        return True
    in_blocks = int(np.count_nonzero(np.diff(values))) < len(counts)
    return not names.is_period(name) and (in_blocks or len(counts) < _LEAST_RATING_LEVELS)


def infer_code_role(values: Vector) -> InferredRole:
    """For numbers that the file declares to be no measurements."""
    sample = values[sample_indices(len(values))]
    sample = sample[~np.isnan(sample)]
    return CATEGORY if _are_few(len(np.unique(sample)), len(sample)) else _IDENTIFIER


def infer_description_role(values: Vector, what: str) -> InferredRole:
    """For numbers that describe the samples and are not measured with the features."""
    codes = _whole(values[:, None])[0] and infer_code_role(values) is CATEGORY
    varies = np.fmin.reduce(values) < np.fmax.reduce(values)
    return InferredRole(Role.GROUP if codes and varies else Role.EXTRA, f"information {what}")


def _counts_rows(values: Vector, first: bool) -> bool:
    """Outside the first column, a short run of 1, 2, 3 may be chance and a shuffled one ranks."""
    from_start = first and values.min() in (0, 1)
    if (
        len(values) >= (_SHORT_RUN if from_start else _LONG_RUN)
        and (values[1:] == values[:-1] + 1).all()
    ):
        return True
    dense = from_start and _SHUFFLED_RUN <= len(values) <= values.max() + 1 <= _MOST_SKIPPED * len(
        values
    )
    return bool(dense and pd.Index(values).is_unique)


def _is_date(name: str, values: Vector, sample: Vector) -> bool:
    low, high = sample.min(), sample.max()
    if names.is_date(name) and (low > _MOST_DAYS or len(names.words(name)) == 1):
        return True
    if names.is_time(name):
        if any(
            _TIMESTAMPS[0] < low / unit and high / unit < _TIMESTAMPS[1]
            for unit in (1, 1e3, 1e6, 1e9)
        ):
            return True
        steps = np.diff(values)
        if len(steps) >= _LONG_RUN and np.allclose(steps, steps[0], atol=0):
            return True
    if high < _DATES[0] and len(sample) >= _LONG_RUN:  # a month, such as 202403
        sample, low, high = 100 * sample + 1, 100 * low + 1, 100 * high + 1
    if low < _DATES[0] or high > _DATES[1] or len(sample) < _SHORT_RUN:
        return False
    month, day = np.divmod(sample % 10000, 100)
    return bool(np.isin(month, range(1, 13)).all() and np.isin(day, range(1, 32)).all())


def _unnamed_codes(table: Table, columns: Sequence[str]) -> Iterator[tuple[str, InferredRole]]:
    """With no names to go by, a column at either end that is unlike those between."""
    if len(columns) < 3:
        return
    rows = sample_indices(table.rows, across=len(columns))
    sample = np.sort(table.numbers[rows][:, [table.positions[n] for n in columns]], axis=0)
    levels = 1 + (sample[1:] > sample[:-1]).sum(axis=0)
    whole = _whole(sample)
    few = whole & (levels <= min(_MOST_COLOURS, len(rows) / 2))
    middle = np.nan_to_num(np.abs(sample[len(rows) // 2]))
    if (
        whole[0]
        and levels[0] > _UNNAMED_DISTINCT * len(rows)
        and middle[0] / _UNNAMED_FACTOR > max(middle[1:].max(), _UNNAMED_FACTOR)
    ):
        yield columns[0], _IDENTIFIER
    continuous = ~whole | (levels > 2 * _MOST_COLOURS)
    if continuous[1:-1].mean() >= 0.5:
        yield from ((columns[at], _CLASS_CODE) for at in (0, -1) if few[at] and levels[at] > 1)
