"""Every gesture on tables of several kinds: the time to its result, and the longest stall."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from benchmarks.common import heading, line, table_file
from benchmarks.window import open_window, timed
from pcaview.core.scaling import Scaling
from pcaview.data.source import Source
from pcaview.model.document import Outline
from pcaview.ui.columns import assign
from tests.driver import LEFT, PLAIN, SHIFT, Driver

# With the seconds in which a gesture should show its result.
TABLES = {
    "100,000 × 50": (partial(table_file, 100_000, 50), 0.1),
    "1,000,000 × 20": (partial(table_file, 1_000_000, 20), 1),
    "500 × 20,000": (partial(table_file, 500, 20_000), 1),
    "300,000 × 30 untidy": (partial(table_file, 300_000, 30, 500, 0.05, True), 1),
    "10,000,000 × 20": (partial(table_file, 10_000_000, 20), math.inf),
}
STALL = 0.1


def gestures(app: Driver, path: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    space, window, board = app.workspace, app.window, app.board

    def drag(key: object, *moves: tuple[float, float], held: object = PLAIN) -> None:
        start = app.place(key)
        QTest.mousePress(board, LEFT, held, start.toPoint())
        for move in moves:
            QTest.mouseMove(board, end := (start + QPointF(*move)).toPoint())
        QTest.mouseRelease(board, LEFT, held, end)

    def hover() -> None:
        QTest.mouseMove(window.windowHandle(), board.mapTo(window, app.place("map").toPoint()))

    def find() -> None:
        window.inspector.search.setText("g1")
        window.inspector.search.returnPressed.emit()

    def recipe(**changes: object) -> None:
        space.submit(space.document.with_recipe(**changes))

    yield "Open", partial(space.open, Source(path))
    yield "Hover", hover
    yield "Zoom", lambda: space.show(zoom={"map": (0.05, 0.95, 0.05, 0.95)})
    arrow = next(each.key for each in board.handles if each.key[0] == "arrow")
    yield "Drag an arrow", partial(drag, arrow, (30, 20))
    yield "Back to PCA", lambda: window.stage.buttons["Back to PCA"].click()
    yield "Drag k", partial(drag, "k", (-25, 0))
    yield "Colour by a number", partial(space.show, color="x3")
    yield "Colour by group", partial(space.show, color="group")
    yield "Hide a group", partial(space.show, hidden=frozenset({("group", "g0")}))
    yield "Ellipses", partial(space.show, outline=Outline.DATA, hidden=frozenset())
    yield "Flip an axis", window.commands["flip_x"].trigger
    yield "Another component", partial(space.show, axes=(0, 8), outline=Outline.NONE)
    yield "Find rows", find
    yield "Lasso", partial(drag, "map", (90, 0), (90, 90), (0, 90), held=SHIFT)
    yield "Leave rows out", window.commands["leave_out"].trigger
    yield "Undo", window.commands["undo"].trigger
    yield "Change the scaling", partial(recipe, scaling=Scaling.PARETO)
    yield "Untick a column", partial(assign, space, ["x2"], None)
    yield "Clear the selection", window.commands["deselect"].trigger
    for name in ("3d", "axis", "pairs", "loadings", "variance", "rebuild", "outliers", "table"):
        yield f"Open the view `{name}`", partial(window.show_view, name)
        if name == "axis":
            yield "Turn the line", partial(drag, ("line", 1), (-20, -60))
        if name == "table":
            yield "Scroll to the end", window.stage.grid.scrollToBottom
    window.show_view("overview")


def main() -> None:
    app, cells = open_window(), dict[str, list[str]]()
    for make, limit in TABLES.values():
        for name, action in gestures(app, make()):
            seconds, stall = timed(app, action)
            assert not app.problem, app.problem
            marks = ["**" * over for over in (seconds > limit and name != "Open", stall > STALL)]
            cell = "{0}{2:,.0f}{0} / {1}{3:.0f}{1}".format(*marks, 1000 * seconds, 1000 * stall)
            cells.setdefault(name, []).append(cell)
    heading("Result / longest stall, in ms", *TABLES)
    for name, row in cells.items():
        line(name, *row)
    app.close()


if __name__ == "__main__":
    main()
