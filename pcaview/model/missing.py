"""What is done about missing cells, and what dropping their rows would cost."""

from collections.abc import Callable

import numpy as np

from pcaview.core import filling
from pcaview.core.arrays import Indices, Mask, Matrix, among
from pcaview.core.gaps import estimated
from pcaview.core.gaps.estimate import Uncertainty
from pcaview.data.table import Role, Table
from pcaview.model.document import Missing, Recipe

FILLED_BY = {
    Missing.EM: "the EM algorithm",
    Missing.MEAN: "column means",
    Missing.ITERATIVE: "iterative PCA",
}
_MOST_DROPPED = 0.1
_MOST_GROUPS = 50  # in a column with more, a group of one or two rows is hardly more than a label


def chosen(table: Table, recipe: Recipe, rows: Indices, gappy: Mask, empty: Mask) -> Missing:
    """For the fitted `rows`, of which some lack a cell and some lack all."""
    if recipe.missing is not Missing.AUTO:
        return recipe.missing
    if gappy.mean() > _MOST_DROPPED:
        return Missing.EM
    return Missing.EM if lost_groups(table, recipe, rows[~empty], gappy[~empty]) else Missing.DROP


def lost_groups(table: Table, recipe: Recipe, rows: Indices, dropped: Mask) -> list[str]:
    """Those that lose more than half of their `rows`, in words."""
    lost: list[str] = []
    for name in recipe.columns(table, Role.GROUP) if dropped.any() else ():
        groups = table.categories(name)
        codes, bins = among(groups.codes, rows) + 1, len(groups.levels) + 1
        had, gone = (np.bincount(each, minlength=bins)[1:] for each in (codes, codes[dropped]))
        counts = had >= (1 if len(had) <= _MOST_GROUPS else 3)
        lost += [
            f"{name} = {groups.levels[at]} ({gone[at]:,} of {had[at]:,})"
            for at in np.flatnonzero(counts & (2 * gone > had))
        ]
    return lost


def learn(
    x: Matrix, missing: Missing, rank: int
) -> tuple[Matrix, Callable[[Matrix], Matrix], Uncertainty | None]:
    """`x` filled, a function that fills other rows in the same way, and any uncertainty."""
    if missing is Missing.EM:
        found = estimated(x)
        return found.filled, found.fill, found.uncertainty
    filled, filler = filling.learn(x, 0 if missing is Missing.MEAN else rank)
    return filled, filler.fill, None
