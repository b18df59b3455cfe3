"""Categorical features as indicator columns, for MCA and FAMD."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from pcaview.data import limits
from pcaview.data.table import Categories
from pcaview.model.preprocessing.step import FeatureMatrix, Level, Step
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted, listed

MOST_LEVELS = 200
NO_ANSWER = "(missing)"


@dataclass(frozen=True, eq=False)
class OneHotEncode(Step):
    """As in FactoMineR, a missing value is a level of its own."""

    keeps_units = True
    levels: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    numbers: int = 0  # how many other features there are

    def fit(self, data: FeatureMatrix) -> Self:
        levels = {name: _present(each, data) for name, each in data.categories.items()}
        for name, found in levels.items():
            if len(found) > MOST_LEVELS:
                raise UserError(
                    f"“{name}” has {len(found):,} different values. A categorical feature can "
                    f"have at most {MOST_LEVELS}, so leave it out of the fit."
                )
        return replace(self, levels=levels, numbers=len(data.features))

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        levels = tuple(Level(name, it) for name, found in self.levels.items() for it in found)
        limits.check_cells(len(data.rows), self.numbers + len(levels))
        x = np.empty((len(data.rows), self.numbers + len(levels)), order="F")
        x[:, : self.numbers] = data.x
        places = {
            name: {it: at for at, it in enumerate(each.levels)}
            for name, each in data.categories.items()
        }
        for column, level in zip(x.T[self.numbers :], levels, strict=True):
            code = -1 if level.name == NO_ANSWER else places[level.column].get(level.name, -2)
            np.equal(data.categories[level.column].codes, code, out=column, casting="unsafe")
        missing = data.missing_cells
        return replace(
            data,
            x=x,
            features=(*data.features, *(f"{it.column} = {it.name}" for it in levels)),
            missing_cells=None if missing is None else np.pad(missing, ((0, 0), (0, len(levels)))),
            levels=levels,
        )

    @property
    def method(self) -> str:
        return "FAMD" if self.numbers else "MCA"

    def summary(self) -> str:
        return f"{counted(len(self.levels), 'categorical column')} one-hot encoded ({self.method})"

    def methods(self) -> str:
        name = (
            "factor analysis of mixed data" if self.numbers else "multiple correspondence analysis"
        )
        return (
            f"Each level of {listed(list(self.levels), 12)} became an indicator variable, which "
            "was centred and divided by the square root of the level's frequency"
            + " times the number of categorical variables" * (not self.numbers)
            + f". This is {name} ({self.method})."
        )


def _present(column: Categories, data: FeatureMatrix) -> tuple[str, ...]:
    counts = np.bincount(column.codes[data.fitted] + 1, minlength=len(column.levels) + 1)
    names = (*column.levels, NO_ANSWER)
    return tuple(name for name, count in zip(names, np.roll(counts, -1), strict=True) if count)
