"""Tables as LaTeX, with the rules of the booktabs package."""

import re
import unicodedata

from pcaview.model.text_tables import TextTable

_MOST_ON_A_PAGE = 40  # lines
_LONG_NAME, _MANY_COLUMNS = 28, 8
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
    count, longest = len(table.header) - 1, max((len(row[0]) for row in table.rows), default=0)
    size = r"\scriptsize\setlength{\tabcolsep}{2pt}" if count > _MANY_COLUMNS else r"\small"
    width = max(0.9 - 0.12 * count, 0.22)
    wraps = longest > _LONG_NAME
    columns = (rf"p{{{width:.2f}\linewidth}}" if wraps else "l") + "r" * count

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
    # About 75 letters fit across a page.
    height = sum(1 + wraps * int(len(row[0]) / (75 * width)) for row in table.rows)
    if height > _MOST_ON_A_PAGE:
        lines = [rf"{{{size}", rf"\begin{{longtable}}{{{columns}}}", rf"{caption} \\", *head]
        lines += [r"\endfirsthead", *head, r"\endhead", *body, r"\end{longtable}", *note, "}"]
    else:
        lines = [r"\begin{table}[htbp]", rf"\centering{size}", caption]
        lines += [rf"\begin{{tabular}}{{{columns}}}", *head, *body, r"\end{tabular}"]
        lines += [*note, r"\end{table}"]
    return "\n".join(lines) + "\n"
