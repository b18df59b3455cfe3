"""The field's terms, and where a text uses them."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache

from pcaview.assets import asset


@dataclass(frozen=True)
class Term:
    meaning: str
    pattern: str = ""  # for the ways it is written on screen, if it should be linked there


@cache
def glossary() -> dict[str, Term]:
    entries = tomllib.loads(asset("glossary.toml").read_text("utf-8"))
    return {name: Term(**entries[name]) for name in sorted(entries, key=str.casefold)}


@lru_cache(maxsize=512)
def terms_in(text: str) -> tuple[tuple[int, int, str], ...]:
    """The start, the end and the name of each, where it first appears."""
    names = [name for name, term in glossary().items() if term.pattern]
    names.sort(key=len, reverse=True)  # so that “covariance matrix” wins over “covariance”
    pattern = "|".join(f"({glossary()[name].pattern})" for name in names)
    found = re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", text, re.IGNORECASE)
    first = {names[(match.lastindex or 1) - 1]: match.span() for match in reversed([*found])}
    return tuple((*span, name) for name, span in first.items())
