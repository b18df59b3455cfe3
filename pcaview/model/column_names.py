"""Column names as users type them, and the numbers that they hold."""

import re
from collections import Counter
from collections.abc import Collection

from pcaview.model.query import unknown_column

MOST_PARTS = 8  # of a name that holds commas
# The text before the number, the number, and the text after it, which may be a unit such as cm-1.
NUMBERED = re.compile(r"(\D*?)(\d+(?:[.,]\d+)?)(\D*(?:-1)?\D*)")


def number_in(name: str) -> float | None:
    match = NUMBERED.fullmatch(name)
    return match and float(match[2].replace(",", ".")) * (-1 if match[1] in ("-", "−") else 1)


def column_name(typed: str, known: Collection[str]) -> str:
    plain = " ".join(typed.split())
    found = (
        typed if typed in known else next((n for n in known if " ".join(n.split()) == plain), None)
    )
    if found is None:
        raise unknown_column(plain, known)
    return found


def column_names(text: str, known: Collection[str]) -> list[str]:
    """Separated by commas. A name may hold commas too, so the longest match is taken."""
    parts, names, known = text.split(","), [], dict.fromkeys(known)
    while parts:
        counts = range(min(len(parts), MOST_PARTS), 1, -1)
        count = next((n for n in counts if ",".join(parts[:n]).strip() in known), 1)
        if typed := ",".join(parts[:count]).strip():
            names.append(column_name(typed, known))
        del parts[:count]
    return names


def item_names(text: str, known: Collection[str]) -> list[str]:
    """A question is long, so its first word will do if no other name starts with that."""
    firsts = {name: name.partition(" ")[0].rstrip(".:)") for name in known}
    uses = Counter(firsts.values())
    full = {word: name for name, word in firsts.items() if uses[word] == 1} | {
        it: it for it in known
    }
    return [full[name] for name in column_names(text, full)]
