"""Questionnaires: many items on one short scale, in numbers or in words."""

from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np

from pcaview.core.arrays import Mask, Vector
from pcaview.data.shapes.sample_names import are_numbered
from pcaview.data.vocabulary import word_set
from pcaview.model.kinds.kind import Evidence, Kind
from pcaview.model.kinds.rating_words import scores_of
from pcaview.model.preprocessing.survey import ScoreWords

_FEWEST_NUMBERED, _FEWEST_WORDED, _FEWEST_ROWS = 5, 3, 20
_MOST_WORDS = 14  # in one column
_GLANCE = 200  # rows
_LOWEST, _SHORTEST, _HIGHEST = (-5, 1), 4, 12  # of a scale: its start, its length and its end
_MOST_OFF_THE_SCALE = 0.15  # of the cells
_MOST_ITEMS = 1000
_CODES = (
    1,
    2,
    7,
    8,
    9,
    66,
    77,
    88,
    97,
    98,
    99,
    777,
    888,
    997,
    998,
    999,
    9999,
)  # or their negatives


class Ratings(Kind):
    label = "Ratings"
    because = "most of its columns are answers on the same short scale"
    treatment = "standardised, without the columns that describe the respondents"
    other_columns = "not on the rating scale"
    uses_parallel_analysis = True

    def evidence(self) -> Evidence:
        numbers = len(self.profile.numbers)
        worded = len(self._worded) if len(self.profile.texts) >= _FEWEST_WORDED else 0
        if worded >= _FEWEST_WORDED:
            return Evidence.STRONG if worded >= numbers else Evidence.WEAK
        if self.profile.table.rows < _FEWEST_ROWS or len(self._numbered) < _FEWEST_NUMBERED:
            return Evidence.NONE
        return Evidence.STRONG if len(self._numbered) > numbers / 2 else Evidence.WEAK

    def features(self) -> list[str]:
        if len(self._worded) >= _FEWEST_WORDED:
            top = max(score or 0 for score in self.scores.values())
            return self._worded + (self._numbered if self._scale == (1, top) else [])
        return self._numbered + self._worded if len(self._numbered) > 1 else self.profile.numbers

    def defaults(self) -> dict[str, Any]:
        chosen = set(self.features())
        x = self.profile.x[:, [name in chosen for name in self.profile.numbers]]
        codes = np.unique(x[self._is_code(x)]) if self._numbered else np.empty(0)
        scores = self.scores if chosen & set(self._worded) else {}
        return {
            "rating_scores": scores,
            "missing_codes": tuple(codes.tolist()),
            "correlations": True,
        }

    @cached_property
    def scores(self) -> dict[str, float | None]:
        return scores_of(self.profile.table.categories(name).levels for name in self._short_texts)

    @cached_property
    def _short_texts(self) -> list[str]:
        table = self.profile.table
        few = (n for n in self.profile.texts if len(set(table.texts[n][:_GLANCE])) <= _MOST_WORDS)
        # A few rows show that most columns hold no ratings; only the rest are read to the end.
        return [
            name
            for name in few
            if scores_of([filter(None, set(table.texts[name][:_GLANCE]))])
            or not any(table.texts[name][:_GLANCE])
        ]

    @cached_property
    def _worded(self) -> list[str]:
        step, table = ScoreWords(self.scores), self.profile.table
        covered = (name for name in self._short_texts if step.covers(table, name))
        return [name for name in covered if len(table.categories(name).levels) > 1]

    @cached_property
    def _scale(self) -> tuple[float, float] | None:
        """The lowest and the highest answer that most columns of whole numbers have."""
        ends = Counter(it for it in map(_ends, self._whole_columns.values()) if it)
        return ends.most_common(1)[0][0] if ends else None

    @cached_property
    def _whole_columns(self) -> dict[str, Vector]:
        """The distinct values of each that has only a few."""
        x = self.profile.x
        whole = np.flatnonzero(~(np.abs(x - np.rint(x)) > 0).any(axis=0))
        values = {
            self.profile.numbers[at]: np.unique(x[np.isfinite(x[:, at]), at])
            for at in whole[:_MOST_ITEMS]
        }
        return {name: it for name, it in values.items() if len(it) <= _MOST_WORDS}

    @cached_property
    def _numbered(self) -> list[str]:
        if not self._scale or len(self.profile.numbers) > _MOST_ITEMS:
            return []
        (low, high), x, found = self._scale, self.profile.x, {}
        for at, name in enumerate(self.profile.numbers):
            if (values := self._whole_columns.get(name)) is not None:
                answers = values[~self._is_code(values)]
                # Sex is coded within the scale too, but it uses less than half of it.
                wide = len(answers) > max((high - low + 1) / 2, 2) - (high - low > 7)
                within = len(answers) > 1 and low <= answers[0] and answers[-1] <= high
                if within and self._is_code(x[:, at]).mean() <= _MOST_OFF_THE_SCALE:
                    found[at] = wide
        # An item on which nearly all agree uses little of it too, but stands among the others.
        items = [
            self.profile.numbers[at]
            for at, wide in found.items()
            if wide or (found.get(at - 1) and found.get(at + 1))
        ]
        # Beside items such as Q1 and Q2, "education" describes the respondent.
        personal = word_set("rating_words", "demographics") if are_numbered(items) else set[str]()
        return [name for name in items if name.lower() not in personal]

    def _is_code(self, values: Vector) -> Mask:
        """Apart from the scale by more than one step, and written as surveys write their codes."""
        low, high = self._scale or (-np.inf, np.inf)
        return ((values > high + 1) | (values < low - 1)) & np.isin(np.abs(values), _CODES)


def _ends(values: Vector) -> tuple[float, float] | None:
    """Of the first run of consecutive values that could be a scale."""
    for run in np.split(values, np.flatnonzero(np.diff(values) > 1) + 1):
        if len(run) >= _SHORTEST and _LOWEST[0] <= run[0] <= _LOWEST[1] and run[-1] <= _HIGHEST:
            return float(run[0]), float(run[-1])
    return None
