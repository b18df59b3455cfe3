"""The steps between a table's cells and its scaling, for rows that must not inform them."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Matrix, Vector
from pcaview.core.gaps.estimate import Uncertainty
from pcaview.core.logarithm import Offset
from pcaview.model.document import Missing, Normalise, Recipe
from pcaview.model.missing import learn
from pcaview.model.prepare import Prepared, normalised


@dataclass(frozen=True, eq=False)
class Treatment:
    """In the order of `prepare`. A row that has no logarithm, or no total, comes out as NaN."""

    missing: Missing
    fill_rank: int
    normalise: Normalise
    log_offset: Offset | None
    zero: Vector | float = 0.0  # what a zero counts as, in a column that has no offset

    @staticmethod
    def of(recipe: Recipe, data: Prepared, without: str = "") -> "Treatment":
        missing, offset = data.missing or recipe.missing, data.log_offset
        if not isinstance(offset, np.ndarray):
            return Treatment(missing, recipe.fill_rank, recipe.normalise, offset)
        kept = [name != without for name in data.features]
        zero = np.where(offset > 0, 0, 10 ** data.x.min(axis=0) / 2)
        return Treatment(missing, recipe.fill_rank, recipe.normalise, offset[kept], zero[kept])

    def __call__(self, seen: Matrix, unseen: Matrix) -> tuple[Matrix, Matrix, Uncertainty | None]:
        """Both treated with what is learnt from `seen` alone, and the uncertainty of `seen`."""
        holes = np.isnan(seen), np.isnan(unseen)
        if self.normalise is not Normalise.NONE:
            seen, unseen = (normalised(x, self.normalise) for x in self._filled(seen, unseen)[:2])
            if self.missing is not Missing.EM:
                return self._logged(seen), self._logged(unseen), None
            seen[holes[0]], unseen[holes[1]] = np.nan, np.nan
        unloggable = np.isnan(logged := self._logged(unseen)) & ~holes[1]
        if not len(seen):
            return seen, logged, None
        seen, unseen, uncertainty = self._filled(self._logged(seen), logged)
        return seen, np.where(unloggable, np.nan, unseen), uncertainty

    def _filled(self, seen: Matrix, unseen: Matrix) -> tuple[Matrix, Matrix, Uncertainty | None]:
        if not (np.isnan(seen).any() or np.isnan(unseen).any()):
            return seen, unseen, None
        seen, fill, uncertainty = learn(seen, self.missing, self.fill_rank)
        return seen, fill(unseen), uncertainty

    def _logged(self, x: Matrix) -> Matrix:
        if self.log_offset is None:
            return x
        shifted = np.where(x == 0, self.zero, x) + self.log_offset
        return np.log10(np.where((x >= 0) & (shifted > 0), shifted, np.nan))
