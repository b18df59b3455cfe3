"""What a kind of table is, and the sample of a table that its evidence is judged on."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.data.table import Table

_SAMPLED_CELLS, _FEWEST_SAMPLED, _MOST_SAMPLED = 200_000, 12, 500


class Evidence(IntEnum):
    NONE = 0
    WEAK = 1  # the kind is offered in a finding
    STRONG = 2  # the kind is chosen


@dataclass(frozen=True, eq=False)
class TableProfile:
    table: Table
    numbers: list[str]  # the numeric features
    texts: list[str]  # the text columns that could become features

    @cached_property
    def x(self) -> Matrix:
        """Evenly spaced rows of the numeric features."""
        count = int(
            np.clip(_SAMPLED_CELLS // max(len(self.numbers), 1), _FEWEST_SAMPLED, _MOST_SAMPLED)
        )
        columns = np.array([self.table.positions[name] for name in self.numbers], np.intp)
        return self.table.numbers[:: -(-self.table.rows // count) or 1][:, columns]

    @cached_property
    def non_negative(self) -> bool:
        return self.x.size > 0 and not (self.x < 0).any() and bool((self.x > 0).any())

    @cached_property
    def positive(self) -> Vector:
        return self.x[self.x > 0]

    @cached_property
    def zero_share(self) -> float:
        return float((self.x == 0).mean())

    @cached_property
    def whole_share(self) -> float:
        """Of the positive values."""
        return float((self.positive == np.rint(self.positive)).mean())

    @cached_property
    def orders_of_magnitude(self) -> float:
        """Between the small and the large features."""
        means = np.nan_to_num(self.x).mean(axis=0)
        low, high = np.quantile(means[means > 0], [0.05, 0.99])
        return float(np.log10(high / low))

    def neighbour_correlation(self, columns: list[str]) -> float:
        wanted = set(columns)
        x = self.x[:, [name in wanted for name in self.numbers]]
        with np.errstate(all="ignore"):
            x = np.nan_to_num(x - np.nansum(x, axis=0) / np.isfinite(x).sum(axis=0))
            # Pooled, so that the peaks count and the noise of the baseline does not.
            products, squares = (x[:, 1:] * x[:, :-1]).sum(), np.square(x).sum()
            if not np.square(x).sum(axis=0).max() < squares / 3:  # one column in another unit
                return 0.0
            return float(products / np.sqrt(np.square(x[:, 1:]).sum() * np.square(x[:, :-1]).sum()))


class Kind:
    """A named set of defaults for ordinary options. The fit has no code of its own for any."""

    label: ClassVar[str]
    because: ClassVar[str] = ""  # completes "The table looks like counts, because …"
    treatment: ClassVar[str] = ""  # completes "Counts are usually …"
    other_columns: ClassVar[str] = "not of this kind"  # why a column of numbers is no feature
    uses_parallel_analysis: ClassVar[bool] = False  # to choose the number of components

    def __init__(self, profile: TableProfile) -> None:
        self.profile = profile

    def evidence(self) -> Evidence:
        return Evidence.NONE

    def features(self) -> list[str]:
        return self.profile.numbers

    def defaults(self) -> dict[str, Any]:
        """By the options' keys."""
        return {}


class Measurements(Kind):
    label = "Measurements"
