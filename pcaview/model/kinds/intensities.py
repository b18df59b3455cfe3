"""Continuous signals of many features on one instrument: proteins, metabolites, array probes."""

from typing import Any

import numpy as np

from pcaview.core.scaling import Scaling
from pcaview.model.kinds.kind import Evidence, Kind

_FEWEST_FEATURES, _FEWEST_TO_OFFER = 100, 30
_FEWEST_LOGGED = 300  # a smaller panel of chosen features is commonly standardised
_LEAST_ORDERS = 1.5
_LEAST_TYPICAL = 1000  # descriptors in mixed units are seldom this large
_LOGS = (-20, 40)  # the range of log2 intensities and log ratios
_LEAST_LOG_SPAN = 2


class Intensities(Kind):
    label = "Intensities"
    because = "it has many features on one continuous scale, as an instrument measures them"
    treatment = "normalised, log-transformed and centred"

    def evidence(self) -> Evidence:
        profile, x = self.profile, self.profile.x
        if len(profile.numbers) < _FEWEST_TO_OFFER:
            return Evidence.NONE
        many, transposed = len(profile.numbers) >= _FEWEST_FEATURES, profile.table.reading.transpose
        if self._logged:
            # Columns in mixed units can look like this too, but they are never transposed.
            continuous = (np.abs(x - np.rint(x)) > 0).any(axis=0).mean() > 0.5
            if not (many and transposed and continuous):
                return Evidence.NONE
            return Evidence.STRONG if len(profile.numbers) >= _FEWEST_LOGGED else Evidence.WEAK
        if not profile.non_negative or profile.orders_of_magnitude < _LEAST_ORDERS:
            return Evidence.NONE
        if profile.whole_share == 1 and profile.positive.max() <= 2:  # genotypes, or presence
            return Evidence.NONE
        large = np.median(profile.positive) >= _LEAST_TYPICAL
        if many and (transposed or large):
            return Evidence.STRONG
        return Evidence.WEAK if transposed or large or profile.whole_share < 0.1 else Evidence.NONE

    def defaults(self) -> dict[str, Any]:
        if self._logged or not self.profile.non_negative:
            return {"scaling": Scaling.CENTER}
        steps = {"normalise": "median", "replace_zeros": True, "log": True}
        return steps | {"scaling": Scaling.CENTER}

    @property
    def _logged(self) -> bool:
        values = self.profile.x[np.isfinite(self.profile.x)]
        if not values.size:
            return False
        low, high = np.quantile(values, [0.001, 0.999])
        # Concentrations below 1 are in this range too, but they are far from symmetric.
        symmetric = (
            values.mean() - np.median(values) < values.std() * 0.6 and high - low >= _LEAST_LOG_SPAN
        )
        return bool(_LOGS[0] < low and high < _LOGS[1] and symmetric)
