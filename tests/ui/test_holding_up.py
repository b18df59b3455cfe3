"""Errors that nobody foresaw, and settings that cannot be trusted."""

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QSplitter

from pcaview.ui.exception_handler import ExceptionHandler
from tests.driver import Driver

KEYS = (
    *("theme", "recent", "folder", "figure/size", "figure/format"),
    *("layout/window", "layout/split0", "layout/split1", "layout/panels"),
)


def watch_for_errors(window, log):
    exception_handler = ExceptionHandler(log)
    exception_handler.happened.connect(window.report_exception)
    return exception_handler.catching()


@pytest.fixture
def log(tmp_path):
    return tmp_path / "logs/errors.log"


def test_an_error_in_a_paint_is_told_once(penguins, log, qtbot):
    paints, document = [], penguins.snapshot.document

    def draw(canvas, area):
        paints.append(area)
        raise ZeroDivisionError("oops")

    with watch_for_errors(penguins.window, log):
        usual, penguins.board.draw = penguins.board.draw, draw
        penguins.board.refresh()
        qtbot.wait(100)
        assert "ZeroDivisionError: oops" in penguins.error
        penguins.window.messages.banner.fix.click()
        penguins.window.messages.banner.hide()
        qtbot.wait(100)
        penguins.board.draw = usual
    assert not penguins.error
    assert len(paints) < 8
    assert log.read_text().count("Traceback") == 1
    assert "in draw" in QApplication.clipboard().text()
    assert penguins.snapshot.document is document


def test_an_error_on_a_worker_has_details_too(penguins, log):
    with watch_for_errors(penguins.window, log):
        for _ in range(2):
            penguins.workspace.run_task("test", lambda: [][0], print)
            assert "IndexError" in penguins.settle().error
            assert penguins.window.messages.banner.fix.isVisible()
    assert log.read_text().count("IndexError") == 2


def test_the_layout_persists(qapp, settings):
    def widths(driver):
        return [each.sizes() for each in driver.settle().window.findChildren(QSplitter)]

    first = Driver(settings)
    first.window.centralWidget().findChild(QSplitter).setSizes([700, 330])
    wanted = widths(first)
    first.close()
    second = Driver(settings)
    assert widths(second) == wanted
    second.act("panels").close()
    third = Driver(settings)
    assert not third.window.panels_shown
    third.close()


@pytest.mark.parametrize(
    "value",
    [
        "",
        "\\0",
        "1, 2,",
        "@Invalid()",
        "@Point(1 2)",
        "@ByteArray(\\x1\\xd9\\xd0\\xcb\\0\\x3\\xff)",
    ],
)
def test_damaged_settings_stop_no_launch(qapp, tmp_path, value):
    lines = (f"{key.replace('/', chr(92))}={value}" for key in KEYS)
    (path := tmp_path / "s.ini").write_bytes("\n".join(lines).encode() + b"\n[[\xff\0\n=")
    driver = Driver(QSettings(str(path), QSettings.Format.IniFormat)).open("iris")
    assert driver.act("export_figure").board.isVisible()
    QApplication.activeModalWidget().reject()
    driver.close()
