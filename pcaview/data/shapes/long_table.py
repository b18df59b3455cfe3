"""Pivots a long table, which has one row for each value, into one row for each sample."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import Indices, Mask
from pcaview.data import limits, names
from pcaview.data.alternatives import AS_IN_THE_FILE, Alternatives, how_to_choose, option_name
from pcaview.data.cells.grid import sample_indices
from pcaview.data.cells.groups import with_spellings_merged
from pcaview.data.phrases import named, quoted
from pcaview.data.shapes.keys import determines, first_rows, key_of, level_count
from pcaview.data.structure import roles
from pcaview.data.structure.assemble import DraftTable
from pcaview.data.table import Role, Table
from pcaview.data.vocabulary import pattern, word_set
from pcaview.runtime import progress
from pcaview.runtime.formatting import counted

_LEAST_SAMPLES, _LEAST_VARIABLES = 3, 2
_MOST_COLUMNS = 80
_MOST_UNNAMED_NUMBERS = 4  # columns, unless one is named as the value
_LEAST_FILLED = 0.5  # of the cells of the pivoted table
# Without names to go by, there must be many samples and few missing values.
_UNNAMED_SAMPLES, _UNNAMED_VARIABLES, _UNNAMED_FILLED = 8, 3, 0.9
_MOST_REPEATS = 0.05  # of the values; they are averaged
_SAMPLES_OF_A_SLICE = 8
_MOST_SLICES = 100
_PIVOTED, _ALL_SLICES = "Pivoted", "Pivoted, all rows"


@dataclass(frozen=True, eq=False)
class _LongLayout:
    value: str
    variable: str
    sample: str
    dimensions: list[str]  # further columns that are needed to tell the values apart
    qualifiers: list[str]  # such columns that divide only some variables, and so join their names
    keys: dict[str, Indices]  # of the columns other than the value
    lost: list[str]  # columns that have no place in the pivoted table
    absent_is_zero: bool


def pivoted(draft: DraftTable, alternatives: Alternatives) -> DraftTable | None:
    """None if the table is not long."""
    if not (layout := _layout(table := draft.table)):
        return None
    merged = with_spellings_merged(replace(table, roles=dict.fromkeys(table.texts, Role.GROUP)))
    if merged.notes != table.notes and (merged_layout := _layout(merged)):
        table, layout = merged, merged_layout
    slices = _slices(table, layout)
    chosen = alternatives.choose([*slices, AS_IN_THE_FILE])
    if chosen == AS_IN_THE_FILE:
        return draft
    code, keys = slices[chosen], [layout.keys[name] for name in layout.dimensions]
    rows = np.arange(table.rows) if code is None else np.flatnonzero(key_of(*keys) == code)
    identifying = [layout.sample, *(layout.dimensions if code is None else [])]
    result, details = _pivot(table, layout, rows, identifying)
    note = (
        f"The table is in long format, with all its measurements in {quoted(layout.value)}. It "
        f"was pivoted to one row for each {named(identifying)} and one column for each "
        f"{quoted(layout.variable)}. "
    )
    if code is not None:
        note += f"Only the rows with {chosen} were used. "
    other = "it without pivoting" if len(slices) == 1 else "another part, or the unchanged table"
    result = replace(result, notes=(note + details + how_to_choose(other), *table.notes))
    # Every variable is a feature, and the rows under the header described the old columns.
    declared = dict.fromkeys(result.positions.keys() - layout.keys.keys(), roles.MEASUREMENT)
    for name in result.positions.keys() & identifying:
        declared[name] = roles.infer_code_role(result.values(name))
    declared |= {name: role for name, role in draft.declared.items() if name in layout.keys}
    return replace(draft, table=result, annotations=[], rows_above=[], limits={}, declared=declared)


def _is_named(name: str, vocabulary: str) -> bool:
    return names.consists_of(
        name, word_set("long_tables", vocabulary), word_set("long_tables", "modifiers")
    )


def _is_count(name: str) -> bool:
    return not word_set("long_tables", "counts").isdisjoint(names.words(name)[-1:])


def _layout(table: Table) -> _LongLayout | None:
    enough = table.rows >= _LEAST_SAMPLES * _LEAST_VARIABLES
    if not (enough and table.texts and len(table.names) <= _MOST_COLUMNS):
        return None
    values = [name for name in table.positions if _is_named(name, "values")]
    values += [name for name in table.positions if _is_named(name, "quantities") or _is_count(name)]
    variables = [name for name in table.texts if _is_named(name, "variables")]
    if any(map(_is_count, values)):
        variables += [n for n in table.texts if n.lower() in word_set("orientation", "taxa")]
    both_named = bool(values and variables)
    if not values and len(table.positions) > _MOST_UNNAMED_NUMBERS:
        return None
    measured = [n for n in table.positions if n in values or _is_measured(table, n)]
    if not (both_named or len(measured) == 1):
        return None
    value, keys = [*values, *measured][0], {}
    plain_value = _is_named(value, "values")
    for name in table.names:
        progress.report("Reading")
        key = key_of(table.categories(name).codes)
        if key.any() and (key.max() + 1 < table.rows or name in measured):
            keys[name] = key
    classes = [n for n in keys if n not in measured and not _is_named(n, "remarks")]
    variables = [name for name in variables if name in keys]
    if not (variable := _variable(table, variables or _crossed(classes, keys), keys)):
        return None
    classes = [name for name in classes if not determines(keys[variable], keys[name])]
    if not classes:
        return None
    sample = max(classes, key=lambda name: _merit_as_sample(table, name, keys[name]))
    classes.sort(key=lambda name: -len(table.cell(0, name)))  # a name before its code
    dimensions = _dimensions(keys, [sample, variable], classes)
    if dimensions is None or (dimensions and not (both_named or plain_value)):
        return None
    qualifiers = [name for name in dimensions if _is_nested(keys[name], keys[variable])]
    dimensions = [name for name in dimensions if name not in qualifiers]
    keys[variable] = key_of(*(keys[name] for name in (variable, *qualifiers)))
    row = key_of(*(keys[name] for name in (sample, *dimensions)))
    varying = [
        name
        for name, key in keys.items()
        if not (determines(row, key) or determines(keys[variable], key))
    ]
    # Columns that vary like the value are lost, so they must plainly be less important.
    lost = [name for name in varying if name != value and not _is_named(name, "remarks")]
    harmless = plain_value or (both_named and set(lost).isdisjoint(measured))
    if value not in varying or (lost and not harmless):
        return None
    del keys[value]
    counts = _is_count(value) and bool(np.fmin.reduce(table.values(value)) > 0)
    layout = _LongLayout(
        value, variable, sample, dimensions, qualifiers, keys, lost, counts and bool(variables)
    )
    panel = plain_value or any(map(_is_timed, (sample, variable)))
    return layout if _is_full(layout, bool(variables), panel) else None


def _is_measured(table: Table, name: str) -> bool:
    """Whether a number column varies, and holds no identifiers, times or row numbers."""
    values = table.values(name)[sample_indices(table.rows)]
    if not np.fmin.reduce(values) < np.fmax.reduce(values) or _is_named(name, "remarks"):
        return False
    if (values % 1 > 0).any():
        return True
    tests = (names.is_identifier, names.is_label, names.is_numbering, names.is_class, _is_timed)
    first = name == table.names[0] and bool((np.diff(values) > 0).all())
    return not (first or any(test(name) for test in tests))


def _is_timed(name: str) -> bool:
    return names.is_period(name) or names.is_date(name) or names.is_time(name)


def _crossed(classes: list[str], keys: dict[str, Indices]) -> list[str]:
    """The columns that are crossed with the one that has the most values."""
    if len(classes) < 2:
        return []
    largest = max(classes, key=lambda name: keys[name].max())
    return [name for name in classes if not determines(keys[largest], keys[name])]


def _variable(table: Table, candidates: list[str], keys: dict[str, Indices]) -> str | None:
    """The one with the most values. Of a code and its name, the name."""

    def merit(name: str) -> tuple[int, int]:
        return keys[name].max(), len(table.cell(0, name))

    return max(candidates, key=merit, default=None)


def _merit_as_sample(table: Table, name: str, key: Indices) -> tuple[bool, bool, int, int]:
    complete = table.categories(name).codes.min() >= 0
    return complete, not _is_timed(name), key.max(), len(table.cell(0, name))


def _dimensions(keys: dict[str, Indices], given: list[str], classes: list[str]) -> list[str] | None:
    """The further columns without which values would share a cell. None if they still do."""
    cell, found = key_of(*(keys[name] for name in given)), list[str]()
    while (count := cell.max() + 1) < len(cell):
        best = max(classes, key=lambda name: (level_count(cell, keys[name]), -keys[name].max()))
        if level_count(cell, keys[best]) == count:
            return found if count >= (1 - _MOST_REPEATS) * len(cell) else None
        cell = key_of(cell, keys[best])
        found.append(best)
    for name in found.copy():
        # Such as the year of each country's survey: it tells few values apart, and any one of its
        # parts would lack many.
        repeats = 1 - level_count(*(keys[n] for n in (*given, *found) if n != name)) / len(cell)
        lacking = 1 - np.bincount(keys[name]).max() / len(cell)
        if not repeats or repeats <= _MOST_REPEATS < lacking / 2:
            found.remove(name)
    return found


def _is_nested(dimension: Indices, variable: Indices) -> bool:
    """Whether most variables have only one of its values, and no value has all the variables."""
    pairs = first_rows(key_of(dimension, variable))
    undivided = np.mean(np.bincount(variable[pairs]) == 1)
    return bool(undivided > 0.5 and np.bincount(dimension[pairs]).max() < level_count(variable))


def _is_full(layout: _LongLayout, named_variable: bool, panel: bool) -> bool:
    """A `panel` has a column of times or one named as the value, so it may be less complete."""
    sample, variable = layout.keys[layout.sample], layout.keys[layout.variable]
    rows = level_count(sample, *(layout.keys[name] for name in layout.dimensions))
    columns = level_count(variable)
    filled = level_count(sample, variable) / (level_count(sample) * columns)
    if not named_variable:
        least = _LEAST_FILLED if panel else _UNNAMED_FILLED
        return rows >= _UNNAMED_SAMPLES and columns >= _UNNAMED_VARIABLES and filled >= least
    several = len(sample) >= _LEAST_VARIABLES * rows * (1 - _MOST_REPEATS)
    return rows >= _LEAST_SAMPLES and several and (filled >= _LEAST_FILLED or layout.absent_is_zero)


def _slices(table: Table, layout: _LongLayout) -> dict[str, int | None]:
    """The name and code of each part of the table, with the default first. None is all rows."""
    if not layout.dimensions:
        return {_PIVOTED: None}
    key = key_of(*(layout.keys[name] for name in layout.dimensions))
    sizes = np.bincount(key, ~np.isnan(table.values(layout.value)))
    firsts = first_rows(key)

    def name(code: int) -> str:
        cells = (f"{n} = {table.cell(firsts[code], n) or 'blank'}" for n in layout.dimensions)
        return option_name(", ".join(cells))

    # Of equally complete parts, a total comes first, and then the latest year.
    latest = table.categories(layout.dimensions[0]).codes[firsts]
    order = np.lexsort((-latest * names.is_period(layout.dimensions[0]), -sizes))[:_MOST_SLICES]

    def rank(code: int) -> tuple[bool, float, int]:
        cells = [table.cell(firsts[code], n) for n in layout.dimensions]
        uncertain = any(map(pattern("companions", "affixes").fullmatch, cells))
        totals = sum(names.is_total(it) or _is_everyone(it) for it in cells)
        return uncertain, -sizes[code], -totals

    codes = sorted(order.tolist(), key=rank)
    parts: dict[str, int | None] = {name(code): code for code in codes}
    samples = layout.keys[layout.sample]
    in_best = level_count(samples[key == codes[0]])
    if in_best >= max(_SAMPLES_OF_A_SLICE, level_count(samples) / 2):
        return parts | {_ALL_SLICES: None}
    return {_ALL_SLICES: None, **parts}


def _is_everyone(level: str) -> bool:
    return not word_set("long_tables", "everyone").isdisjoint(names.words(level)[:1])


def _pivot(
    table: Table, layout: _LongLayout, rows: Indices, identifying: list[str]
) -> tuple[Table, str]:
    """The table, and sentences on what was averaged, filled in or left out."""
    down = key_of(*(layout.keys[name][rows] for name in identifying))
    across = key_of(layout.keys[layout.variable][rows])
    firsts, variables = rows[first_rows(down)], rows[first_rows(across)]
    limits.check_cells(len(firsts), len(variables))
    kept = [
        name
        for name, key in layout.keys.items()
        if name in identifying
        or (determines(down, key[rows]) and level_count(key[rows]) > 1 and name != layout.variable)
    ]
    # The column that names the samples comes first, so that it becomes the label.
    kept.sort(key=lambda name: name != layout.sample)
    named_by = (layout.variable, *layout.qualifiers)
    headings = [", ".join(table.cell(row, n) for n in named_by) for row in variables.tolist()]
    features = names.distinct([*kept, *headings])[len(kept) :]
    numeric = [name for name in kept if name in table.positions]

    values = table.values(layout.value)[rows]
    known: Mask = ~np.isnan(values)
    cells, size = across * len(firsts) + down, len(firsts) * len(variables)
    counts = np.bincount(cells[known], minlength=size)
    matrix = np.bincount(cells[known], values[known], size) / counts
    details = f"This leaves out {named(layout.lost)}. " if layout.lost else ""
    if repeated := int(np.count_nonzero(counts > 1)):
        details += f"The mean was used for {counted(repeated, 'cell')} with more than one value. "
    if layout.absent_is_zero and (absent := counts == 0).any():
        matrix[absent] = 0
        details += "Combinations for which the file gives no count were counted as zero. "
    columns = [*(table.values(name)[firsts] for name in numeric), matrix]
    places = dict(zip(rows.tolist(), range(len(rows)), strict=True)) if table.original_texts else {}
    original: dict[str, dict[int, str]] = {}
    for row, text in table.original_texts.get(layout.value, {}).items():
        if (at := places.get(row)) is not None and counts[cells[at]] <= known[at]:
            original.setdefault(features[across[at]], {})[int(down[at])] = text
    result = replace(
        table,
        names=(*kept, *features),
        numbers=np.concatenate(columns).reshape(len(firsts), -1, order="F"),
        positions={name: at for at, name in enumerate([*numeric, *features])},
        texts={name: table.texts[name][firsts] for name in kept if name in table.texts},
        original_texts=original,
    )
    return result, details
