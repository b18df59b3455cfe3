"""What the commands accept. Nothing heavy is imported, so that --help is instant."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from pathlib import Path
from typing import NoReturn

from pcaview import __version__

VIEW_NAMES = (
    "overview",
    "map",
    "3d",
    "axis",
    "pairs",
    "loadings",
    "variance",
    "rebuild",
    "outliers",
    "cluster",
    "predict",
    "compare",
)
TABLE_NAMES = ("scores", "loadings", "variance", "diagnostics", "rebuilt")
_OUTPUTS = {
    "plot": "F.png|svg|pdf",
    "tables": "F.xlsx|csv",
    "report": "F.html|pdf",
    "script": "F.py|ipynb|R",
    "save": "F.pcaview",
}
_COMMANDS = {
    "lesson": "list the lessons, or open one",
    "analyze": "print a summary, and write scores or loadings",
    "plot": "draw a view to a file",
    "tables": "write the results as a workbook, or one of them as CSV",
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
    parser = _Parser(
        prog=f"pcaview {command or ''}".strip(),
        description=_COMMANDS.get(command or "", "open the window").capitalize() + ".",
        epilog=None if command else f"other commands:\n{others}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    if command in (None, "lesson"):
        add("--present", action="store_true", help="full screen, for a class")
    if command == "lesson":
        add("name", metavar="NAME", nargs="?", help="its name or number")
    if command == "launcher":
        add("--remove", action="store_true", help="take it out again")
    if command in ("lesson", "launcher"):
        return parser.parse_args(arguments[1:], Namespace(command=command))
    add(
        "source",
        metavar="SOURCE",
        nargs=None if command else "?",
        help="a table, a project, or a sample's name",
    )
    if command is None:
        add("--version", action="version", version=f"pcaview {__version__}")
        add("--view", choices=(*VIEW_NAMES, "table"))
    if command == "analyze":
        add("--json", action="store_true", help="print one JSON object")
        add("--scores", metavar="F.csv", type=Path, help="write each row's scores")
        add("--loadings", metavar="F.csv", type=Path, help="write each component's direction")
        add("--apply", metavar="NEW_ROWS", type=Path, help="score this table's rows instead")
    if command in _OUTPUTS:
        add("-o", "--output", metavar=_OUTPUTS[command], type=Path, required=True)
    if command == "tables":
        add("--table", choices=TABLE_NAMES, help="this one alone")
    if command in ("plot", "save"):
        add("--view", choices=VIEW_NAMES)
    if command == "plot":
        add("--size", metavar="column|page|slide|WxH", type=_size, default="page", help="in mm")
        add("--dpi", metavar="N", type=_positive, help="of a PNG")
        add("--no-caption", action="store_true")
        add("--theme", choices=("light", "dark"), default="light")
    if command in (None, "plot", "report", "script", "save"):
        add("--color", "--colour", metavar="COLUMN")
        add("--outline", choices=("hull", "data", "mean"), help="hulls or 95%% ellipses")
    _add_reading(parser)
    _add_recipe(parser)
    options = parser.parse_args(arguments[bool(command) :])
    options.command = command or "window"
    return options


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading (each is guessed unless given)").add_argument
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME", help="such as cp1250 or gb18030")
    add("--separator", metavar="CHARACTER", type=_separator, help="or `tab`, or `space`")
    add("--decimal", choices=(".", ","), metavar=".|,")
    add("--header-row", metavar="N", type=int, help="counted from 1; 0 if there is none")
    add("--transpose", action="store_true", help="the samples are in columns")
    add("--join", metavar="FILE", type=Path, help="sample information, matched on the labels")


def _add_recipe(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("analysis").add_argument
    add("--features", metavar="A,B", help="exactly these columns, in place of the guess")
    add("--exclude", metavar="A,B", help="keep these columns out of the fit")
    add("--groups", metavar="A,B", help="treat these columns as groups")
    add("--label", metavar="COLUMN", help="the column that names the rows")
    add("--filter", metavar="QUERY", help="only rows that match, such as 'year > 2007'")
    add("--missing", choices=("auto", "drop", "em", "mean", "iterative"))
    add("--fill-rank", metavar="N", type=_positive, help="components for `iterative` (2)")
    add("--normalise", "--normalize", choices=("total", "snv"), help="each row")
    add("--log", action="store_true", default=None, help="log10, with an offset if there is a zero")
    add("--log-offset", metavar="C", type=_amount, help="take log10(x + C); implies --log")
    add("--scale", choices=("standard", "center", "pareto", "robust"))
    add("--convention", choices=("sklearn", "r", "factominer"), help="whose numbers to match")
    add("--robust", action="store_true", default=None, help="fit without the outlying rows")
    add("--components", metavar="3|0.95", type=_keep, help="a count, or a share of the variance")
    add("--varimax", action="store_true", help="rotate the kept components")


def _separator(text: str) -> str:
    return {"tab": "\t", "\\t": "\t", "space": " "}.get(text, text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"“{text}” is not a whole number above 0")
    return int(text)


def _amount(text: str) -> float:
    try:
        amount = float(text)
    except ValueError:
        amount = 0
    if not 0 < amount < 1e300:
        raise ArgumentTypeError(f"“{text}” is not a number above 0")
    return amount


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


def _keep(text: str) -> int | float:
    if text.isdecimal() and int(text) > 0:
        return int(text)
    try:
        share = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        share = 0
    if not 0 < share <= 1:
        raise ArgumentTypeError(f"“{text}” is neither a count such as 3 nor a share such as 0.95")
    return share
