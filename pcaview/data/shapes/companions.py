"""Number columns that accompany the measurements: uncertainties, coordinates and the like."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise, product, takewhile

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.data import names
from pcaview.data.cells.grid import sample_indices
from pcaview.data.phrases import named
from pcaview.data.structure import roles
from pcaview.data.structure.roles import InferredRole
from pcaview.data.table import Role, Table
from pcaview.data.vocabulary import pattern

_UNCERTAINTY = InferredRole(Role.EXTRA, "the uncertainty or flag of another column")
_UNIT = re.compile(r"\s*[(\[][^()\[\]]*[)\]]$")
_LEAST_GENOTYPES, _MOST_LEADING = 20, 10  # columns
_COMPARED_COLUMNS = 200
_MOST_FOR_UNCERTAINTIES = 5000  # columns; a wider table would be slowed down
_COORDINATE = InferredRole(Role.EXTRA, "a coordinate")
_FACTOR = InferredRole(Role.GROUP, "a factor of the design")
_AT_AN_END = 60  # columns, among which those that describe the samples are looked for
_LEAST_LEFT = 3  # features
_LEAST_METRES, _LEAST_POINTS = 10_000, 50
_WIDE, _FEW_CLASSES = 50, 10  # features, and levels
_LEAST_RECORDS = 3  # columns
_LEAST_DESIGN_ROWS, _MOST_LEVELS, _LEAST_REPLICATES = 12, 30, 3


def with_companions(table: Table) -> Table:
    """Keeps them out of the fit."""
    features = [name for name in table.positions if table.roles[name] is Role.FEATURE]
    for find, what in (
        (_uncertainties, "the uncertainties or flags of other columns"),
        (_pedigree, "information about the individuals, not genotypes"),
        (_coordinates, "coordinates on a map"),
        (_survey_records, "records of how the survey was filled in"),
        (_unlike_the_rest, "information about the samples, unlike the many other columns"),
        (_design, "factors in the design of an experiment"),
    ):
        if found := dict(find(table, features)):
            features = [name for name in features if name not in found]
            note = (
                f"The values of {named([*found])} seem to be {what}, so they are not in the fit. "
                "To fit such a column, make it a feature."
            )
            table = replace(
                table,
                roles={**table.roles, **{name: each.role for name, each in found.items()}},
                reasons={**table.reasons, **{name: each.reason for name, each in found.items()}},
                notes=(*table.notes, note),
            )
    return table


def _uncertainties(table: Table, features: list[str]) -> Iterator[tuple[str, InferredRole]]:
    """Such as "Ca Err" beside "Ca", or a column "SD" after each of several values."""
    if len(features) > _MOST_FOR_UNCERTAINTIES:
        return
    affix = pattern("companions", "affixes", r"(?:^|[\W_]+){}[\W_]*$|^{}[\W_]+")
    quick = pattern("companions", "affixes")
    stems = {}
    for name in filter(quick.search, features):
        # The mark may be in brackets itself, or stand before a unit in brackets.
        for text in (name, _UNIT.sub("", name)):
            if affix.search(text):
                stems[name] = affix.sub("", text, count=1).casefold()
    if not stems:
        return
    values = {_UNIT.sub("", name).casefold() for name in features if name not in stems}
    values |= {name.casefold() for name in features if name not in stems}
    after = {name for before, name in pairwise(features) if before not in stems}
    bare = {name for name, stem in stems.items() if not stem and name in after}
    for name, stem in stems.items():
        beside = stem in values if stem else len(bare) > 1 and name in bare
        if beside and not np.fmin.reduce(table.values(name)) < 0:
            yield name, _UNCERTAINTY


def _pedigree(table: Table, features: list[str]) -> Iterator[tuple[str, InferredRole]]:
    """Columns with plain names before many numbered markers that count alleles: 0, 1 or 2."""
    numbered = [
        any(map(str.isdigit, name)) for name in features[: _MOST_LEADING + _COMPARED_COLUMNS]
    ]
    start = numbered.index(True) if any(numbered) else 0
    markers = features[start : start + _COMPARED_COLUMNS]
    if (
        not 0 < start <= _MOST_LEADING
        or len(markers) < _LEAST_GENOTYPES
        or not all(numbered[start:])
    ):
        return
    rows = sample_indices(table.rows)
    alleles = table.numbers[rows[:, None], [table.positions[name] for name in markers]]
    if np.unique(alleles[~np.isnan(alleles)]).tolist() == [0, 1, 2]:
        for name in features[:start]:
            yield name, roles.infer_description_role(table.values(name), "about the individual")


def _at_the_ends(columns: Sequence[str]) -> dict[str, str]:
    """The first and the last columns, each with the words of its name."""
    return {n: " ".join(names.words(n)) for n in (*columns[:_AT_AN_END], *columns[-_AT_AN_END:])}


def _coordinates(table: Table, features: list[str]) -> Iterator[tuple[str, InferredRole]]:
    """Pairs in degrees, or on a grid. A plain x and y need more evidence than their names."""
    if table.reading.transpose:
        return
    worded, rows = _at_the_ends(features), sample_indices(table.rows)

    def called(key: str) -> list[str]:
        return [n for n, words in worded.items() if pattern("coordinates", key).fullmatch(words)]

    def pair(first: str, second: str) -> list[str]:
        return a + b if (a := called(first)) and (b := called(second)) else []

    found, plain = pair("latitude", "longitude") + pair("east", "north"), pair("x", "y")
    if plain and (found or _are_positions(np.array([table.values(n)[rows] for n in plain]))):
        found += plain
    found += called("zones") if found else []
    if len(features) - len(found) >= _LEAST_LEFT:
        yield from ((name, _COORDINATE) for name in worded if name in found)


def _are_positions(axes: Matrix) -> bool:
    """Far from the origin, as on a national grid, or the points of a raster."""
    sizes = np.abs(axes.T)
    if (np.fmin.reduce(sizes) > np.fmax(_LEAST_METRES, np.fmax.reduce(sizes) / 5)).all():
        return True
    repeated = all(len(np.unique(axis)) <= len(axis) / 2 for axis in axes)
    return repeated and len(np.unique(axes.T, axis=0)) == len(axes.T) >= _LEAST_POINTS


def _survey_records(table: Table, features: list[str]) -> Iterator[tuple[str, InferredRole]]:
    """Such as "Progress" and "Duration", where several columns show a survey program's export."""
    is_record = pattern("companions", "survey_records").fullmatch
    found = [name for name, words in _at_the_ends(table.names).items() if is_record(words)]
    if len(found) >= _LEAST_RECORDS:
        role = InferredRole(Role.EXTRA, "a record of the survey program")
        yield from ((name, role) for name in found if name in features)


def _unlike_the_rest(table: Table, features: list[str]) -> Iterator[tuple[str, InferredRole]]:
    """A few columns at either end of a wide table, which lack what nearly all the others share."""
    if len(features) < _WIDE:
        return
    first, last = features[:_MOST_LEADING], features[: -_MOST_LEADING - 1 : -1]
    middle = features[_MOST_LEADING : -_MOST_LEADING : len(features) // _WIDE]
    rows = sample_indices(table.rows, across=_COMPARED_COLUMNS)

    @cache
    def is_whole(name: str) -> bool:
        values = table.values(name)[rows]
        return not (np.abs(values - np.rint(values)) > 0).any()

    def is_continuous(name: str) -> bool:
        return not (is_whole(name) and 1 < len(np.unique(table.values(name)[rows])) <= few)

    def is_feature_name(name: str) -> bool:
        return bool(pattern("orientation", "features").search(name))

    few = min(_FEW_CLASSES, len(rows) / _LEAST_REPLICATES)
    whole = np.mean([*map(is_whole, middle)])
    traits = [is_whole] * bool(whole == 1) + [is_continuous] * bool(whole == 0)
    traits += [is_feature_name] * all(map(is_feature_name, middle))
    for trait, end in product(traits, (first, last)):
        for name in end[
            : next((at for at, name in enumerate(end) if trait(name) or is_feature_name(name)), 0)
        ]:
            yield name, roles.infer_description_role(table.values(name), "about the sample")


def _design(table: Table, features: list[str]) -> Iterator[tuple[str, InferredRole]]:
    """Balanced columns of whole numbers that stand before the measurements."""
    if table.rows < _LEAST_DESIGN_ROWS or table.reading.transpose:
        return
    found = [*takewhile(lambda name: _is_balanced(table.values(name)), features[:_MOST_LEADING])]
    if len(features) - len(found) >= max(_LEAST_LEFT, len(found)):
        yield from ((name, _FACTOR) for name in found)


def _is_balanced(values: Vector) -> bool:
    """Whether each of a few whole values is exactly as common, and chance cannot explain that."""
    sample = values[sample_indices(len(values))]
    if (sample != np.rint(sample)).any() or len(np.unique(sample)) > _MOST_LEVELS:
        return False
    counts = np.unique(values, return_counts=True)[1]
    if len(counts) < 2 or np.ptp(counts) or counts[0] < _LEAST_REPLICATES:
        return False
    runs = np.diff(np.flatnonzero(np.diff(values, prepend=np.nan, append=np.nan)))
    return len(counts) > 3 or not np.ptp(runs)
