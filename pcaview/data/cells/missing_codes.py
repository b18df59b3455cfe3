"""Numbers that stand for a missing value, such as -999."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, Vector, blocks
from pcaview.data.cells import cell_notes
from pcaview.data.cells.grid import TextCells, sample_indices
from pcaview.data.table import Table
from pcaview.runtime import progress

_NINES = [10.0**digits - 1 for digits in range(2, 10)]
_CODES = np.array([*_NINES, 999.9, 9999.9, 999.99, 99.99, 999.25, 888, 8888, 998, 9998, 32768])
_CODES = np.concatenate([_CODES, -_CODES, [-99.9]])
# These are common values too, so it takes several cells to show that one is a code.
_SURVEY_CODES = np.array([7, 8, 9, 66, 77, 88, 96, 97, 98, 666, 777, 996, 997, 7777, 9996, 9997.0])
_SURVEY_CODES = np.union1d(_SURVEY_CODES, [*-_SURVEY_CODES, *range(-9, 0)])
_ANY_CODE = np.union1d(_CODES, _SURVEY_CODES)
_REPEATS_OF_A_CODE = 3
_ITEMS_OF_A_SCALE = 3
_LONGEST_SCALE = 10  # steps
_NARROW_GAP = 3  # as between the coldest day and the next
_ROWS_TO_DOUBT_99 = 15
_WIDE_GAP = 0.5  # of the range of a column's other values
_OUTERMOST = 3  # different values, whose range shows how closely a column's extremes lie
_ORDINARY_COLUMNS = 10  # for each in which a number stands apart: then it does so by chance
_LOWEST_POSITIVE_CODE, _HIGHEST_SHORT_CODE = 7, 9
# How much more evidence is needed for each column whose ordinary values reach a code.
_CELLS_FOR_A_RIVAL, _COLUMNS_FOR_A_RIVAL = 2, 3
_COST_OF_A_CELL = 40  # which makes the sample smaller
_FAR_RANGES, _FAR_FACTOR = 4, 3  # how far above the highest value a positive code must be


def with_codes_missing(table: Table, declared: Collection[float], infer: bool = True) -> Table:
    """Makes infinities and codes such as -999 missing, in the table's own matrix.

    `declared` are the codes that the file itself names for some of its columns.
    """
    infinite, codes, doubtful = _set_codes_missing(table.numbers, declared, infer)
    if not (len(infinite) or len(codes) or len(doubtful)):
        return table
    names, original = list(table.positions), dict(table.original_texts)
    for name, cells in cell_notes.by_column(TextCells.joined([infinite, codes]), names).items():
        original[name] = {**original.get(name, {}), **cells}
    notes = cell_notes.code_notes(infinite, codes, doubtful, names)
    return replace(table, original_texts=original, notes=(*table.notes, *notes))


def _set_codes_missing(
    numbers: Matrix, declared: Collection[float], infer: bool
) -> tuple[TextCells, TextCells, TextCells]:
    """The infinities, the codes, and the cells that may be codes but were left as they are."""
    infinite, codes, doubtful = list[TextCells](), list[TextCells](), list[TextCells]()
    low, high = np.empty((2, numbers.shape[1]))
    for block in blocks(numbers.shape[1], len(numbers), "Reading"):
        part = numbers[:, block]
        low[block], high[block] = _extremes(part)
        if np.isinf(low[block]).any() or np.isinf(high[block]).any():
            infinite.append(_set_missing(part, np.isinf(part), np.arange(block.start, block.stop)))
            low[block], high[block] = _extremes(part)
    if not infer:
        return TextCells.joined(infinite), TextCells.of(), TextCells.of()

    def settle(code: float, taken: Indices, doubted: Indices) -> None:
        for found, columns in ((doubtful, doubted), (codes, taken)):
            rows, places = np.nonzero(numbers[:, columns] == code)
            texts = np.full(len(rows), f"{code:.15g}", object)
            found.append(TextCells.at(rows, columns[places], texts))
        numbers[rows, columns[places]] = np.nan

    # These come first, because a 98 that stayed would make a 99 look ordinary.
    known = set(declared)
    for code, taken, doubted in [*_survey_codes(numbers, low, high)]:
        settle(code, taken, doubted)
        if len(taken) and not -_HIGHEST_SHORT_CODE < code <= _HIGHEST_SHORT_CODE:
            known.add(code)
    suspects = np.flatnonzero(np.isin(low, _CODES) | np.isin(high, _CODES) | _round_and_low(low))
    for block in blocks(len(suspects), len(numbers), "Reading"):
        part = numbers[:, suspects[block]]
        codes.append(far := _set_missing(part, _far_codes(part), suspects[block]))
        numbers[far.rows, far.columns] = np.nan
        known.update(map(float, set(far.texts)))
    for code in sorted(known, key=abs, reverse=True):
        settle(code, *_same_code(numbers, code, known))
    left = TextCells.joined(doubtful)
    return (
        TextCells.joined(infinite),
        TextCells.joined(codes),
        left[~np.isnan(numbers[left.rows, left.columns])],
    )


def _extremes(values: Matrix) -> tuple[Vector, Vector]:
    return np.fmin.reduce(values), np.fmax.reduce(values)


def _survey_codes(
    numbers: Matrix, low: Vector, high: Vector
) -> Iterator[tuple[float, Indices, Indices]]:
    """Codes such as 9, 98 and -1, each with the columns where it is one and where it may be."""
    bipolar = (low == -high) & (high < _LOWEST_POSITIVE_CODE)
    for sign, ends in ((1, high), (-1, low)):
        # So many scales end at 7 that it counts only beside a higher code.
        coded = (
            np.isin(ends, _ANY_CODE)
            & (sign * ends > 0)
            & (ends != _LOWEST_POSITIVE_CODE)
            & ~bipolar
        )
        edges = sign * ends
        columns, edge = _with_gaps(numbers, np.flatnonzero(coded), sign, edges)
        values = sign * numbers[:, columns]
        edges[columns] = edge
        apart = values > edge
        rest = np.where(apart, np.nan, values)
        gaps = np.fmin.reduce(np.where(apart, values, np.nan)) - edge
        # A code such as 99 vouches for the others in its column.
        weights = apart.sum(axis=0) + _REPEATS_OF_A_CODE * np.isin(ends[columns], _CODES)
        for code in np.intersect1d(sign * values[apart], _SURVEY_CODES).tolist():
            progress.report("Reading")
            holding = np.flatnonzero((values == abs(code)).any(axis=0) & (abs(code) > edge))
            mine = holding[_is_off(code, rest[:, holding], gaps[holding])]
            if not len(mine):
                continue
            # Where other columns' values reach into the gap or past it, the gap may be chance.
            near = (edges > np.median(edge[mine]).clip(0)) & (edges <= abs(code) + _LONGEST_SCALE)
            near[columns[mine]] = False
            cells, rivals = weights[mine].sum(), np.count_nonzero(edges[near] % 1 == 0)
            sure = cells >= _REPEATS_OF_A_CODE + _CELLS_FOR_A_RIVAL * rivals
            if abs(code) <= _HIGHEST_SHORT_CODE:
                cells = np.count_nonzero(values[:, mine] == abs(code))
                sure &= len(mine) > _COLUMNS_FOR_A_RIVAL * rivals and _is_regular(
                    code, rest[:, mine], int(cells)
                )
            if sure:
                yield code, columns[mine], columns[:0]
            elif cells > _CELLS_FOR_A_RIVAL * rivals and (
                cells >= _REPEATS_OF_A_CODE or code == -9
            ):
                yield code, columns[:0], columns[mine]


def _is_off(code: float, rest: Matrix, gaps: Vector) -> Mask:
    """The columns whose scale or range a code is off. `rest` is multiplied by the code's sign."""
    start, edge = _extremes(rest)
    far = _is_far(code, *((start, edge) if code > 0 else (-edge, -start)))
    if abs(code) > _HIGHEST_SHORT_CODE:
        return far
    on_scale = (edge > start) & (edge - start <= _LONGEST_SCALE) & ~(rest % 1 > 0).any(axis=0)
    levels = np.unique(rest[:, on_scale])
    # Not so the values 1, 3, 9, or -2, -1, 1, 2.
    is_scale = not (np.diff(levels) > 1).any() and (
        abs(code) >= _LOWEST_POSITIVE_CODE or -abs(code) not in levels[:1]
    )
    return np.where(on_scale, is_scale, far & (code < 0) & (gaps > _NARROW_GAP))


def _is_regular(code: float, rest: Matrix, cells: int) -> bool:
    """Whether a code of one digit is used too consistently to be the tail of some counts."""
    start, edge = _extremes(rest)
    repeated = cells >= _REPEATS_OF_A_CODE * len(edge)
    whole_scale = (start == start.min()) & (edge == edge.max())
    one_scale = whole_scale.sum() >= max(_ITEMS_OF_A_SCALE, len(edge) / 2)
    if code > 0:
        return bool(one_scale or (repeated and len(edge) >= _ITEMS_OF_A_SCALE))
    wide = np.median((-code - edge) / (edge - start)) > _WIDE_GAP
    return bool(one_scale or repeated or (wide and (cells >= _REPEATS_OF_A_CODE or code <= -8)))


def _with_gaps(
    numbers: Matrix, columns: Indices, sign: int, ends: Vector
) -> tuple[Indices, Vector]:
    """Those of the columns whose values stop short of their ends, and where they stop."""
    sample = sample_indices(len(numbers), _COST_OF_A_CELL * len(columns))
    edge = _edge(sign * numbers[np.ix_(sample, columns)], sign)
    short = ~(edge >= ends[columns])
    columns, edge = columns[short], edge[short]
    # Only the few rows that go beyond the sample can move an edge.
    further = np.zeros(len(numbers), bool)
    further[sample] = True
    for block in blocks(len(columns), len(numbers), "Reading"):
        values = sign * numbers[:, columns[block]]
        further |= (values > np.nan_to_num(edge[block], nan=-np.inf)).any(axis=1)
    edge = _edge(sign * numbers[np.ix_(np.flatnonzero(further), columns)], sign)
    short = edge < ends[columns]
    return columns[short], edge[short]


def _edge(values: Matrix, sign: int) -> Vector:
    """Each column's highest value that is no code, or that follows on from one that is none.

    The values have been multiplied by `sign`.
    """
    coded = values > 0
    coded[coded] = np.isin(sign * values[coded], _ANY_CODE)
    edge = np.fmax.reduce(np.where(coded, np.nan, values))
    for code in np.unique(values[coded]).tolist():
        edge[(edge < code) & (code < edge + 2) & (values == code).any(axis=0)] = code
    return np.asarray(edge)


def _same_code(numbers: Matrix, code: float, known: Collection[float]) -> tuple[Indices, Indices]:
    """The columns in which a known code stands apart from the rest, and those in which it may."""
    where = numbers == code
    holding = np.flatnonzero(where.any(axis=0))
    codes = np.array([*_CODES, *known])
    apart, doubtful = np.zeros((2, len(holding)), bool)
    for at, column in enumerate(holding.tolist()):
        progress.report("Reading")
        values = numbers[:, column]
        others = values[~np.isnan(values) & ~np.isin(values, codes)]
        verdict = _is_separated(code, int(where[:, column].sum()), others)
        apart[at], doubtful[at] = verdict is True, verdict is None
    informative = (~apart).sum() <= _ORDINARY_COLUMNS * apart.sum()
    doubtful &= len(holding) <= _ORDINARY_COLUMNS * (apart | doubtful).sum()
    return holding[apart & informative], holding[doubtful]


def _is_separated(code: float, count: int, others: Vector) -> bool | None:
    """Whether a code lies beyond the other values as a measurement hardly would. None if unsure."""
    if not len(others) or code < 0 <= others.min():
        return True
    others = np.unique(others * np.sign(code))
    gap = abs(code) - others[-1]
    if gap <= 0:
        return False
    whole_among_fractions = code == round(code) and (others != np.rint(others)).mean() > 0.5
    if gap > _WIDE_GAP * np.ptp(others) or whole_among_fractions:
        return True
    if gap <= np.ptp(others[-_OUTERMOST:]):
        return False
    # Marks, percentages and ages do reach 99, and more than once.
    return True if count > 1 and abs(code) > 99 else None


def _round_and_low(values: Vector) -> Mask:
    return (values <= -99) & (values == np.rint(values))


def _far_codes(values: Matrix) -> Mask:
    least = np.fmin.reduce(values)
    lowest = (values == least) & _round_and_low(least) & (np.fmax.reduce(values) != -least)
    coded = np.isin(values, _CODES) | (lowest & (lowest.sum(axis=0) >= _REPEATS_OF_A_CODE))
    if len(values) < _ROWS_TO_DOUBT_99:
        coded &= np.abs(values) > 99
    return coded & _is_far(values, *_extremes(np.where(coded, np.nan, values)))


def _is_far(values: Matrix | float, low: Vector, high: Vector) -> Mask:
    span = high - low
    below = (values < 0) & ((low >= 0) | ((values < low - span) & (values < 2 * low)))
    # A large positive number is often just that, so it must stand further off.
    above = (values > high + _FAR_RANGES * span) & (values > _FAR_FACTOR * high) & (high > 0)
    return np.asarray((below | above) & (span > 0))


def _set_missing(part: Matrix, where: Mask, places: Indices) -> TextCells:
    """`places` are where the part's columns stand in the table."""
    rows, columns = np.nonzero(where)
    values, codes = np.unique(part[rows, columns], return_inverse=True)
    part[rows, columns] = np.nan
    texts = np.array([f"{value:.15g}" for value in values], object)[codes]
    return TextCells.at(rows, places[columns], texts)
