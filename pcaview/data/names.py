"""What the name of a column, or the label of a row, says about it."""

import re
from collections import Counter
from collections.abc import Iterable

_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")
_BRACKETED = re.compile(r"\(.*?\)|\[.*?\]")


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_THINGS = _set(
    "sample subject patient participant respondent customer client user student employee person "
    "individual specimen animal case record row obs observation item order serial run plot "
    "account phone product gene station store player"
)
_IDENTIFIERS = _set("id uid uuid identifier zip zipcode postcode fips isbn barcode code 编号 序号")
_NUMBERINGS = _set("no nr num number index idx key")
_AMOUNTS = _set("per of n count total")
_TARGETS = _set(
    "class classe klasse clase target label group groupe gruppe grupo species cluster category "
    "diagnosis outcome condition treatment cultivar variety digit 类别 组"
)
_CLASSES = _TARGETS | _set(
    "code type kind sex gender batch block site region origin status cohort replicate rep plate "
    "pclass chr chromosome year yr année annee jahr año ano month season weekday "
    "day hour quarter channel segment pop"
)
_DATES = _set("date datum fecha datetime timestamp dob")
_TIMES = _set("time created updated epoch day")
_TOTALS = _set(
    "total totals totale totaal totaux subtotal sum somme summe suma soma gesamt insgesamt mean "
    "average avg moy moyenne mittelwert durchschnitt promedio média 合计 总计 合計 平均 итого всего"
)
_STATISTICS = _set(
    "min max minimum maximum median sd std stdev stddev stderr rsd dev deviation se sem "
    "error var variance cv range count n all overall media"
)
_REMARKS = _set("note comment remark flag observation bemerkung kommentar remarque nota")
_TELLING = _THINGS.union(
    _IDENTIFIERS, _NUMBERINGS, _CLASSES, _DATES, _TIMES, [thing + "id" for thing in _THINGS]
)
# Every total's name holds one of these, and a plain search for them is far quicker than `words`.
_TOTAL_STEMS = [a for a in _TOTALS if not any(b != a and b in a for b in _TOTALS)]


def words(name: str) -> list[str]:
    """The words of `PassengerId (new)` are "passenger" and "id"."""
    return [word.lower() for word in _WORD.findall(_BRACKETED.sub("", name))]


def telling(names: Iterable[str]) -> set[str]:
    """The few names, of perhaps 20,000, that are worth asking about."""
    return {name for name in names if name == "#" or not _TELLING.isdisjoint(words(name))}


def says_identifier(name: str) -> bool:
    first, *_, last = words(name) * 2 or ["", ""]
    return (
        last in _IDENTIFIERS
        or first == "id"
        or (first in _THINGS and last in _NUMBERINGS)
        or (len(words(name)) == 1 and last.removesuffix("id") in _THINGS)
    )


def says_numbering(name: str) -> bool:
    """A name such as "No.", which names a measurement too unless the values all differ."""
    return name.strip() == "#" or " ".join(words(name)) in _NUMBERINGS


def says_label(name: str) -> bool:
    heading = " ".join(words(name))
    return heading in _THINGS or heading in ("id", "name", "country", "wavelength", "sample name")


def says_description(label: str) -> bool:
    return " ".join(words(label)) in ("units", "detection limit", "lod", "loq", "mdl")


def says_class(name: str) -> bool:
    found = words(name)
    return bool(found) and found[-1] in _CLASSES and _AMOUNTS.isdisjoint(found)


def says_target(name: str) -> bool:
    return not _TARGETS.isdisjoint(words(name))


def says_date(name: str) -> bool:
    return not _DATES.isdisjoint(words(name)) and "to" not in words(name)


def says_time(name: str) -> bool:
    return not _TIMES.isdisjoint(words(name))


def may_say_total(text: str) -> bool:
    lowered = text.lower()
    # In thousands of labels at once, a letter is looked for many times faster than a word.
    has = lowered.__contains__
    return any(has(stem) for stem in _TOTAL_STEMS if len(text) < 1000 or all(map(has, stem)))


def says_total(name: str) -> bool:
    return not _TOTALS.isdisjoint(words(name))


def says_only_total(name: str) -> bool:
    return says_total(name) and set(words(name)) <= _TOTALS | {"grand", "sub", "column", "général"}


def says_statistic(name: str) -> bool:
    found = set(words(name)) - {"standard", "st"}
    return bool(found) and found <= _STATISTICS | _TOTALS


def mentions_statistic(label: str) -> bool:
    """As "Upland SD" and "S.E.M." do."""
    found = words(label)
    return not _STATISTICS.isdisjoint([*found, "".join(w for w in found if len(w) == 1)])


def says_remark(name: str) -> bool:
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
