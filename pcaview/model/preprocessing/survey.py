"""Steps for questionnaires: scores for rating words, missing codes and reversed items."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.data.table import Table
from pcaview.model.preprocessing.source_code import numerals, packed
from pcaview.model.preprocessing.step import FeatureMatrix, Step, find_missing
from pcaview.runtime.formatting import counted, listed


def rating_key(word: str) -> str:
    return " ".join(word.casefold().replace("’", "'").split())


@dataclass(frozen=True, eq=False)
class ScoreWords(Step):
    """It acts through `values` as the table is read into a matrix, which cannot hold words."""

    scores: Mapping[str, float | None]  # None is a missing value

    def covers(self, table: Table, name: str) -> bool:
        """Whether a text column holds ratings. One that also holds other words is categorical."""
        if not self.scores:
            return False
        words = [*map(rating_key, table.categories(name).levels)]
        return all(word in self.scores for word in words)

    def values(self, table: Table, name: str) -> Vector:
        found = table.categories(name)
        scores = [self.scores.get(rating_key(word)) for word in found.levels]
        return np.array([*scores, None], float)[found.codes]

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        return data

    def summary(self) -> str:
        return "rating words scored"

    def methods(self) -> str:
        scored = sorted((score, word) for word, score in self.scores.items() if score is not None)
        missing = [f"“{word}”" for word, score in self.scores.items() if score is None]
        pairs = [f"“{word}” = {score:g}" for score, word in scored]
        return f"Ratings were scored as {listed(pairs, 12)}." + (
            f" {listed(missing, 6)} counted as missing." if missing else ""
        )

    def notes(self) -> list[str]:
        return [self.methods()]

    def python(self, training: str) -> list[str]:
        return []  # a script reads the scores

    r = python


@dataclass(frozen=True, eq=False)
class MissingCodes(Step):
    codes: tuple[float, ...]
    found: int = 0

    def fit(self, data: FeatureMatrix) -> Self:
        return replace(self, found=int(np.isin(data.x, self.codes).sum()))

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        x = np.where(np.isin(data.x, self.codes), np.nan, data.x)
        return replace(data, x=x, missing_cells=find_missing(x))

    def summary(self) -> str:
        return f"{self._listed} treated as missing"

    def methods(self) -> str:
        return f"Values of {self._listed} were treated as missing."

    def notes(self) -> list[str]:
        return [f"{counted(self.found, 'cell')} with {self._listed} counted as missing."]

    def python(self, training: str) -> list[str]:
        return packed("X = X.mask(X.isin([", numerals(np.array(self.codes)), "]))")

    def r(self, training: str) -> list[str]:
        return packed("x[x %in% c(", numerals(np.array(self.codes)), ")] <- NA")

    @property
    def _listed(self) -> str:
        return " or ".join(f"{code:g}" for code in self.codes)


@dataclass(frozen=True, eq=False)
class ReverseItems(Step):
    """The lowest answer becomes the highest, so that all the items point the same way."""

    keeps_units = True
    items: tuple[str, ...]
    ends: Mapping[int, float] | None = None  # a column's place → its lowest plus highest value

    def fit(self, data: FeatureMatrix) -> Self:
        columns = {
            at: data.training[:, at] for at in map(data.places.get, self.items) if at is not None
        }
        ends = {at: float(np.nanmin(each) + np.nanmax(each)) for at, each in columns.items()}
        return replace(self, ends=ends)

    def transform(self, data: FeatureMatrix) -> FeatureMatrix:
        x = data.x.copy(order="F")
        for at, ends in (self.ends or {}).items():
            x[:, at] = ends - x[:, at]
        return replace(data, x=x)

    def summary(self) -> str:
        return f"{counted(len(self.ends or {}), 'item')} reverse-scored"

    def methods(self) -> str:
        return f"These items were reverse-scored: {listed(self.items, 20)}."

    def python(self, training: str) -> list[str]:
        ends = (self.ends or {}).items()
        return [
            "X = X.astype(float)",
            *(f"X.iloc[:, {at}] = {to!r} - X.iloc[:, {at}]" for at, to in ends),
        ]

    def r(self, training: str) -> list[str]:
        return [f"x[, {at + 1}] <- {to!r} - x[, {at + 1}]" for at, to in (self.ends or {}).items()]
