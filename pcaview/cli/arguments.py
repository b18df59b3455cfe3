"""What the commands accept."""

from argparse import (
    SUPPRESS,
    ArgumentParser,
    ArgumentTypeError,
    BooleanOptionalAction,
    Namespace,
    RawDescriptionHelpFormatter,
)
from functools import partial
from pathlib import Path
from typing import Any, NoReturn

from pcaview import __version__
from pcaview.cli.figure import parse_palette, parse_panels
from pcaview.data.source import Reading
from pcaview.model.document import OPTIONS
from pcaview.model.document.figure_style import Palette
from pcaview.runtime.errors import UserError
from pcaview.runtime.options import Option, Section

VIEW_NAMES = (
    "overview",
    "map",
    "3d",
    "axis",
    "pairs",
    "loadings",
    "variance",
    "rebuild",
    "groups",
    "outliers",
    "cluster",
    "predict",
    "compare",
)
TABLE_NAMES = (
    "scores",
    "loadings",
    "variance",
    "diagnostics",
    "rebuilt",
    "data",
    "top",
    "groups",
    "prediction",
)
_OUTPUTS = {
    "plot": "F.png|tiff|svg|pdf|gif",
    "tables": "F.xlsx|csv|html|tex|txt",
    "report": "F.html|pdf",
    "script": "F.py|ipynb|R",
    "save": "F.pcaview",
}
_COMMANDS = {
    "lesson": "list the lessons, open one, or write its handout",
    "analyze": "print a summary, and write scores or loadings",
    "plot": "draw a view to a file, or animate it as a GIF",
    "tables": "write the results as a workbook or CSV, or a table for a paper",
    "report": "write the figures, findings, tables and methods as one document",
    "script": "write a Python or R script that gives the same numbers",
    "save": "write a project, which holds the table and every choice",
    "launcher": "add pcaview to your applications menu, with its icon and file types",
}


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"pcaview: {message}\nSee `{self.prog} --help`.\n")


def parse(arguments: list[str]) -> Namespace:
    command = arguments[0] if arguments[:1] and arguments[0] in _COMMANDS else None
    others = "\n".join(f"  pcaview {name:8} {does}" for name, does in _COMMANDS.items())
    does = _COMMANDS.get(command or "", "open the window")
    parser = _Parser(
        prog=f"pcaview {command or ''}".strip(),
        description=does[0].upper() + does[1:] + ".",
        epilog=None if command else f"other commands:\n{others}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    if command in (None, "lesson"):
        add("--present", action="store_true", help="full screen, for a class")
    if command == "lesson":
        add("name", metavar="NAME", nargs="?", help="its name or number")
        add("-o", "--output", metavar="F.pdf", type=Path, help="write a handout instead")
        add("--slide", metavar="N", type=_positive, help="write only this slide: PNG, SVG or PDF")
    if command == "launcher":
        add("--remove", action="store_true", help="take it out again")
    if command in ("lesson", "launcher"):
        return parser.parse_args(arguments[1:], Namespace(command=command))
    add(
        "source",
        metavar="SOURCE",
        nargs=None if command else "?",
        help="a table, a project, a picture or a folder of them, the name of an example, "
        "or - for standard input",
    )
    add("more", metavar="MORE", nargs="*", default=[], help="further pictures, or folders of them")
    if command is None:
        add("--version", action="version", version=f"pcaview {__version__}")
        add("--view", choices=(*VIEW_NAMES, "table"))
    if command == "analyze":
        add("--json", action="store_true", help="print one JSON object")
        add("--scores", metavar="F.csv", type=Path, help="write each row's scores")
        add("--loadings", metavar="F.csv", type=Path, help="write the loadings (eigenvectors)")
        add("--apply", metavar="NEW_ROWS", type=Path, help="score this table's rows instead")
    if command in _OUTPUTS:
        add("-o", "--output", metavar=_OUTPUTS[command], type=Path, required=True)
    if command == "report":
        add("--pins", action="store_true", help="write a project's pinned views as a PDF handout")
    if command == "tables":
        add("--table", choices=TABLE_NAMES, help="this one alone")
    if command == "save":
        add("--view", choices=VIEW_NAMES)
    if command == "plot":
        add(
            "--view",
            dest="panels",
            metavar="VIEW,…",
            type=partial(parse_panels, VIEW_NAMES),
            default=[],
            help=f"one view, or several as lettered panels: {', '.join(VIEW_NAMES)}; or a "
            "project's pinned views: pin1, pin2…",
        )
        add("--size", metavar="column|page|slide|WxH", type=_size, default="page", help="in mm")
        add("--dpi", metavar="N", type=_positive, help="of a PNG, a TIFF or a GIF")
        add("--no-caption", action="store_true")
        add("--theme", choices=("light", "dark"), default="light")
    _add_options(parser, draws=command not in ("analyze", "tables"))
    options = parser.parse_args(arguments[bool(command) :])
    if command == "plot":
        options.view = next((it for it in options.panels if isinstance(it, str)), None)
    options.command = command or "window"
    return options


def _add_options(parser: ArgumentParser, draws: bool) -> None:
    titles = ("reading the file (each is inferred unless it is given)", "columns", "analysis")
    reading, columns, analysis, appearance = (
        parser.add_argument_group(title).add_argument for title in (*titles, "appearance")
    )
    for option in OPTIONS.values():
        shows = option.declared.section is Section.APPEARANCE
        if option.declared.flags and (draws or not shows):
            add = reading if option.owner is Reading else appearance if shows else analysis
            add(*option.declared.flags.split(), **_settings(option))
            for name in option.declared.shortcuts:
                same = {
                    "dest": option.declared.key,
                    "const": option.from_text(name),
                    "default": SUPPRESS,
                }
                add(
                    f"--{name}",
                    action="store_const",
                    help=f"The same as {option.declared.flags} {name}.",
                    **same,
                )
    if draws:
        appearance(
            "--palette",
            dest="colors",
            metavar="PALETTE|NAME=#rrggbb,…",
            type=parse_palette,
            help=f"One of {', '.join(Palette)}; or a colour for each group, in the legend's order.",
        )
        appearance("--style", dest="style_file", metavar="F.json", type=Path, help="A saved style.")
        appearance("--label-rows", metavar="CONDITION", help="Label the rows that match.")
    reading("--join", metavar="FILE", type=Path, help="Add sample information from this file.")
    columns("--features", metavar="A,B", help="Use exactly these columns as the features.")
    columns("--exclude", metavar="A,B", help="Leave these columns out of the fit.")
    columns("--groups", metavar="A,B", help="Treat these columns as groups.")
    columns("--label", metavar="COLUMN", help="The column that names the rows.")


def _settings(option: Option) -> dict[str, Any]:
    """For `add_argument`. An option that is not given is absent from the result."""
    declared = option.declared
    settings = {"dest": declared.key, "default": SUPPRESS, "help": declared.help.replace("%", "%%")}
    if option.type in (bool, bool | None):
        return settings | {"action": BooleanOptionalAction}
    choices = "|".join(declared.choices)

    def convert(text: str) -> object:
        try:
            return option.from_text(text)
        except UserError as error:
            raise ArgumentTypeError(str(error)) from None

    return settings | {"type": convert, "metavar": choices or declared.example or "N"}


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"“{text}” is not a whole number above 0")
    return int(text)


def _size(text: str) -> str | tuple[float, ...]:
    if text in ("column", "page", "slide"):
        return text
    try:
        sides = tuple(map(float, text.lower().split("x")))
    except ValueError:
        sides = ()
    if len(sides) != 2 or not all(30 <= side <= 2000 for side in sides):
        raise ArgumentTypeError(
            f"“{text}” is not column, page, slide, or millimetres from 30 to 2000 such as 120x90"
        )
    return sides
