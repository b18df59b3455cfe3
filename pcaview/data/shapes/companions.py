"""Number columns that accompany the measurements: uncertainties, flags and pedigrees."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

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


def with_companions(table: Table) -> Table:
    """Keeps them out of the fit."""
    features = [name for name in table.positions if table.roles[name] is Role.FEATURE]
    for found, what in (
        (dict(_uncertainties(table, features)), "the uncertainties or flags of other columns"),
        (dict(_pedigree(table, features)), "information about the individuals, not genotypes"),
    ):
        if found:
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
