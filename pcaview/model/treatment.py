"""The steps between a table's cells and its scaling, for rows that must not inform them."""

from dataclasses import dataclass

import numpy as np

from pcaview.core import filling
from pcaview.core.arrays import Matrix
from pcaview.model.document import Missing, Normalise, Recipe
from pcaview.model.prepare import Prepared, normalised


@dataclass(frozen=True)
class Treatment:
    """In the order of `prepare`. A row that has no logarithm, or no total, comes out as NaN."""

    fill_rank: int  # 0 fills with means
    normalise: Normalise
    log_offset: float | None

    @staticmethod
    def of(recipe: Recipe, data: Prepared) -> "Treatment":
        rank = 0 if recipe.missing is Missing.MEAN else recipe.fill_rank
        return Treatment(rank, recipe.normalise, data.log_offset)

    def __call__(self, seen: Matrix, unseen: Matrix) -> tuple[Matrix, Matrix]:
        """Both treated with what is learnt from `seen` alone."""
        if self.normalise is not Normalise.NONE:
            seen, unseen = (normalised(x, self.normalise) for x in self._filled(seen, unseen))
            return self._logged(seen), self._logged(unseen)
        unloggable = np.isnan(logged := self._logged(unseen)) & ~np.isnan(unseen)
        seen, unseen = self._filled(self._logged(seen), logged)
        return seen, np.where(unloggable, np.nan, unseen)

    def _filled(self, seen: Matrix, unseen: Matrix) -> tuple[Matrix, Matrix]:
        if not (np.isnan(seen).any() or np.isnan(unseen).any()):
            return seen, unseen
        seen, filler = filling.learn(seen, self.fill_rank)
        return seen, filler.fill(unseen)

    def _logged(self, x: Matrix) -> Matrix:
        if self.log_offset is None:
            return x
        return np.log10(np.where((x >= 0) & (x + self.log_offset > 0), x + self.log_offset, np.nan))
