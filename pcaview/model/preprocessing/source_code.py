"""Pieces of source code that are written in the same way in Python and in R."""

from collections.abc import Sequence

from pcaview.core.arrays import Vector


def packed(start: str, items: Sequence[str], end: str, indent: str = "    ") -> list[str]:
    """A call or a list, on one line if it fits and otherwise filled into several."""
    if len(line := start + ", ".join(items) + end) <= 88:
        return [line]
    lines = [indent]
    for item in items:
        if lines[-1] != indent and len(lines[-1]) + len(item) > 87:
            lines.append(indent)
        lines[-1] += f"{item}, "
    return [start, *(line.rstrip() for line in lines[:-1]), lines[-1].removesuffix(", "), end]


def numerals(values: Vector) -> list[str]:
    return list(map(repr, values.tolist()))


def literal(text: str) -> str:
    """A string that means the same, and nothing more, in Python and in R."""

    def spelt(letter: str) -> str:
        if letter in '"\\':
            return f"\\{letter}"
        if letter.isprintable():
            return letter
        return {"\n": r"\n", "\t": r"\t"}.get(letter, f"\\U{ord(letter):08x}")

    return f'"{"".join(map(spelt, text))}"'
