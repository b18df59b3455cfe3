"""Tables of categories, which get a multiple correspondence analysis."""

from functools import cached_property
from typing import Any

from pcaview.core.scaling import Convention
from pcaview.data import names
from pcaview.data.table import Role
from pcaview.model.kinds.kind import Evidence, Kind

MOST_CODES = 30  # levels
_FEWEST_COLUMNS = 3
_OUTNUMBER = 3  # columns of categories for each column of numbers
_LEAST_ROWS_A_LEVEL = 3


class Categorical(Kind):
    label = "Categories"
    because = "it has several columns of categories and fewer than two columns of numbers"
    treatment = "analysed by multiple correspondence analysis (MCA)"
    other_columns = "not categorical"

    def evidence(self) -> Evidence:
        numbers = len(self.profile.numbers)
        if numbers < 2:
            return Evidence.STRONG if len(self._columns) >= _FEWEST_COLUMNS else Evidence.NONE
        enough = _OUTNUMBER * numbers
        mostly = len(self.profile.texts) >= enough and len(self._columns) >= enough
        return Evidence.WEAK if mostly else Evidence.NONE

    def features(self) -> list[str]:
        """A table with too few columns of text is taken to hold its categories as numbers."""
        if len(self._columns) > 1:
            return self._columns
        return self._columns + list(filter(self._has_few_levels, self.profile.numbers))

    def defaults(self) -> dict[str, Any]:
        return {"convention": Convention.FACTOMINER}

    @cached_property
    def _columns(self) -> list[str]:
        table = self.profile.table
        codes = [name for name in table.positions if table.roles[name] is Role.GROUP]
        # The column that a classifier would predict colours the points, if enough others remain.
        found = list(filter(self._has_few_levels, self.profile.texts + codes))
        target = table.group if table.group and names.is_class(table.group) else None
        return [name for name in found if name != target or len(found) <= _FEWEST_COLUMNS]

    def _has_few_levels(self, name: str) -> bool:
        table = self.profile.table
        return (
            1
            < len(table.categories(name).levels)
            <= min(MOST_CODES, max(table.rows / _LEAST_ROWS_A_LEVEL, 3))
        )
