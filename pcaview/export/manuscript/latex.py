"""Tables as LaTeX, with the rules of the booktabs package."""

import re
import unicodedata

from pcaview.model.text_tables import TextTable

_MOST_ON_A_PAGE = 40  # lines
_LINE, _NAMES = 345, 45  # points: the text of an article, and the least room for the names
# A size of type → the points that a character takes, and those on each side of a cell.
_SIZES = {"small": (4.9, 5), "scriptsize": (4.1, 2), "tiny": (3.5, 1.5)}
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
_SYMBOLS = {"−": "-", "≤": r"\leq", "≥": r"\geq", "µ": r"\mu", "<": "<", ">": ">", "|": "|"}


def _greek_command(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    return "\\" + (name.capitalize() if letter.isupper() else name.lower())


_MATH = {
    **_SYMBOLS,
    **{letter: _greek_command(letter) for letter in _GREEK},
    **{mark: f"^{{{plain}}}" for mark, plain in zip("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻", "0123456789+-", strict=True)},
    **{mark: f"_{{{digit}}}" for digit, mark in enumerate("₀₁₂₃₄₅₆₇₈₉")},
}
_ESCAPES = str.maketrans(
    {
        **{letter: f"\\{letter}" for letter in "&%$#_{}"},
        # After the end of a row, these would be read as its options.
        **{letter: f"{{{letter}}}" for letter in "[]*"},
        **{letter: f"${command}$" for letter, command in _MATH.items()},
        **dict.fromkeys(map(chr, [*range(32), *range(127, 160)]), ""),
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        '"': "''",
    }
)


def escape(text: str) -> str:
    """Other scripts, such as Chinese, stay as they are and need XeLaTeX or LuaLaTeX."""
    escaped = unicodedata.normalize("NFC", " ".join(text.split())).translate(_ESCAPES)
    return re.sub("-(?=-)", "-{}", escaped)


def as_latex(tables: list[TextTable]) -> str:
    return "\n".join(["% Needs \\usepackage{booktabs,longtable}", *map(_table, tables)])


def _table(table: TextTable) -> str:
    longest, *lengths = (max(map(len, it)) for it in zip(table.header, *table.rows, strict=True))
    for name, (letter, margin) in _SIZES.items():
        size = rf"\{name}\setlength{{\tabcolsep}}{{{margin}pt}}"
        room = _LINE - letter * sum(lengths) - 2 * margin * (len(lengths) + 1)
        if room >= min(letter * longest, _NAMES * (1 + (name == "small"))):
            break
    room = max(room, _NAMES)
    wraps = letter * longest > room
    columns = (rf"p{{{room / _LINE:.2f}\linewidth}}" if wraps else "l") + "r" * len(lengths)

    def line(row: int, cells: list[str]) -> str:
        parts = [
            rf"\textbf{{\boldmath {escape(cell)}}}"
            if cell and (row, column) in table.bold
            else escape(cell)
            for column, cell in enumerate(cells)
        ]
        rule = "\\midrule\n" * (row == table.summary_start)
        return rule + "\\raggedright{}" * wraps + " & ".join(parts) + r" \\"

    caption = rf"\caption{{{escape(table.title)}}}"
    head = [r"\toprule", line(-1, table.header), r"\midrule"]
    body = [*(line(row, cells) for row, cells in enumerate(table.rows)), r"\bottomrule"]
    note = [rf"\par\smallskip\noindent\parbox{{\linewidth}}{{\footnotesize {escape(table.note)}}}"]
    note *= bool(table.note)
    height = sum(1 + wraps * int(letter * len(row[0]) / room) for row in table.rows)
    if height > _MOST_ON_A_PAGE:
        lines = [rf"{{{size}", rf"\begin{{longtable}}{{{columns}}}", rf"{caption} \\", *head]
        lines += [r"\endfirsthead", *head, r"\endhead", *body, r"\end{longtable}", *note, "}"]
    else:
        lines = [r"\begin{table}[htbp]", rf"\centering{size}", caption]
        lines += [rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\end{tabular}"]
        lines += [*note, r"\end{table}"]
    return "\n".join(lines) + "\n"
