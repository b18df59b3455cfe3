"""What the names of sample columns show: blocks of quantities, replicates and shared parts."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from pcaview.data import names as naming
from pcaview.data.alternatives import option_name
from pcaview.data.vocabulary import pattern, section, word_set

_BOUNDARY = re.compile(r"[\s_.:/\\|-]+")
_DIGITS = re.compile(r"\d+|(?<=[\W_])[A-Za-z]$")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_SAMPLE = pattern("orientation", "samples", r"(?:^|[\W_]){}[\W_]?[a-z]?\d")
_LEAST_BLOCK = 3  # columns
_MOST_FOR_BLOCKS = 5000  # columns
_LEAST_SHARED = 6  # characters that are worth removing
MOSTLY = 0.8  # of the names


def mostly(expression: re.Pattern[str], texts: Sequence[str]) -> bool:
    return sum(bool(expression.search(text)) for text in texts) >= MOSTLY * len(texts)


def are_samples(names: Sequence[str]) -> bool:
    """Such as "Patient 3", "GSM1275862" or "liver.bam"."""
    accession = pattern("orientation", "accessions")
    found = sum(bool(_SAMPLE.search(name) or accession.search(name)) for name in names)
    return found >= MOSTLY * len(names)


def stem(name: str) -> str:
    """The name without the number or letter of a replicate."""
    return _DIGITS.sub("", name)


def replicate_groups(names: Sequence[str]) -> int:
    """Two for "dry 1", "dry 2", "wet 1" and "wet 2", and zero if most names stand alone."""
    stems = Counter(map(stem, names))
    shared = [count for text, count in stems.items() if count > 1 and any(map(str.isalpha, text))]
    return len(shared) if sum(shared) >= MOSTLY * len(names) else 0


def are_numbered(names: Sequence[str]) -> bool:
    return mostly(re.compile(r"\d"), names)


def are_periods(names: Sequence[str]) -> bool:
    """Whether the columns are years, weeks, ages or the like."""
    periods = word_set("orientation", "periods")
    found = sum(bool(_YEAR.search(n)) or not periods.isdisjoint(naming.words(n)) for n in names)
    return 2 * found > len(names)


def blocks(names: Sequence[str]) -> dict[str, dict[str, str]]:
    """The quantities that are given for each sample, with the measured one first.

    "Intensity A" and "Peptides A" give {"Intensity": {"Intensity A": "A"}, "Peptides": …}.
    """
    measured: list[str] = section("sample_blocks")["measured"].split()
    auxiliary = word_set("sample_blocks", "auxiliary")
    quantities = auxiliary.union(measured)
    text = " ".join(names).lower() if len(names) <= _MOST_FOR_BLOCKS else ""
    if not any(word in text for word in quantities):
        return {}
    found: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for name in names:
        found["", ""][name] = name
        for cut in _BOUNDARY.finditer(name):
            found[name[: cut.end()], ""][name] = name[cut.end() :]
            found["", name[cut.start() :]][name] = name[: cut.start()]

    def words(affixes: tuple[str, str]) -> set[str]:
        return set(re.findall(r"[^\W\d_]+", "".join(affixes).lower()))

    def rank(affixes: tuple[str, str]) -> tuple[bool, int]:
        places = (at for at, word in enumerate(measured) if word in words(affixes))
        return bool(words(affixes) & auxiliary), next(places, len(measured))

    known = quantities | word_set("sample_blocks", "modifiers")
    large = [key for key, block in found.items() if len(block) >= _LEAST_BLOCK]

    def samples_of(key: tuple[str, str]) -> set[str]:
        """The prefix "LFQ " leaves "intensity A", which is not a sample's name."""
        beside = 0 if key[0] else -1
        return {s for s in found[key].values() if _BOUNDARY.split(s.lower())[beside] not in known}

    named = [key for key in large if words(key) & quantities and words(key) <= known]
    named.sort(key=lambda key: (rank(key), -len(found[key])))
    samples = next((s for s in map(samples_of, named) if len(s) >= _LEAST_BLOCK), None)
    if not samples:
        return {}
    complete = {
        option_name("".join(key)).strip("_./|- ") or "Values": block
        for key in sorted(large, key=rank)
        if len(block := {n: s for n, s in found[key].items() if s in samples})
        >= max(_LEAST_BLOCK, MOSTLY * len(samples))
    }
    return complete if len(complete) > 1 or 2 * len(samples) > len(names) else {}


def shortened(names: Sequence[str]) -> list[str]:
    """Without the folder, file extension or other long part that all of them share."""

    def shared(texts: Sequence[str]) -> int:
        start, last = min(texts), max(texts)
        while not last.startswith(start):
            start = start[:-1]
        length = max((cut.end() for cut in _BOUNDARY.finditer(start)), default=0)
        of_a_file = re.search(
            r"[/\\]$|^[A-Za-z]{2,}\.$", start[:length]
        )  # a folder or an extension
        return length if length >= _LEAST_SHARED or of_a_file else 0

    short = list(names)
    for step in (1, -1):
        length = shared([name[::step] for name in short])
        rest = [name[::step][length:][::step] for name in short]
        if all(any(map(str.isalpha, name)) for name in rest):
            short = rest
    return short
