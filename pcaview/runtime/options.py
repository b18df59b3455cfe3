"""Each choice is declared once, as a field of a frozen dataclass.

The window's control, the command line's flag and the project's key and check all follow from
that declaration.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from enum import StrEnum
from functools import cache
from types import NoneType
from typing import Any, TypeVar, get_args, get_type_hints

from pcaview.runtime.errors import UserError

T = TypeVar("T")


class Section(StrEnum):
    """The sections of the options panel, in the order of the calculation."""

    DATA = "Data"
    ANALYSIS = "Analysis"
    APPEARANCE = "Appearance"


@dataclass(frozen=True)
class Declaration:
    key: str  # in a project file, so it never changes
    limits: tuple[float, float] | None = None
    valid: Callable[[Any], bool] = lambda value: True
    label: str = ""  # of the control; without one there is no control
    help: str = ""
    section: Section = Section.ANALYSIS
    advanced: bool = False  # whether the control is hidden until its section is expanded
    kinds: tuple[str, ...] = ()  # of table; for any other kind the control is advanced
    applies: Callable[[Any], object] = lambda snapshot: True
    choices: Mapping[Any, str] = field(default_factory=dict)  # value → label
    flags: str = ""  # on the command line, separated by spaces
    shortcuts: tuple[str, ...] = ()  # choices that are also flags of their own
    example: str = ""  # of the text to type
    parse: Callable[[str], Any] | None = None  # from that text; raises ValueError
    format: Callable[[Any], str] = str  # back to that text

    def accepts(self, value: Any) -> bool:
        within = value is None or not self.limits or self.limits[0] <= value <= self.limits[1]
        return within and self.valid(value)


@dataclass(frozen=True)
class Option:
    """A declared field."""

    owner: type
    attribute: str
    type: Any
    default: Any
    declared: Declaration

    def from_text(self, text: str) -> Any:
        declared = self.declared
        kind = next(each for each in get_args(self.type) or [self.type] if each is not NoneType)
        with suppress(ValueError):
            value = (declared.parse or kind)(text)
            if declared.accepts(value) and value in (declared.choices or [value]):
                return value
        if declared.choices:
            expected = f"It must be one of {', '.join(declared.choices)}."
        elif declared.limits:
            low, high = (f"{end:,}" if kind is int else f"{end:g}" for end in declared.limits)
            expected = f"It must be a {'whole ' * (kind is int)}number from {low} to {high}."
        else:
            expected = declared.help
        raise UserError(f"“{text}” is not a valid value. {expected}")


def option(default: T, key: str, label: str = "", help: str = "", **more: Any) -> T:
    """A dataclass field. The other arguments are those of `Declaration`."""
    declared = Declaration(key, label=label, help=help, **more)
    return field(default_factory=lambda: default, metadata={Declaration: declared})


def appearance(default: T, key: str, label: str, help: str, **more: Any) -> T:
    """An option that changes only the plot."""
    return option(default, key, label, help, section=Section.APPEARANCE, **more)


@cache
def options_of(owner: type) -> tuple[Option, ...]:
    def found() -> Iterator[Option]:
        hints = get_type_hints(owner)
        for each in fields(owner):
            if Declaration in each.metadata:
                default = each.default_factory()  # type: ignore[operator]
                yield Option(
                    owner, each.name, hints[each.name], default, each.metadata[Declaration]
                )

    return tuple(found())
