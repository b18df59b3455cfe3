import json
import re
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QWidget,
)

from pcaview.lessons import slide_show
from pcaview.lessons.catalogue import LESSONS
from pcaview.model.document.scene import Scene
from pcaview.model.glossary import glossary, terms_in
from pcaview.plotting.theme import DARK, LIGHT, for_projector
from pcaview.views.catalogue import VIEWS

Key = Qt.Key


def go_to(app, key):
    show = app.window.lesson_page.slide_show
    show.go([slide.key for slide in show.slides].index(key) - show.index)
    app.settle()
    return show


def test_the_first_launch_points_to_the_first_lesson(penguins):
    browser, page = penguins.window.browser, penguins.window.lesson_page
    assert penguins.press(browser.invitation).window.lesson_page.name == "first-look"
    assert not browser.invitation.isVisible()
    while not page.slide_show.is_last:
        page.step(1)
    assert [entry.aside for entry in browser.entries if "Start here" in entry.title] == ["✓"]
    assert penguins.press(page.next).window.lesson_page.name == "best-line"


def test_a_lesson_cannot_touch_the_work_behind_it(penguins):
    snapshot = penguins.click(("pick", "species", "Gentoo")).snapshot
    penguins.act("lesson recipe")
    assert not any(penguins.window.commands[name].isEnabled() for name in ("undo", "leave_out"))
    page = penguins.window.lesson_page
    go_to(penguins, "your-data")
    assert "Rotated axis" in penguins.drag(("arrow", "body mass (g)"), QPointF(200, 150)).texts()
    assert "Rotated axis" not in penguins.press(page.reset).texts()
    assert penguins.act("leave_lesson").snapshot is snapshot


def test_opening_a_table_leaves_the_lesson(penguins):
    assert penguins.act("lesson recipe").open("iris").window.lesson_page.name is None


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now)
    monkeypatch.setattr(slide_show, "time", clock)
    return clock


@pytest.mark.parametrize(
    ("seconds", "ending", "guesses"),
    [
        (5.5, "click", {"guess": 0.0}),  # the marker is halfway from −1 to 1
        (0.5, "click", {}),
        (5.5, "next", {}),
        (30, "next", {}),
    ],
)
def test_only_a_marker_that_was_stopped_is_a_guess(clock, seconds, ending, guesses):
    lesson = LESSONS["recipe"]()
    lesson.prepare()
    show = slide_show.SlideShow(lesson, None, lambda: None)
    show.click(1)
    clock.now = seconds
    show.advance(SimpleNamespace(dragging=False))
    show.click(1) if ending == "click" else show.go(1)
    assert lesson.guesses == guesses


def test_a_click_finishes_a_reveal_and_going_back_finds_the_guess(penguins, clock):
    show = go_to(penguins.act("animate").act("lesson covariance"), "guess")
    go_to(penguins, "answer")
    assert "Your guess" not in penguins.texts()
    go_to(penguins, "guess")
    penguins.click(("choice", 1)).key(Key.Key_PageDown)
    clock.now = 2
    assert "It shrinks" in penguins.texts() and 0 < show.lesson.matrix[0, 1] < 4
    penguins.key(Key.Key_PageDown)
    assert show.slide.key == "answer" and show.lesson.matrix[0, 1] < 0
    penguins.key(Key.Key_PageUp)
    assert show.lesson.guesses == {"guess": 1} and show.lesson.matrix[0, 1] > 4


def test_a_click_adds_a_point_to_the_covariance(penguins):
    lesson = go_to(penguins.act("lesson covariance"), "covariance").lesson
    penguins.click(penguins.board.handle("lesson").region.topLeft() + QPointF(20, 40))
    assert lesson.count == 6 and f"= {np.cov(lesson.points)[0, 1]:.1f}" in penguins.texts().replace(
        "−", "-"
    )


def test_any_view_can_be_presented_by_clicker(penguins):
    presenter = penguins.act("present").window.presenter
    assert presenter.audience.isFullScreen()
    assert presenter.plot_widget.magnification > 1.5
    seen = [penguins.scene.view, *(penguins.key(Key.Key_PageDown).scene.view for _ in range(7))]
    assert seen == [name for name in VIEWS if name != "map"][:8]
    assert penguins.key(Key.Key_Left).scene.view == seen[-2]

    assert penguins.key(Key.Key_B).board.grab().toImage().pixelColor(99, 99) == QColor("black")
    assert penguins.key(Key.Key_PageDown).scene.view == seen[-2]
    penguins.key(Key.Key_S).hover(QPointF(4, 4))
    picture = penguins.board.grab().toImage()
    assert picture.pixelColor(2, 2).lightness() > picture.pixelColor(2, 400).lightness() + 80

    penguins.key(Key.Key_Escape)
    assert penguins.window.isVisible()
    assert not presenter.audience.isVisible()


@pytest.mark.slow
def test_with_two_screens_the_teacher_gets_the_notes(tmp_path, request):

    screens = [
        {"name": str(at), "x": 1280 * at, "y": 0, "width": 1280, "height": 720} for at in (0, 1)
    ]
    (config := tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    script = f"""
from PySide6.QtCore import QSettings, Qt
from PySide6.QtWidgets import QApplication
from tests.driver import Driver
application = QApplication(["", "-platform", {f"offscreen:configfile={config}"!r}])
app = Driver(QSettings({str(tmp_path / "s.ini")!r}, QSettings.Format.IniFormat), (1000, 700))
presenter = app.open("iris").act("lesson best-line").act("present").window.presenter
for _ in range(2):
    print(presenter.console.screen().name(), presenter.audience.screen().name())
    app.key(Qt.Key.Key_X)
print(presenter.notes.text(), presenter.upcoming.text())
app.close()
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=request.config.rootpath,
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    assert done.stdout.startswith("0 1\n1 0\nAsk which single number"), done.stderr
    assert "Next: First, use one scale (Learn)" in done.stdout


def test_text_on_a_projector_has_a_contrast_of_seven():
    def luminance(color):
        rgb = np.array(QColor(color).getRgbF()[:3])
        return np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4) @ [
            0.2126,
            0.7152,
            0.0722,
        ]

    for theme in (for_projector(each, two) for each in (LIGHT, DARK) for two in (False, True)):
        text = [
            (color, 7) for color in (theme.foreground, theme.muted, theme.accent, theme.contrast)
        ]
        for color, least in [*text, *((color, 3) for color in (theme.border, *theme.groups))]:
            low, high = sorted(luminance(each) + 0.05 for each in (color, theme.background))
            assert high / low >= least, color


def test_a_term_on_screen_opens_the_glossary(penguins):
    def terms():
        return {each.key[1]: each.key for each in penguins.board.handles if each.key[0] == "term"}

    assert {"Score", "Loading"} <= terms().keys()
    penguins.tab("variance")
    assert "Eigenvalue" in terms()
    penguins.tab("loadings").click(("picture", "Contributions")).click(terms()["cos²"])
    window = penguins.window.glossary
    assert [name for (name, _), widget in window.entries.items() if widget.isVisible()] == ["cos²"]
    QTest.keyClicks(window.search, "shuffled")
    assert sum(widget.isVisible() for widget in window.entries.values()) == 1


def test_terms_are_found_as_whole_words():
    assert terms_in("Underscored eigenvalues") == ((12, 23, "Eigenvalue"),)
    assert terms_in("the covariance matrix") == ((4, 21, "Covariance matrix"),)
    assert not any(re.compile(term.pattern).groups for term in glossary().values())
    assert all(term.meaning.endswith(".") for term in glossary().values())


def test_the_shortcuts_sheet_lists_every_shortcut_once(penguins):
    actions = [each for each in penguins.window.commands.values() if each.shortcuts()]
    keys = [keys.toString() for action in actions for keys in action.shortcuts()]
    assert len(keys) == len(set(keys))
    sheet = penguins.act("shortcuts").window.findChild(type(penguins.window.glossary))
    assert {each.text().replace("&", "") for each in actions} <= {does for _, does in sheet.entries}


def test_every_control_has_a_name(penguins):
    kinds = QAbstractButton | QComboBox | QLineEdit | QAbstractSpinBox | QAbstractItemView
    penguins.expand_options()
    for widget in penguins.click(("pick", "species", "Gentoo")).window.findChildren(QWidget):
        if (
            isinstance(widget, kinds)
            and widget.isVisible()
            and not isinstance(widget.parent(), kinds)
        ):
            assert widget.accessibleName() or widget.text(), widget


def test_the_command_line_lists_the_lessons(cli):
    assert len(cli("lesson").stdout.splitlines()) == 17
    assert "no lesson called “nope”" in cli("lesson", "nope", status=2).stderr


def test_one_click_too_many_can_be_taken_back(penguins):
    page = penguins.act("lesson recipe").window.lesson_page
    go_to(penguins, "takeaway")
    penguins.press(page.next)
    assert penguins.key(Key.Key_PageUp).window.lesson_page.name == "recipe"
    assert page.slide_show.is_last


def test_the_slide_of_your_data_works_out_the_open_table(penguins, qtbot):
    go_to(penguins.act("lesson outliers"), "your-data")
    qtbot.waitUntil(lambda: "Row 294" in penguins.texts(), timeout=30_000)


def test_the_slide_of_your_data_shows_the_components_that_it_speaks_of(penguins):
    penguins.workspace.update(Scene, axes=(0, 3, 2))
    go_to(penguins.act("lesson best-shadow"), "your-data")
    assert "PC2" in penguins.settle().texts() and penguins.scene.axes == (0, 3, 2)
