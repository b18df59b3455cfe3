"""Parts of a whole: shares that add up to 1, or percentages that add up to 100."""

from functools import cached_property
from typing import Any

import numpy as np

from pcaview.core.arrays import Mask
from pcaview.core.scaling import Scaling
from pcaview.model.kinds.kind import Evidence, Kind

_FEWEST_PARTS, _FEWEST_ROWS = 3, 5
_WHOLES = (1, 100)
_ROUNDING, _ANALYTICAL_ERROR = 0.011, 0.03  # of the whole
_EXACT = 0.002  # asked of parts that are only some of the columns, since those are searched for
_MOST_SEARCHED = 60  # columns
_MANY_PARTS, _NEARLY_WHOLE = 20, 0.9
_COMMON_ZEROS = 0.1


class Compositions(Kind):
    label = "Compositions"
    because = "the values in each row add up to 1 or to 100, so they are parts of a whole"
    treatment = "transformed to log-ratios"
    other_columns = "not a part of the whole"

    def evidence(self) -> Evidence:
        x = self.profile.x[:, self._parts]
        if x.shape[1] < _FEWEST_PARTS or len(x) < _FEWEST_ROWS or (x < 0).any():
            return Evidence.NONE
        if np.isin(x, (0, *_WHOLES)).all():  # indicator columns
            return Evidence.NONE
        if self._error(self._parts) <= _ROUNDING or self._lacks_a_remainder:
            return Evidence.STRONG
        return Evidence.WEAK if self._error(self._parts) <= _ANALYTICAL_ERROR else Evidence.NONE

    def features(self) -> list[str]:
        return [name for name, part in zip(self.profile.numbers, self._parts, strict=True) if part]

    def defaults(self) -> dict[str, Any]:
        x = self.profile.x[:, self._parts]
        zeros = x.size and (x == 0).mean() > _COMMON_ZEROS
        return {"normalise": "hellinger" if zeros else "clr", "scaling": Scaling.CENTER}

    @cached_property
    def _parts(self) -> Mask:
        """All the columns, unless most of them add up exactly and the rest describe the rows."""
        x = self.profile.x[np.isfinite(self.profile.x).all(axis=1)]
        every = np.ones(x.shape[1], bool)
        if not _FEWEST_PARTS < x.shape[1] <= min(_MOST_SEARCHED, len(x) / 2):
            return every
        if self._error(every) <= _ROUNDING:
            return every
        with np.errstate(all="ignore"):
            weights = np.linalg.lstsq(x.clip(-1e100, 1e100), np.ones(len(x)))[0]
        for whole in _WHOLES:
            parts = np.abs(weights * whole - 1) < 0.5
            if parts.mean() >= 2 / 3 and self._error(parts) <= _EXACT:
                return parts
        return every

    @property
    def _lacks_a_remainder(self) -> bool:
        """As when the rare or the unclassified taxa have been removed from relative abundances."""
        totals = np.nansum(self.profile.x, axis=1)
        return self.profile.x.shape[1] >= _MANY_PARTS and any(
            totals.max() <= whole * (1 + _EXACT) and np.median(totals) >= whole * _NEARLY_WHOLE
            for whole in _WHOLES
        )

    def _error(self, parts: Mask) -> float:
        """How far nine rows in ten are from the whole, at most."""
        with np.errstate(all="ignore"):
            totals = np.nansum(self.profile.x[:, parts], axis=1)
            return min(float(np.quantile(np.abs(totals / whole - 1), 0.9)) for whole in _WHOLES)
