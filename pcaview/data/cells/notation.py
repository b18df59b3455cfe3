"""One cell, as people write numbers."""

import math
import re
from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from pcaview.data.vocabulary import pattern, section, word_set


class CellType(IntEnum):
    BLANK = 0
    NUMBER = 1
    LIMIT = 2  # <0.005
    MISSING = 3
    ERROR = 4  # #DIV/0!, or an infinity
    WORD = 5
    UNDETECTED = 6  # <LOD
    AMBIGUOUS = 7  # n.d., which is "not detected" to some and "no data" to others


class ParsedCell(NamedTuple):
    kind: CellType
    with_point: float = math.nan  # the value if the decimal mark is a point; NaN if it cannot be
    with_comma: float = math.nan
    unit: str = ""


MISSING_TEXT = word_set("cells", "missing_text")
_MISSING = pattern("cells", "missing")
_ERROR = re.compile(r"#[^\W\d][\w/]*[!?]|#N/[ADV]|#NV|#{3,}|Err:\d+|[-+]?(?i:inf|infinity|∞)")
_UNDETECTED = pattern("cells", "undetected")
_UNCLEAR = pattern("cells", "undetected_or_missing")
_WITH_ITS_LIMIT = re.compile(
    r"(\D+?) ?[(\[<=] ?<? ?([0-9.,]*[0-9](?: ?[^\W\d]+/\w+)?)[)\]]?"
)  # ND (0.05)
_BELOW = pattern("cells", "below", r"{} ?(?=[.,]?\d)")
_ABOVE = pattern("cells", "above", r"{} ?(?=[.,]?\d)")
_LIMIT_NAME = pattern("cells", "limit", "(?={}$)")
# What follows a value without being part of it.
UNCERTAINTY = re.compile(r" ?(?:±|\+/-) ?[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?(?: ?%| ?[a-e]{1,3}$)?")
FOOTNOTE_MARKS = re.compile(r" ?[*†‡§ᵃᵇᶜᵈᵉ]+$| ?[(\[][bepr][)\]]$", re.IGNORECASE)
# Statistical offices write “12.5 p” for a provisional value, and papers “12.5 ab” for a group.
FLAG = re.compile(r"(?<=\d) (?:[a-fpru]{1,2}|[nsz])$")
_PLAIN = re.compile(r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")
_CURRENCY = "|".join(section("cells")["currencies"])
_DECORATED = re.compile(
    rf"""(?P<limit>[<>≤≥]=?)?\ ?
    (?P<before>[-+(]?)\ ?(?P<currency>{_CURRENCY})?\ *(?P<sign>[-+(]?)
    (?P<digits>[.,]?[0-9](?:[0-9.,'\ ]*[0-9])?\.?)(?:[eE](?P<power>[-+]?[0-9]+)|D(?P<d>[-+][0-9]+))?
    (?P<after>[-)]?)\ ?
    (?P<unit>{_CURRENCY}|[%‰]|(?:°|[^\W\d_])[\w/°%·.^]{{0,11}})?(?P<end>[-)]?)""",
    re.VERBOSE,
)
_SIGNS = {"": 1, "+": 1, "-": -1, "()": -1}
_ENOUGH_MARKS = 8
_LONGEST_NUMBER = 64
_ASCII = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "−–‐‑\u00a0\u202f\u2009\u3000’", "----    '"
)


def _digits_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    grouped = rf"[1-9]\d{{0,2}}([{thousands}' ])(?:\d{{3}}\1|\d\d\1(?=\d\d))*\d{{3}}"
    return re.compile(rf"(?:{grouped}|\d*)(?:[{decimal}]\d*)?")


_WITH_POINT = _digits_pattern(".", ",")
_WITH_COMMA = _digits_pattern(",", ".")
_POINT_TO_PLAIN = str.maketrans("", "", ",' ")
_COMMA_TO_PLAIN = str.maketrans(",", ".", ".' ")


def cell_type(text: str) -> CellType:
    return CellType.NUMBER if _PLAIN.fullmatch(text) else parse(text).kind


def parse(text: str) -> ParsedCell:
    if not text:
        return ParsedCell(CellType.BLANK)
    if not text.isascii():
        text = text.translate(_ASCII)
    if len(text) <= _LONGEST_NUMBER and (match := _DECORATED.fullmatch(text)):
        return _number(match)
    if len(text) <= _LONGEST_NUMBER and (match := _annotated(text)):
        return _number(match)
    if (match := _WITH_ITS_LIMIT.fullmatch(text)) and _marked(match[1]):
        return parse(f"<{match[2]}")
    if kind := _marked(text.rstrip("*")):
        return ParsedCell(kind)
    if _MISSING.fullmatch(text):
        return ParsedCell(CellType.MISSING)
    return ParsedCell(CellType.ERROR if _ERROR.fullmatch(text) else CellType.WORD)


def with_sign(text: str) -> str:
    """“less than 0.5” as <0.5, and “LOD” as <LOD.

    It is only for cells among numbers, because “Under 5” and “LOD” also name groups and columns.
    """
    for sign, words in (("<", _BELOW), (">", _ABOVE), ("<", _LIMIT_NAME)):
        if match := words.match(text):
            return sign + text[match.end() :]
    return text


def _marked(text: str) -> CellType | None:
    if _UNDETECTED.fullmatch(text):
        return CellType.UNDETECTED
    return CellType.AMBIGUOUS if _UNCLEAR.fullmatch(text) else None


def _annotated(text: str) -> re.Match[str] | None:
    bare = UNCERTAINTY.sub("", FOOTNOTE_MARKS.sub("", text), count=1)
    return _DECORATED.fullmatch(bare) if bare != text and text[0] != "±" else None


def _number(match: re.Match[str]) -> ParsedCell:
    limit, before, currency, sign, digits, power, fortran, after, unit, end = match.groups("")
    factor: float | None = _SIGNS.get(before + sign + after + end)
    point, comma = _WITH_POINT.fullmatch(digits), _WITH_COMMA.fullmatch(digits)
    hyphenated = after == "-" and unit.isalpha()  # 1-Jan
    if not factor or hyphenated or not (point or comma):
        return ParsedCell(CellType.WORD)
    if limit.startswith(("<", "≤")) and factor > 0:  # half of a negative limit lies above it
        factor /= 2
    power = f"e{power or fortran or 0}"
    with_point = factor * float(digits.translate(_POINT_TO_PLAIN) + power) if point else math.nan
    with_comma = factor * float(digits.translate(_COMMA_TO_PLAIN) + power) if comma else math.nan
    if math.isinf(with_point) or math.isinf(with_comma):
        return ParsedCell(CellType.ERROR)
    unit = unit.removesuffix("s") if len(unit) > 3 else unit  # 1 day, 2 days
    return ParsedCell(
        CellType.LIMIT if limit else CellType.NUMBER, with_point, with_comma, currency + unit
    )


def stated_limit(text: str, decimal: str) -> float:
    """A cell of a row of detection limits, where <0.01 and 0.01 say the same."""
    written = parse(text.lstrip("<≤ "))
    usual, other = written[1:3] if decimal == "." else written[2:0:-1]
    return other if math.isnan(usual) else usual


def is_currency(unit: str) -> bool:
    return bool(re.fullmatch(_CURRENCY, unit))


def infer_decimal(
    columns: Sequence[Sequence[str]], separator: str | None
) -> tuple[str, str | None]:
    """The decimal mark, and a cell such as 1,234 if nothing in the table settles how to read it."""
    marked = [cell for cells in columns for cell in cells if "," in cell or "." in cell]
    if separator != ";" and not any("," in cell or cell.count(".") > 1 for cell in marked):
        return ".", None
    points = commas = 0
    doubt = None
    for cell in marked:
        _, with_point, with_comma, _ = parse(cell)
        points += math.isnan(with_comma) and not math.isnan(with_point)
        commas += math.isnan(with_point) and not math.isnan(with_comma)
        if abs(with_point - with_comma) > 0:
            doubt = doubt or cell
    if points or commas or not doubt:
        return "," if commas > points else ".", None
    mark, other = (",", ".") if "," in doubt else (".", ",")
    # Three decimals every time, beside none at all in the same column, are thousands.
    uneven = len(marked) >= _ENOUGH_MARKS and any(
        any(map(str.isdigit, cells)) and any(mark in cell for cell in cells) for cells in columns
    )
    return other if uneven or (mark == "," and separator != ";") else mark, doubt
