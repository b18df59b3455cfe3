"""Random things that a user might do. PCAVIEW_SOAK sets how many, for a long run."""

import os
import random

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.model.snapshot import resolve
from pcaview.ui.column_roles import assign
from pcaview.ui.panels.fields import KeepControl
from pcaview.ui.panels.tabs import TITLES
from pcaview.ui.pins.dialog import PinDialog
from pcaview.ui.widgets.controls import CheckBox, ComboBox, LineEdit, SpinBox
from pcaview.views import base
from tests.driver import CONTROL, LEFT, PLAIN, SHIFT

ACTIONS = (
    "undo",
    "undo",
    "redo",
    "invert",
    "deselect",
    "leave_out",
    "bring_back",
    "bring_back_all",
)
ACTIONS += (
    "flip_x",
    "flip_y",
    "tidy",
    "map",
    "move",
    "box",
    "lasso",
    "unzoom",
    "reload",
    "animate",
)
KEYS = (Qt.Key.Key_Space, Qt.Key.Key_Left, Qt.Key.Key_Up, Qt.Key.Key_Return, Qt.Key.Key_Plus)


class Monkey:
    """It does not wait for one thing to finish before it does the next."""

    def __init__(self, app, folder, seed):
        self.app, self.random = app, random.Random(seed)
        self.sources = [Source(example=name) for name in EXAMPLES]
        numbers = np.random.default_rng(seed)
        for name, shape in {
            "holes": (40, 6),
            "wide": (6, 90),
            "tiny": (3, 2),
            "long": (13_000, 4),
        }.items():
            values = numbers.lognormal(size=shape)
            values[numbers.random(shape) < 0.1 * (name == "holes")] = np.nan
            table = pd.DataFrame(values).add_prefix("c")
            table.insert(0, "name", [f"<row {at}>" for at in range(len(table))])
            table["kind"] = numbers.choice(["a", "b & c", ""], len(table))
            table.to_csv(folder / f"{name}.csv", index=False)
            self.sources.append(Source(folder / f"{name}.csv"))
        self.sources.append(Source(folder / "absent.csv"))
        app.expand_options()
        weights = {
            "open": 1,
            "tab": 4,
            "gesture": 12,
            "option": 6,
            "action": 5,
            "button": 4,
            "role": 2,
        }
        weights |= {"cancel": 1, "resize": 0.3, "lesson": 0.2, "pin": 2}
        self.moves, self.weights = [getattr(self, name) for name in weights], list(weights.values())

    def move(self):
        self.random.choices(self.moves, self.weights)[0]()
        QApplication.processEvents()

    def open(self):
        self.app.workspace.open(self.random.choice(self.sources))

    def tab(self):
        self.app.window.show_view(self.random.choice(list(TITLES)))

    def gesture(self):
        board, pick = self.app.board, self.random
        if not board.isVisible() or not board.handles:
            return
        handle = pick.choice([each for each in board.handles if each.key[0] != "term"] or [None])
        anywhere = QPointF(pick.uniform(-30, board.width()), pick.uniform(-30, board.height()))
        at = handle.anchor if handle and handle.anchor is not None else anywhere
        start = (at * board.magnification).toPoint()
        held = pick.choice([PLAIN, PLAIN, SHIFT, CONTROL])
        if pick.random() < 0.15:
            QTest.keyClick(board, pick.choice(KEYS))
            return
        if pick.random() < 0.25:
            self.app.turn_wheel(at, pick.choice([-20, -3, -1, 1, 3, 40]))
            return
        if pick.random() < 0.1:
            click = pick.choice([QTest.mouseClick, QTest.mouseDClick])
            click(
                board.viewport(),
                button := pick.choice([LEFT, Qt.MouseButton.RightButton]),
                held,
                start,
            )
            QTest.mouseRelease(board.viewport(), button, held, start)
            return
        QTest.mousePress(board.viewport(), LEFT, held, start)
        for _ in range(pick.choice([0, 1, 3])):
            start += QPointF(pick.gauss(0, 90), pick.gauss(0, 90)).toPoint()
            QTest.mouseMove(board.viewport(), start)
            QApplication.processEvents()
            if pick.random() < 0.03:
                self.action()  # a shortcut in the middle of a drag
        QTest.mouseRelease(board.viewport(), LEFT, held, start)

    def option(self):
        options = self.app.window.options
        visible = [
            each
            for each in (*options.controls.values(), options.reading.transposed)
            if each.isVisible()
        ]
        control = self.random.choice(visible or [None])
        if isinstance(control, KeepControl):
            control = self.random.choice([control.amount, control.kind])
        match control:
            case ComboBox() if control.count():
                control.activated.emit(self.random.randrange(control.count()))
            case SpinBox():
                control.setValue(
                    self.random.randint(control.minimum(), min(control.maximum(), 100))
                )
            case CheckBox():
                control.click()
            case LineEdit():
                control.chosen.emit(self.random.choice(["", "", "a", "c0 > 1", "x <", "nothing"]))

    def action(self):
        self.app.window.commands[self.random.choice(ACTIONS)].trigger()

    def button(self):
        window = self.app.window
        holders = (window.view_host, window.notes, window.lesson_page, window.pin_page)
        buttons = [b for each in holders for b in each.findChildren(QPushButton) if b.isVisible()]
        if buttons := [
            each
            for each in buttons
            if each.text() not in ("Present", "Edit ▾") and "…" not in each.text()
        ]:
            self.random.choice(buttons).click()

    def role(self):
        table = self.app.snapshot.analysis.table
        assign(
            self.app.workspace, [self.random.choice(table.names)], self.random.choice([None, *Role])
        )

    def cancel(self):
        self.app.workspace.cancel()

    def resize(self):
        self.app.window.resize(self.random.randint(500, 1500), self.random.randint(300, 900))

    def pin(self):
        window, pick = self.app.window, self.random
        page = window.pin_page
        if page.slide and pick.random() < 0.7:
            page.menu.aboutToShow.emit()
            pick.choice([each for each in page.menu.actions() if "…" not in each.text()]).trigger()
        elif page.slides and pick.random() < 0.6:
            page.open(pick.randrange(len(page.slides)))
        elif window.commands["pin"].isEnabled():
            window.commands["pin"].trigger()
            dialog = next(each for each in window.findChildren(PinDialog) if each.isVisible())
            dialog.place.setCurrentIndex(pick.randrange(dialog.place.count()))
            dialog.accept()

    def lesson(self):
        self.app.window.lesson_page.open(
            self.random.choice(["best-line", "recipe", "how-many", "outliers"])
        )


def assert_picture_matches_options(app):
    snapshot = app.snapshot
    assert app.workspace.document is snapshot.document
    fresh = resolve(snapshot.document)
    assert (fresh.features, fresh.k, fresh.table.names) == (
        snapshot.features,
        snapshot.k,
        snapshot.table.names,
    )
    size = np.abs(fresh.components.ready).max()
    assert_allclose(snapshot.components.ready, fresh.components.ready, atol=1e-5 * size)
    assert app.window.pin_page.slide or app.window.status.summary.text() == fresh.summary()
    assert app.window.options.controls["scaling"].currentIndex() == list(
        type(snapshot.analysis.recipe.scaling)
    ).index(snapshot.analysis.recipe.scaling)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_random_use_breaks_nothing(penguins, tmp_path, seed, caplog, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(base, "MOST_ROWS", 0)
    moves = int(os.environ.get("PCAVIEW_SOAK", 600))
    monkey, said = Monkey(penguins, tmp_path, seed + moves), []
    penguins.workspace.failed.connect(lambda message, _: said.append(message))
    for move in range(moves):
        monkey.move()
        if move % 10 == 0:
            if penguins.scene.view in ("cluster", "predict", "compare") and move % 50:
                penguins.workspace.cancel()
            if view := penguins.view:
                view.settle()  # a tour would never let the workers rest
            assert_picture_matches_options(penguins.settle())
            assert not [message for message in said if "unexpected" in message], caplog.text
    monkey.open()  # and the window closes in the middle of that
