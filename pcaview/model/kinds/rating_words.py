"""The order of the words on a rating scale, such as “disagree” and “strongly agree”."""

import math
import re
from collections.abc import Iterable

from pcaview.data import vocabulary
from pcaview.model.preprocessing.survey import rating_key

_NUMBERED = re.compile(
    r"\(?(\d{1,2})(?:\)|\s*[-–=:.]|\s)\s*\(?[^\W\d].*|[^\W\d]\D*\((\d{1,2})\)|(\d{1,2})"
)
_PLAIN = 3.0  # the strength of a word with no adverb
_SOMETIMES = 2.9  # the logarithm of the times a year
_LONGEST_SCALE = 11


def is_no_answer(word: str) -> bool:
    return bool(vocabulary.pattern("rating_words", "no_answer", r"(?:^|\W){}(?:$|\W)").search(word))


def position(word: str) -> float | None:
    """Negative, zero or positive, and further from zero for a stronger word. None if unknown."""
    words = vocabulary.section("rating_words")
    if vocabulary.pattern("rating_words", "neutral").fullmatch(word):
        return 0.0
    if word in words["alone"]:
        return float(words["alone"][word])
    parts = re.findall(r"[\w']+", word)
    if yearly := _times_a_year(parts):
        return math.log(yearly) - _SOMETIMES
    signs = [
        sign
        for part in parts
        for sign, key in ((1, "positive"), (-1, "negative"))
        if vocabulary.pattern("rating_words", key).fullmatch(part)
    ]
    adverbs = [it for it in words["adverbs"] if re.search(rf"\b{it}\b", word)]
    rest = len(parts) - len(signs) - sum(len(it.split()) for it in adverbs)
    if len(signs) != 1 or rest > 2:
        return None
    return signs[0] * float(words["adverbs"][max(adverbs, key=len)] if adverbs else _PLAIN)


def _times_a_year(parts: list[str]) -> float | None:
    """For answers such as "weekly", "2-3 times a month" and "once every few weeks"."""
    words = vocabulary.section("frequencies")
    periods = [it for part in parts if (it := words["periods"].get(part.removesuffix("s")))]
    marked = any(part in words["marks"].split() or part.endswith("ly") for part in parts)
    if len(periods) != 1 or not marked:
        return None
    rate, every = float(periods[0]), parts.index("every") if "every" in parts else len(parts)
    for power, some in ((1, parts[:every]), (-1, parts[every:])):
        counts = [int(it) if it.isdecimal() else words["counts"].get(it) for it in some]
        if known := [count for count in counts if count]:
            rate *= (sum(known) / len(known)) ** power
    return rate * math.prod(float(words["factors"].get(part, 1)) for part in parts)


def scores_of(columns: Iterable[Iterable[str]]) -> dict[str, float | None]:
    """For the words of those columns that hold only ratings. The lowest score is 1."""
    scales: list[dict[str, float]] = []
    scores: dict[str, float | None] = {}
    for levels in columns:
        words = [*map(rating_key, levels)]
        answers = [word for word in words if not is_no_answer(word)]
        numbered = [_NUMBERED.fullmatch(word) for word in answers]
        if len(answers) > 1 and all(numbered):
            numbers = {it[0]: float(next(filter(None, it.groups()))) for it in numbered if it}
            if max(numbers.values()) > _LONGEST_SCALE:  # such as ranges of age
                continue
            scores |= numbers
        else:
            found = {word: at for word in answers if (at := position(word)) is not None}
            if len(found) < len(answers) or not found:
                continue
            # Columns that share a word are on one scale, even if nobody chose some of its words.
            shared = [it for it in scales if any(found.get(word) for word in it)]
            scales = [it for it in scales if it not in shared]
            scales.append({word: at for it in (*shared, found) for word, at in it.items()})
        scores |= dict.fromkeys(set(words) - set(answers))
    ranked = {word: rank for scale in scales for word, rank in _signed_ranks(scale).items()}
    return scores | {word: rank + 1.0 - min(ranked.values()) for word, rank in ranked.items()}


def _signed_ranks(scale: dict[str, float]) -> dict[str, int]:
    """Neutral is 0 on every scale, because several scales may share that word."""
    order = sorted(set(scale.values()))
    below = sum(at < 0 for at in order)
    return {word: order.index(at) - below for word, at in scale.items()}
