"""Every gesture on tables of several kinds: the time to its result, and the longest stall."""

import math
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from benchmarks.common import heading, line, table_file
from benchmarks.window import cell, open_window, timed
from pcaview.core.scaling import Scaling
from pcaview.data.source import Source
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import Outline
from pcaview.ui.column_roles import assign
from tests.driver import LEFT, PLAIN, SHIFT, Driver

# With the seconds in which a gesture should show its result.
TABLES = {
    "2,000 × 20": (partial(table_file, 2000, 20), 0.1),
    "100,000 × 50": (partial(table_file, 100_000, 50), 0.1),
    "1,000,000 × 20": (partial(table_file, 1_000_000, 20), 1),
    "500 × 20,000": (partial(table_file, 500, 20_000), 1),
    "300,000 × 30 untidy": (partial(table_file, 300_000, 30, 500, 0.05, True), 1),
    "10,000,000 × 20": (partial(table_file, 10_000_000, 20), math.inf),
}
PICTURES = ("Heat map", "Circle", "Contributions", "Other columns", "Correlations")


def gestures(app: Driver, path: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    space, window, board = app.workspace, app.window, app.board

    def drag(key: object, *moves: tuple[float, float], held: object = PLAIN) -> None:
        start = app.place(key)
        QTest.mousePress(board.viewport(), LEFT, held, start.toPoint())
        for move in moves:
            QTest.mouseMove(board.viewport(), end := (start + QPointF(*move)).toPoint())
        QTest.mouseRelease(board.viewport(), LEFT, held, end)

    def hover(key: object) -> None:
        QTest.mouseMove(window.windowHandle(), board.mapTo(window, app.place(key).toPoint()))

    def click(key: object) -> None:
        QTest.mouseClick(board.viewport(), LEFT, PLAIN, app.place(key).toPoint())

    def find() -> None:
        window.selection_panel.search.setText("g1")
        window.selection_panel.search.returnPressed.emit()

    def recipe(**changes: object) -> None:
        space.submit(space.document.with_recipe(**changes))

    def act(name: str) -> Callable[[], None]:
        return window.commands[name].trigger

    yield "Open", partial(space.open, Source(path))
    yield "Hover", partial(hover, "map")
    yield "Click a point", partial(click, "map")
    yield "Zoom", lambda: space.update(Scene, zoom={"map": (0.05, 0.95, 0.05, 0.95)})
    yield "Pan", partial(drag, "map", (20, 10))
    arrow = next(each.key for each in board.handles if each.key[0] == "arrow")
    yield "Drag an arrow", partial(drag, arrow, (30, 20))
    yield "Back to PCA", lambda: window.view_host.buttons["Back to PCA"].click()
    yield "Drag k", partial(drag, "k", (-25, 0))
    yield "Colour by a number", partial(space.set_options, color="x3")
    yield (
        "Colour by the first column",
        partial(space.set_options, color=app.snapshot.table.names[0]),
    )
    yield "Colour by group", partial(space.set_options, color="group")
    yield "Size by a number", partial(space.set_options, size="x4")
    yield "Name the rows", partial(space.set_options, labels="group", size="")
    yield (
        "Hide a group",
        partial(space.set_options, hidden=frozenset({("group", "g0")}), labels=None),
    )
    yield "Hulls", partial(space.set_options, outline=Outline.HULL, hidden=frozenset())
    yield "Ellipses", partial(space.set_options, outline=Outline.DATA)
    yield "Flip an axis", act("flip_x")
    yield "Another component", partial(space.set_options, axes=(0, 8), outline=Outline.NONE)
    yield "Click a group", partial(click, ("pick", "group", "g2"))
    yield "Invert the selection", act("invert")
    yield "Find rows", find
    yield "Lasso", partial(drag, "map", (90, 0), (90, 90), (0, 90), held=SHIFT)
    yield "Leave rows out", act("leave_out")
    yield "Undo", act("undo")
    yield "Change the scaling", partial(recipe, scaling=Scaling.PARETO)
    yield "Untick a column", partial(assign, space, ["x2"], None)
    yield "Filter the rows", partial(recipe, filter="group != g1")
    yield "Clear the selection", act("deselect")
    yield "Hold out a fifth", act("hold_out")
    yield "Forget them", act("forget_new_rows")
    yield "Dark theme", act("dark")
    for name in ("3d", "axis", "pairs", "loadings", "variance", "rebuild", "outliers", "table"):
        yield f"Open the view `{name}`", partial(window.show_view, name)
        if name == "3d":
            yield "Turn in 3D", partial(drag, "3d", (40, 10))
        if name == "axis":
            yield "Hover there", partial(hover, "axis")
            yield "Turn the line", partial(drag, ("line", 1), (-20, -60))
        if name == "loadings":
            yield from ((each, partial(click, ("picture", each))) for each in PICTURES)
        if name == "table":
            yield "Scroll to the end", window.view_host.data_page.table_view.scrollToBottom
    window.show_view("overview")
    app.act("light")


def main() -> None:
    app, cells = open_window(), dict[str, list[str]]()
    for make, limit in TABLES.values():
        for name, action in gestures(app, make()):
            figures = cell(*timed(app, action), math.inf if name == "Open" else limit)
            cells.setdefault(name, []).append(figures)
    heading("Result / longest stall, in ms", *TABLES)
    for name, row in cells.items():
        line(name, *row)
    app.close()


if __name__ == "__main__":
    main()
