"""Finding rows by a query: `Gentoo`, `sex = female`, `mass > 4000 and year != 2007`."""

import operator
import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import reduce
from typing import Any

import numpy as np

from pcaview.core.arrays import Mask
from pcaview.data.table import Role, Table
from pcaview.runtime.errors import UserError

_RELATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "!=": operator.ne,
    "≠": operator.ne,
    "<=": operator.le,
    "≤": operator.le,
    ">=": operator.ge,
    "≥": operator.ge,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_RELATION = re.compile("|".join(_RELATIONS))


def matching(table: Table, query: str) -> Mask:
    """Conditions joined by `and`, or words to find in the labels and groups. Case is ignored."""
    return reduce(operator.and_, (_matching(table, each) for each in _conditions(table, query)))


def rewritten(table: Table, query: str, change: Callable[[str, str], tuple[str, str]]) -> str:
    """`change` gets each condition's column and value. Plain words have the column ""."""

    def condition(text: str) -> str:
        name, relation, value = _condition(table, text) or ("", "", text)
        new = change(name, value)
        return text if new == (name, value) else f" {relation} ".join(new).strip()

    return " and ".join(map(condition, _conditions(table, query)))


def _conditions(table: Table, query: str) -> list[str]:
    parts = re.split(r"\s+and\s+", query.strip())
    # "Trinidad and Tobago" is one name: an `and` divides only before another condition.
    conditions = parts[:1]
    for part in parts[1:]:
        if _RELATION.search(part) and not _condition(table, f"{conditions[-1]} and {part}", True):
            conditions.append(part)
        else:
            conditions[-1] += f" and {part}"
    return conditions


def unknown_column(name: str, names: Iterable[str]) -> UserError:
    close = get_close_matches(name, list(names), n=1)
    hint = f" Did you mean “{close[0]}”?" if close else ""
    return UserError(f"The table has no column called “{name}”.{hint}")


def _matching(table: Table, text: str) -> Mask:
    if condition := _condition(table, text):
        return _compare(table, *condition)
    words, found = text.casefold(), np.zeros(table.rows, bool)
    for name in table.names:
        if table.roles[name] in (Role.LABEL, Role.GROUP):
            # A number is matched whole: 1 must not find 10 and 21.
            test = operator.contains if name in table.texts else operator.eq
            found |= _by_level(table, name, test, words)
    if not found.any() and (relation := _RELATION.search(text)):
        raise unknown_column(text[: relation.start()].strip(), table.names)
    return found


def _condition(table: Table, text: str, last: bool = False) -> tuple[str, str, str] | None:
    """Column, relation and value. A name may hold a relation's sign, so each is tried in turn."""
    relations = list(_RELATION.finditer(text))
    for relation in relations[-1:] if last else relations:
        start = text[: relation.start()].strip()
        typed = start.casefold()
        exact = [name for name in table.names if name.casefold() == typed]
        begun = [name for name in table.names if typed and name.casefold().startswith(typed)]
        if exact or len(begun) == 1:
            name = start if start in exact else (exact or begun)[0]
            return name, relation.group(), text[relation.end() :].strip()
    return None


def _compare(table: Table, name: str, relation: str, value: str) -> Mask:
    test = _RELATIONS[relation]
    if name in table.texts:
        return _by_level(table, name, test, value.casefold())
    try:
        number = float(value.replace("−", "-"))
    except ValueError:
        raise UserError(
            f"“{name}” contains numbers, but “{value}” is not a number. Write one such as 1250.5."
        ) from None
    values = table.values(name)
    return test(values, number) & ~np.isnan(values)


def _by_level(table: Table, name: str, test: Callable[[str, str], bool], value: str) -> Mask:
    categories = table.categories(name)
    passes = [test(level.casefold(), value) for level in categories.levels]
    return np.array([*passes, False])[categories.codes]
