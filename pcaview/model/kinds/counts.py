"""Counts of sequencing reads, and the like."""

from typing import Any

import numpy as np

from pcaview.core.scaling import Scaling
from pcaview.model.kinds.kind import Evidence, Kind

_FEWEST_FEATURES, _FEWEST_TO_OFFER = 200, 50
_LEAST_WHOLE_SHARE = 0.2  # estimated counts are whole wherever every read is certain
_LARGEST_SMALL_COUNT = 30  # whole numbers that are never this small are intensities
_LEAST_LARGE_COUNT = 300  # pixels stop at 255
_LEAST_ORDERS = 1.5
_SPARSE, _FEWEST_CELLS = 0.6, 100  # single cells: the share of zeros, and the rows
_TYPICAL_SPARSE_COUNT = 10


class Counts(Kind):
    label = "Counts"
    because = "it has hundreds of features with counts from very small to very large"
    treatment = "normalised for sequencing depth and variance-stabilised"

    def evidence(self) -> Evidence:
        profile = self.profile
        if len(profile.numbers) < _FEWEST_TO_OFFER or not profile.non_negative:
            return Evidence.NONE
        small, typical = np.quantile(profile.positive, [0.02, 0.5])
        largest = profile.positive.max()
        sparse = self._sparse and typical <= _TYPICAL_SPARSE_COUNT < largest / 2
        if not (
            profile.whole_share >= _LEAST_WHOLE_SHARE
            and small <= _LARGEST_SMALL_COUNT
            and (sparse or largest >= _LEAST_LARGE_COUNT)
            and profile.orders_of_magnitude >= _LEAST_ORDERS
            and (profile.whole_share == 1 or profile.table.reading.transpose)
        ):
            return Evidence.NONE
        return Evidence.STRONG if len(profile.numbers) >= _FEWEST_FEATURES else Evidence.WEAK

    def defaults(self) -> dict[str, Any]:
        if self._sparse:  # log(1 + counts per 10,000), as is usual for single cells
            steps = {"normalise": "total", "log": True, "log_offset": 1e-4, "top": 2000}
        else:
            steps = {"normalise": "vst", "top": 500}
        return steps | {"scaling": Scaling.CENTER}

    @property
    def _sparse(self) -> bool:
        return self.profile.table.rows >= _FEWEST_CELLS and self.profile.zero_share >= _SPARSE
