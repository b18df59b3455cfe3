"""Spectra: columns along a physical scale, and rows that are curves."""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.core.scaling import Scaling
from pcaview.data import vocabulary
from pcaview.data.names import unnamed
from pcaview.model.column_names import NUMBERED, number_in
from pcaview.model.kinds.kind import Evidence, Kind

_FEWEST_COLUMNS, _LEAST_SHARE = 24, 0.6
_GLANCE = 200  # names: if few of these are numbered, the rest need not be read
_MANY = 2000  # columns
_YEARS = (1700, 2110)
# The correlation between neighbouring columns. Numbers that only count the columns need more.
_SMOOTH_ON_A_SCALE, _SMOOTH = 0.7, 0.97


class Spectra(Kind):
    label = "Spectra"
    because = "its columns lie along a scale and neighbouring columns have similar values"
    treatment = "centred but not standardised"
    other_columns = "not a point of the spectrum"

    def evidence(self) -> Evidence:
        if len(names := self.profile.numbers) > _MANY and not self._may_be_a_spectrum(names):
            return Evidence.NONE
        if len(self.profile.numbers) < _FEWEST_COLUMNS or not self._on_the_scale:
            return Evidence.NONE
        positions = np.array([number_in(name) for name in self._on_the_scale], float)
        steps = np.diff(positions)
        wording = NUMBERED.sub(r"\1 \3", self._on_the_scale[0]).replace("_", " ")
        if not ((steps > 0).all() or (steps < 0).all()):
            return Evidence.NONE
        physical = vocabulary.pattern("spectra", "scales", r"\b{}\b").search(wording)
        other = vocabulary.pattern("spectra", "other_sequences", r"\b{}\b").search(wording)
        if not physical and (other or _are_years(positions)):
            return Evidence.NONE
        counting = positions.min() <= 2 and abs(np.median(steps)) == 1 and not physical
        counting |= self._on_the_scale[0] == unnamed(int(positions[0]) - 1)
        smooth = self.profile.neighbour_correlation(self._on_the_scale) >= (
            _SMOOTH if counting else _SMOOTH_ON_A_SCALE
        )
        if smooth:
            return Evidence.STRONG
        return Evidence.WEAK if physical else Evidence.NONE

    def _may_be_a_spectrum(self, names: list[str]) -> bool:
        """By one name and the numbers, which is quicker than reading thousands of names."""
        wording = NUMBERED.sub(r"\1 \3", names[len(names) // 2]).replace("_", " ")
        physical = vocabulary.pattern("spectra", "scales", r"\b{}\b").search(wording)
        return (
            bool(physical)
            or self.profile.neighbour_correlation(names[_GLANCE:-_GLANCE]) > _SMOOTH_ON_A_SCALE / 2
        )

    def features(self) -> list[str]:
        return self._on_the_scale or self.profile.numbers

    def defaults(self) -> dict[str, Any]:
        return {"scaling": Scaling.CENTER, "arrows": 0}  # the loadings are drawn as curves

    @cached_property
    def _on_the_scale(self) -> list[str]:
        """The columns whose names differ only in a number, if most do."""
        names = self.profile.numbers
        if sum(map(bool, map(NUMBERED.fullmatch, names[:_GLANCE]))) < min(len(names), _GLANCE) / 2:
            return []
        wordings = {name: it.group(1, 3) for name in names if (it := NUMBERED.fullmatch(name))}
        usual = Counter(wordings.values()).most_common(1)
        found = [name for name, wording in wordings.items() if wording == usual[0][0]]
        return found if len(found) >= max(_FEWEST_COLUMNS, _LEAST_SHARE * len(names)) else []


def _are_years(positions: Vector) -> bool:
    whole = (positions == np.rint(positions)).all()
    return bool(whole and _YEARS[0] <= positions.min() and positions.max() <= _YEARS[1])
