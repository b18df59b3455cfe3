"""Features at several ranks of a hierarchy, such as a genus beside its species.

A parent is the sum of its children, so a fit of all the ranks would count everything many times.
"""

import re
from collections import defaultdict
from dataclasses import replace

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.data.alternatives import AS_IN_THE_FILE, Alternatives, how_to_choose
from pcaview.data.cells.grid import sample_indices
from pcaview.data.table import Table

_SEPARATOR = re.compile(r"[|;]")
_GLANCE = 50  # names: if none of these has a separator, the rest need not be read
_LEAST_CHILDREN = 10
_ENOUGH_AT_THE_TOP = 20  # features; the lower ranks then only break them down, as by organism
_COMPLETE = 0.95  # of the total of the top rank
_ROUNDING = 1.02


def at_one_rank(table: Table, alternatives: Alternatives) -> Table:
    if not _SEPARATOR.search("".join(table.names[-_GLANCE:])):
        return table
    paths = {name: tuple(_SEPARATOR.split(name)) for name in table.positions}
    known = set(paths.values())
    children = [path for path in known if path[:-1] in known]
    if len(children) < max(_LEAST_CHILDREN, len(known) / 3):
        return table
    ranks = defaultdict(list)
    for name, path in paths.items():
        ranks[len(path)].append(name)
    rows = sample_indices(table.rows, across=len(paths))

    def total(rank: int) -> Vector:
        places = [table.positions[name] for name in ranks[rank]]
        return np.nansum(table.numbers[rows[:, None], places], axis=1)

    top = min(ranks)
    shares = {rank: np.median(np.nan_to_num(total(rank) / total(top))) for rank in ranks}
    if max(shares.values()) > _ROUNDING or shares[top] <= 0:
        return table
    best = max(rank for rank in ranks if shares[rank] >= _COMPLETE)
    best = top if len(ranks[top]) >= _ENOUGH_AT_THE_TOP else best
    options = {f"Rank {rank}": rank for rank in sorted(ranks, key=lambda it: (it != best, it))}
    chosen = alternatives.choose([*options, AS_IN_THE_FILE])
    note = (
        f"The features are at {len(ranks)} ranks of a hierarchy, and each rank contains the next."
    )
    if chosen != AS_IN_THE_FILE:
        # A column outside the hierarchy, such as an age, describes the samples or is a remainder.
        parents = {path[:-1] for path in children}
        others = {
            name
            for name, path in paths.items()
            if len(path) != options[chosen] and (len(path) > 1 or path in parents)
        }
        table = _without(table, others)
        note += f" Only rank {options[chosen]} was used. {how_to_choose('another rank, or all')}"
    return replace(table, notes=(*table.notes, note))


def _without(table: Table, columns: set[str]) -> Table:
    kept = [name for name in table.positions if name not in columns]
    return replace(
        table,
        names=tuple(name for name in table.names if name not in columns),
        numbers=np.asfortranarray(table.numbers[:, [table.positions[name] for name in kept]]),
        positions={name: at for at, name in enumerate(kept)},
        roles={n: it for n, it in table.roles.items() if n not in columns},
        reasons={n: it for n, it in table.reasons.items() if n not in columns},
        original_texts={n: it for n, it in table.original_texts.items() if n not in columns},
        group=None if table.group in columns else table.group,
    )
