"""Every step of every lesson, by mouse and by clicker."""

import re

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.lesson import SlideKind
from pcaview.plotting.annotations.text import text_width, wrapped
from pcaview.plotting.theme import ROOM, TextStyle
from pcaview.plotting.widget import PROJECTOR

# Given one list for each step, of what the figures read at each click.
POINTS = {
    "best-line": lambda s: (
        s[2][0]["Answer"] == 45 and s[2][0]["10° off would keep"] == 90.7 and s[3][-1]["Kept"] > 95
    ),
    "kept-and-lost": lambda s: (
        all(round(f["Kept"] + f["Lost"], 1) == 100 for f in s[1])
        and s[3][0] == {"Correlation": 0.5, "PC1": 45, "Regression line": 27}
    ),
    "eigenvectors": lambda s: (
        s[1][-1] == {"Angle between": 0, "Stretch": 0.23}
        and s[2][0]["Stretch on PC1"] == 4.103
        and s[3][0] != s[3][-1]
    ),
    "recipe": lambda s: s[2][0]["Answer"] == 0,
    "best-shadow": lambda s: (
        s[2][0]["Answer"] == 99.8 > s[1][-1]["Kept"] > s[1][0]["Kept"] and s[3][0]["Lost"] == 0.2
    ),
    "reading-components": lambda s: (
        s[1][0]["Answer"] == 63.2 > s[4][0]["From two columns"]
        and s[2][-1]["Score so far"] == 9.193
        and [f["PC1's sign sorts"] for f in s[3]] == [521, 521]
    ),
    "how-many": lambda s: (
        (s[2][0]["Answer"], s[2][0]["For 95%"]) == (31, 40)
        and s[2][0]["By the elbow"] < 15
        and s[4][0]["Error at k = 14"]
        < 0.6 * min(s[4][0]["Error at k = 2"], s[4][0]["Error at k = 61"])
    ),
    "units-and-codes": lambda s: (
        s[1][0]["Answer"] == 99.8
        and [f["Heaviest in PC1"] for f in s[2]][::3] == ["proline", "magnesium"]
        and s[3][0]["Told apart"] > s[3][0]["Unscaled, it was"] + 20
        and [f["PC1 keeps"] for f in s[4]] == [97, 82, 65]
    ),
    "outliers": lambda s: (
        (s[1][-1]["PC1 has turned"], s[2][0]["Answer"], s[2][0]["Among 220 points"]) == (24, 24, 3)
        and s[4][0]["PC1 keeps"] > 90
        and s[4][0]["Told apart on PC1"] < 58
        and s[4][0]["Told apart on PC2"] > 98
    ),
    "flat-pictures": lambda s: (
        s[1][0]["On the map"] < 70
        and all(f["With all pixels"] > 97 for f in s[2])
        and [f["Told apart by x"] > 95 for f in s[3]] == [False, True, False, False, True]
        and all(
            f["Told apart"] > s[4][0]["Told apart"]
            and f["Distances kept"] < s[4][0]["Distances kept"]
            for f in s[4][1:]
        )
    ),
    "leakage": lambda s: (
        s[2][0]["Answer"] > s[2][0]["Clean, on fresh rows"] + 15
        and abs(s[3][0]["Leaky accuracy"] - s[3][0]["Clean accuracy"]) < 1
    ),
    "many-dimensions": lambda s: (
        s[1][0]["Diagnosed right"] > s[2][0]["Two components"] > s[2][0]["Answer"] + 8
        and s[3][0]["Match, two PCs"] > s[3][0]["Match, all columns"] + 0.1
    ),
}
EVERY = [
    name if name == "recipe" else pytest.param(name, marks=pytest.mark.slow) for name in LESSONS
]
GRIPS = ("knob", ("line", 1), "v", "far", "k", "3d")


def on_screen(app):
    """The figures, once it is known that they and the whole caption are drawn."""
    app.hover(QPointF(1, 1))
    player, texts = app.window.lesson_page.player, app.texts()
    lines = wrapped(player.caption, PROJECTOR[0] - 2 * ROOM, TextStyle.CAPTION)
    assert len(lines) <= 2, player.caption
    assert player.caption in texts
    assert text_width(player.lesson.question, TextStyle.STRONG) < 285
    figures = {}
    for name, value in player.figures:
        assert f"{name} {value}" in texts
        digits = re.match(r"−?[\d,.]+", value)
        figures[name] = float(digits[0].replace(",", "").replace("−", "-")) if digits else value
    return figures


def by_hand(app):
    lesson = app.window.lesson_page.player.lesson
    if grip := next((key for key in GRIPS if app.board.handle(key)), None):
        leftward = grip == "k" and lesson.snapshot.k > 30
        return app.drag(grip, app.place(grip) + QPointF(-90 if leftward else 170, -40))
    if app.board.handle("point"):
        start = lesson.axis.view.pixel(*lesson.axis.pair.points[:, 0].tolist())
        return app.drag(start, start + QPointF(-60, -60))
    return app.click(("flip", 0))


@pytest.mark.parametrize("name", EVERY)
def test_the_clicker_alone_makes_the_point(penguins, name):
    player = penguins.act(f"lesson {name}").act("present").window.lesson_page.player
    assert 3 <= len(player.steps) <= 6
    seen = [[] for _ in player.steps]
    while True:
        seen[player.at].append(on_screen(penguins))
        if player.is_last and not player.holds_click:
            break
        penguins.key(Qt.Key.Key_PageDown)
        if player.step.kind is SlideKind.PREDICT and player.holds_click:
            QTest.qWait(900)  # the guess sweeps until the next click
    assert POINTS[name](seen), seen
    while player.at:
        assert on_screen(penguins.key(Qt.Key.Key_PageUp)) in seen[player.at]


@pytest.mark.parametrize("name", EVERY)
def test_the_mouse_can_do_every_step(penguins, name):
    room = penguins.act(f"lesson {name}").window.lesson_page
    player, work = room.player, penguins.snapshot
    for step in player.steps:
        assert player.step is step
        if step.kind in (SlideKind.PREDICT, SlideKind.TRY):
            before = on_screen(penguins), penguins.texts()
            assert (
                by_hand(penguins).board.grab().toImage()
                != penguins.press(room.reset).board.grab().toImage()
            )
            assert (on_screen(penguins), penguins.texts()) == before
            by_hand(penguins)
        figures = on_screen(penguins)
        if "Your guess" in figures:
            assert figures["Off by"] == pytest.approx(
                abs(figures["Answer"] - figures["Your guess"]), abs=1.1
            )
        if not player.is_last:
            penguins.press(room.next)
    assert name in room.finished
    assert penguins.press(room.leave_button).snapshot is work
