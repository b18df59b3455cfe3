"""What the value labels of an SPSS or Stata file say: missing answers, ratings and categories."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count

import numpy as np
import pandas as pd

from pcaview.core.arrays import Vector
from pcaview.data.cells.grid import sample_indices
from pcaview.data.vocabulary import pattern, word_set

Labels = Mapping[float, str]

_OWN_CODE = re.compile(
    r"^[\[(]?-?\d+(?:[\]):]|\.(?!\d)| [-=]| ?=| (?=[^\W\d]))\s*"
)  # "[9] Refused"
_NO_ANSWER = pattern("value_labels", "no_answer", r"\W*{}(?!\w)")
_UNSURE = pattern("value_labels", "unsure", r"\W*{}(?!\w)")
_CERTAINTY = pattern("value_labels", "certainty")
_INITIALS = word_set("value_labels", "no_answer_initials")
_OPEN_END = re.compile(r"[\d+<>≤≥]|\b(?:or|and|und|oder|ou|et|o|y) \w+$", re.IGNORECASE)
_DEGREE = pattern("value_labels", "degrees", r"\b{}\b")
_SURVEY_CODE = re.compile(r"[6-9]|([6-9])\1+|9+[5-9]")  # 8, 77, 98, 997
_ITEMS_OF_A_SCALE = 3
_LEAST_POINTS, _MOST_POINTS = 4, 11  # of a rating scale
_MOSTLY_LABELLED = 0.75  # of a column's different values
_CLEAR_CORRELATION = 3  # standard errors
_COMPARED_ITEMS = 50


@dataclass(frozen=True, eq=False)
class Variable:
    """A column of numbers, with what the file declares about it."""

    values: Vector
    labels: Labels
    measure: str  # nominal, ordinal, scale or unknown

    @cached_property
    def levels(self) -> list[float]:
        levels = pd.unique(self.values)
        return sorted(levels[~np.isnan(levels)].tolist())

    @cached_property
    def nonresponse_codes(self) -> set[float]:
        """The codes whose labels say that there is no answer."""
        texts = {code: _OWN_CODE.sub("", label) for code, label in self.labels.items()}
        among_initials = any(len(t) == 2 and t.isupper() for t in {*texts.values()} - _INITIALS)
        found = {
            code
            for code, text in texts.items()
            if _NO_ANSWER.match(text) or (text in _INITIALS and not among_initials)
        }
        # Beside "partial response", "no response" is an answer.
        endings = {code: text.casefold().rpartition(" ")[2] for code, text in texts.items()}
        answers = {ending for code, ending in endings.items() if code not in found}
        apart = {code for code in found if code < 0 or _SURVEY_CODE.fullmatch(f"{code:g}")}
        found = {code for code in found if code in apart or endings[code] not in answers}
        return {code for code in found if not self._is_midpoint(code, found)}

    def _is_midpoint(self, code: float, nonresponse_codes: set[float]) -> bool:
        """As "no opinion" is between "disagree" and "agree"."""
        answers = {*self.labels, *self.levels} - nonresponse_codes - self._unsure
        below, above = (
            next(n for n in count(1) if code + n * step not in answers) for step in (-1, 1)
        )
        return below == above > 1

    @cached_property
    def _unsure(self) -> set[float]:
        """The codes labelled like "not sure", unless the scale itself is one of certainty."""
        found = {c for c, text in self.labels.items() if _UNSURE.match(_OWN_CODE.sub("", text))}
        others = (text for code, text in self.labels.items() if code not in found)
        return set() if any(map(_CERTAINTY.search, others)) else found

    @cached_property
    def out_of_range_codes(self) -> set[float]:
        """Labelled codes, such as -1 or 98, that lie apart from the answers, in any language."""
        labelled = {c for c, label in self.labels.items() if not _is_open_end(c, label)}
        known = {*self.labels, *self.levels} - self.nonresponse_codes
        unsure = {code for code in self._unsure if not {code - 1, code + 1} <= known}
        known -= unsure
        high = {code for code in labelled & known if _SURVEY_CODE.fullmatch(f"{code:g}")}
        while high and (min(high) - 1 in known or known <= high):
            high.remove(min(high))
        answers = {code for code in known - high if code >= 0}
        if not answers:
            return set()
        top = max(answers)
        # Above an unlabelled 7, a labelled 9 may be the end of the scale.
        high = {code for code in high if code > (top if top in self.labels else max(2 * top, 10))}
        low = {code for code in known if code < 0}
        bipolar = -top in low and (0 in known or low == {-code for code in answers})
        return unsure | high | (low if low <= labelled and not bipolar else set())

    @cached_property
    def points(self) -> list[float]:
        """The values that are answers, whether or not anyone gave them."""
        return sorted(
            {*self.labels, *self.levels} - self.nonresponse_codes - self.out_of_range_codes
        )

    @cached_property
    def answer_labels(self) -> tuple[str, ...]:
        return tuple(self.labels[code] for code in self.points if code in self.labels)

    @property
    def is_coded(self) -> bool:
        return len(self.labels) > 1 and len(self.answer_labels) >= max(
            2, _MOSTLY_LABELLED * len(self.points)
        )

    @property
    def is_short_scale(self) -> bool:
        steps = set(np.diff(self.points).tolist())
        return len(self.points) <= _MOST_POINTS and len(steps) == 1

    @property
    def has_ordered_labels(self) -> bool:
        """Labels that are degrees, or that only repeat their codes."""
        labels = {code: self.labels[code] for code in self.points if code in self.labels}
        degrees = sum(
            label == f"{code:g}" or bool(_DEGREE.search(label)) for code, label in labels.items()
        )
        some_suffice = self.is_short_scale and self.measure != "nominal"
        return degrees >= (2 if some_suffice else max(2, len(labels) / 2))


def _is_open_end(code: float, label: str) -> bool:
    """As "99 or older" is."""
    return bool(_OPEN_END.search(_OWN_CODE.sub("", label))) or label.startswith(f"{code:g} or")


def categorical(variables: Mapping[str, Variable], measures: Collection[str]) -> Iterator[str]:
    """The columns whose numbers only name categories. `measures` has every number column's."""
    # Some programs call every column nominal until they are told otherwise.
    declared = "scale" in measures or "ordinal" in measures
    nominal = {
        name
        for name, each in variables.items()
        if each.measure == "nominal"
        and (declared or each.is_coded)
        and not (np.abs(each.values - np.rint(each.values)) > 0).any()
    }
    rated = {name for name, each in variables.items() if each.has_ordered_labels}
    if len(rated) < _ITEMS_OF_A_SCALE:  # a lone "low, medium, high" is a factor of an experiment
        rated = {name for name in rated if len(variables[name].points) >= _LEAST_POINTS}
    candidates = {
        name: each
        for name, each in variables.items()
        if (name in nominal or (each.measure != "ordinal" and each.is_coded)) and name not in rated
    }
    items = _items(candidates, nominal, measurements=len(measures) - len(candidates))
    for name, each in candidates.items():
        # SPSS calls any short column of whole numbers nominal, also "1 calm, 2, 3, 4, 5 tense".
        ends_named = each.is_short_scale and not each.is_coded and len(each.answer_labels) > 1
        counted = not each.answer_labels and bool(each.nonresponse_codes) and each.is_short_scale
        if name not in items and not ends_named and not counted:
            yield name


def _items(variables: Mapping[str, Variable], nominal: set[str], measurements: int) -> set[str]:
    """The items of a questionnaire: several columns on one short scale, that belong together."""
    scales: dict[float, list[str]] = {}
    for name, each in variables.items():
        if each.is_short_scale:
            scales.setdefault(each.points[-1], []).append(name)
    found = set()
    for members in scales.values():
        if len(members) < _ITEMS_OF_A_SCALE:
            continue
        shared = Counter(variables[name].answer_labels for name in members)
        related = _correlated({name: variables[name] for name in members})
        most = len(members) > measurements
        for name in members:
            each = variables[name]
            alike = shared[each.answer_labels] >= _ITEMS_OF_A_SCALE
            if name in nominal:
                is_item = most and (alike or name in related)
            else:
                is_item = name in related or (alike and (most or each.measure == "scale"))
            if is_item:
                found.add(name)
    return found


def _correlated(variables: Mapping[str, Variable]) -> set[str]:
    """Those that are clearly correlated with at least two others."""
    columns = []
    for each in variables.values():
        values = each.values[sample_indices(len(each.values), len(variables))]
        answered = np.isin(values, each.points)
        centred = np.where(answered, values - values[answered].sum() / max(answered.sum(), 1), 0)
        columns.append(centred / (np.linalg.norm(centred) or 1))
    z = np.array(columns)
    others = np.unique(np.linspace(0, len(z) - 1, _COMPARED_ITEMS).astype(int))
    clear = np.abs(z @ z[others].T) * np.sqrt(z.shape[1]) > _CLEAR_CORRELATION
    clear[others, np.arange(len(others))] = False
    return {name for name, links in zip(variables, clear.sum(axis=1), strict=True) if links >= 2}
