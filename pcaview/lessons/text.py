"""The words of the lessons, read from `resources/lessons/`. Its README describes the files."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from string import Formatter
from typing import Any

from pcaview.assets import asset

# Words; a fraction, as its numerator and denominator; or a matrix, as its rows.
FormulaPart = str | list[str] | list[list[str]]


class SlideKind(StrEnum):
    LEARN = "Learn"
    PREDICT = "Predict"
    TRY = "Try"
    REVEAL = "Reveal"
    YOUR_DATA = "Your data"
    TAKEAWAY = "Takeaway"


@dataclass(frozen=True)
class SlideText:
    kind: SlideKind
    title: str
    caption: str
    notes: str = ""  # for the teacher's screen
    formula: Sequence[FormulaPart] = ()
    code: str = ""
    readouts: Sequence[Sequence[str]] = ()  # a name, a value, and perhaps a colour of the theme
    slider: str = ""
    choices: Sequence[str] = ()
    answer: str = "Answer"  # what to call it, where it is a number


@cache
def read_text(name: str) -> Mapping[str, Any]:
    return tomllib.loads(asset(f"lessons/{name}.toml").read_text("utf-8"))


class AttributeFormatter(Formatter):
    """Fills each `{name}` from an attribute of one object. Numbers get a true minus sign."""

    def __init__(self, source: object) -> None:
        self._source = source

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return args[key] if isinstance(key, int) else getattr(self._source, key)

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, float):
            return format(value, f"z{format_spec}").replace("-", "−")
        return format(value, format_spec)

    def fill(self, text: Any) -> Any:
        """A string, or lists of strings to any depth."""
        return self.format(text) if isinstance(text, str) else [*map(self.fill, text)]
