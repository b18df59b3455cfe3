"""The reader's word lists, which are kept in `resources/vocabulary.toml`."""

import re
import tomllib
from functools import cache
from typing import Any

from pcaview.assets import asset


@cache
def _sections() -> dict[str, dict[str, Any]]:
    return tomllib.loads(asset("vocabulary.toml").read_text(encoding="utf-8"))


def section(name: str) -> dict[str, Any]:
    return _sections()[name]


@cache
def word_set(section_name: str, key: str) -> frozenset[str]:
    """An entry that is a string of words with spaces between them, or a list of phrases."""
    entry = section(section_name)[key]
    return frozenset(entry.split() if isinstance(entry, str) else entry)


@cache
def pattern(section_name: str, key: str, within: str = "{}") -> re.Pattern[str]:
    """An entry that is a list of regular expressions, as one that ignores case.

    The alternatives take the place of `{}` in `within`.
    """
    alternatives = "|".join(section(section_name)[key])
    return re.compile(within.replace("{}", f"(?:{alternatives})"), re.IGNORECASE)
