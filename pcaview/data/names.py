"""What the name of a column, or the label of a row, says about it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from pcaview.data.vocabulary import pattern, word_set

_WORD = re.compile(r"[A-Z]{2,}s(?![a-z])|[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")


_THINGS = word_set("identifiers", "things")
_IDENTIFIERS = word_set("identifiers", "identifiers")
_NUMBERINGS = word_set("identifiers", "numberings")
_AMOUNTS = word_set("classes", "amounts")
_LINKS = word_set("classes", "links")
_KINDS = word_set("classes", "heads")
_LONGEST_TERM = 4  # words
_PERIODS = word_set("classes", "periods")
_AMBIGUOUS = word_set("classes", "ambiguous")
_OF_CLASSES = word_set("classes", "class_modifiers")
_OF_RATINGS = word_set("classes", "rating_modifiers")
_PLACES = word_set("classes", "places")
_LIMIT = pattern(
    "detection_limits", "names", r"(?:(?:method|lower|instrument) )?{}(?: [^\W\d]{1,3}){0,2}"
)
_SHORT_LIMITS = word_set("detection_limits", "short_names")
_QUANTIFICATION = pattern("detection_limits", "quantification")
_CONCENTRATION = pattern("detection_limits", "concentrations", "(?<![a-z]){}")
_ANALYTES = word_set("detection_limits", "analytes")
_TARGETS = word_set("classes", "targets")
_CLASSES = _TARGETS | word_set("classes", "others")
_DATES = word_set("dates", "dates")
_TIMES = word_set("dates", "times")
_TOTALS = word_set("summaries", "totals")
_STATISTICS = word_set("summaries", "statistics")
_QUANTILE = re.compile(
    r"(?:q|quartile ?)(?P<quartile>[123])|(?P<nth>[123])(?:st|nd|rd) qu(?:\.|artile)?"
    r"|(?P<side>lower|upper|first|third) quartile"
    r"|(?:[pq]|percentile ?)(?P<after>\d\d?)|(?P<before>\d\d?(?:\.\d+)?)(?: ?%|\w\w percentile)",
    re.IGNORECASE,
)
_REMARKS = word_set("classes", "remarks")
_INFORMATIVE = _THINGS.union(
    _IDENTIFIERS, _NUMBERINGS, _CLASSES, _DATES, _TIMES, [thing + "id" for thing in _THINGS]
)
# Every total's name holds one of these, and a plain search for them is far quicker than `words`.
_TOTAL_STEMS = [a for a in _TOTALS if not any(b != a and b in a for b in _TOTALS)]


def words(name: str) -> list[str]:
    """The words of `PassengerId (new)` are "passenger" and "id"."""
    return [word.lower() for word in _WORD.findall(_BRACKETED.sub("", name))]


def consists_of(name: str, heads: frozenset[str], modifiers: frozenset[str]) -> bool:
    """Whether a name has one of the `heads`, and otherwise only such words and `modifiers`."""
    found = set(words(name))
    return bool(found & heads) and found - heads <= modifiers


def informative(names: Iterable[str]) -> set[str]:
    """The few names, of perhaps 20,000, that are worth asking about."""
    return {
        name
        for name in names
        if name == "#" or may_be_identifier(name) or not _INFORMATIVE.isdisjoint(words(name))
    }


def is_identifier(name: str) -> bool:
    first, *_, last = words(name) * 2 or ["", ""]
    term = not _is_phrase(name)
    scored = last == "index" and len(words(name)) > 2  # as "Customer satisfaction index" is
    return (
        (last in _IDENTIFIERS and (term or last != "code"))
        or first == "id"
        or (first in _THINGS and last in _NUMBERINGS and term and not scored)
        or (len(words(name)) == 1 and last.removesuffix("id") in _THINGS)
    )


def may_be_identifier(name: str) -> bool:
    """Such as "studyid", but not "lipid"."""
    return name.endswith(("id", "ID")) and not pattern("identifiers", "ending_in_id", "{}$").search(
        name
    )


def is_numbering(name: str) -> bool:
    """A name such as "No.", which names a measurement too unless the values all differ."""
    return name.strip() == "#" or " ".join(words(name)) in _NUMBERINGS


def is_label(name: str) -> bool:
    heading = " ".join(words(name))
    return heading in _THINGS or heading in word_set("identifiers", "labels")


def is_description(label: str) -> bool:
    return words(label) == ["units"] or is_limit(label)


def is_limit(label: str) -> bool:
    return bool(_LIMIT.fullmatch(_limit_words(label)))


def may_be_limit(label: str) -> bool:
    return is_limit(label) or _limit_words(label) in _SHORT_LIMITS


def _limit_words(label: str) -> str:
    """Nothing for a cell such as >LOQ, which is a result and no label."""
    compares = any(sign in _BRACKETED.sub("", label) for sign in "<>≤≥")
    return "" if compares else " ".join(words(label.replace("LoD", "LOD").replace("LoQ", "LOQ")))


def is_quantification_limit(text: str) -> bool:
    """Whether a limit is the one of quantification, which is higher than the one of detection."""
    return bool(_QUANTIFICATION.search(text))


def are_concentrations(texts: Sequence[str]) -> bool:
    analytes = {re.split(r"[\W_]", text)[0] for text in texts} & _ANALYTES
    return len(analytes) > 1 or any(map(_CONCENTRATION.search, texts))


def is_place(name: str) -> bool:
    return not _PLACES.isdisjoint(words(name))


def _is_phrase(name: str) -> bool:
    """As "Distance to site", "Cigarettes/day" and "Cigarettes a day" are."""
    found = words(name)
    if len(found) == 3 and found[0] in _KINDS and found[1] in _LINKS:  # "Type de site"
        return False
    before, over = set(found[:-1]), words(_BRACKETED.sub("", name).rpartition("/")[0])
    rate = bool(over) and (over[-1] not in _CLASSES or over[-1] == "species" or is_period(name))
    return rate or len(found) > _LONGEST_TERM or "a" in found[1:-1] or bool(before & _LINKS)


def may_be_class(name: str) -> bool:
    """Whether a name ends in a word for a class, and is no amount, rate, rating or sentence."""
    *before, last = words(name) or [""]
    rated = last in _AMBIGUOUS and not _OF_RATINGS.isdisjoint(before)
    return last in _CLASSES and _AMOUNTS.isdisjoint(before) and not (rated or _is_phrase(name))


def is_class(name: str) -> bool:
    """Whether the name alone settles it, as "soil type" does and "sleep hour" does not."""
    if not may_be_class(name):
        return False
    *before, last = (word for word in words(name) if not word.isdigit())
    plain = last not in _AMBIGUOUS | _PERIODS
    return plain or not before or before[-1] in _OF_CLASSES | _CLASSES | _THINGS | _LINKS


def is_period(name: str) -> bool:
    return not _PERIODS.isdisjoint(words(name)[-1:])


def is_target(name: str) -> bool:
    return not _TARGETS.isdisjoint(words(name))


def is_date(name: str) -> bool:
    return not _DATES.isdisjoint(words(name)) and "to" not in words(name)


def is_time(name: str) -> bool:
    return not _TIMES.isdisjoint(words(name))


def may_be_total(text: str) -> bool:
    lowered = text.lower()
    # In thousands of labels at once, a letter is looked for many times faster than a word.
    has = lowered.__contains__
    return any(has(stem) for stem in _TOTAL_STEMS if len(text) < 1000 or all(map(has, stem)))


def is_total(name: str) -> bool:
    return not _TOTALS.isdisjoint(words(name))


def is_plain_total(name: str) -> bool:
    return is_total(name) and set(words(name)) <= _TOTALS | word_set("summaries", "total_modifiers")


def is_statistic(name: str) -> bool:
    found = set(words(name)) - {"standard", "st"}
    return bool((found and found <= _STATISTICS | _TOTALS) or quantile_in(name))


def quantile_in(label: str) -> float | None:
    """The quantile that a label names: 0.25 for "25%", "Q1" or "lower quartile"."""
    if not (match := _QUANTILE.fullmatch(label)):
        return None
    if match["side"]:
        return 0.25 if match["side"].lower() in ("lower", "first") else 0.75
    return float(match[match.lastindex or 0]) / (4 if match["quartile"] or match["nth"] else 100)


def extreme_in(label: str) -> str | None:
    """The extreme that a label names, as "min" or "max"."""
    return next((w[:3] for w in words(label) if w in ("min", "max", "minimum", "maximum")), None)


def mentions_statistic(label: str) -> bool:
    """As "Upland SD" and "S.E.M." do."""
    found = words(label)
    initials = "".join(word for word in found if len(word) == 1)
    return not _STATISTICS.isdisjoint([*found, initials]) or bool(quantile_in(label))


def is_remark(name: str) -> bool:
    return not _REMARKS.isdisjoint(word.removesuffix("s") for word in words(name))


def unnamed(position: int) -> str:
    return f"Column {position + 1}"


def distinct(names: Iterable[str]) -> list[str]:
    """Blank names filled in, and repeats numbered: "left", "left (2)"."""
    given = [name or unnamed(position) for position, name in enumerate(names)]
    taken = set(given)
    if len(taken) == len(given):
        return given
    seen: Counter[str] = Counter()
    for position, name in enumerate(given):
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            given[position] = f"{name} ({seen[name]})"
    return given
