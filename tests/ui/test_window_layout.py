import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest

from pcaview.model.document.scene import Scene
from pcaview.ui.panels.tabs import OTHER_VIEWS, TITLES
from pcaview.ui.panels.welcome import WelcomeBanner
from tests.driver import LEFT, PLAIN, SHIFT


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def titles(browser):
    return [entry.title for entry in browser.entries]


def click_entry(app, title):
    browser = app.window.browser
    area = browser.list.visualRect(browser.list.model().index(titles(browser).index(title), 0))
    QTest.mouseClick(browser.list.viewport(), LEFT, PLAIN, area.center())
    return app.settle()


@pytest.fixture
def wide(app, tmp_path):
    rows = np.random.default_rng(0).normal(size=(8, 300)).round(3).astype(str)
    lines = [",".join([*(f"g{at}x{at % 7}" for at in range(300)), "diet"])]
    lines += [",".join([*row, "fed" if at % 2 else "fasted"]) for at, row in enumerate(rows)]
    (path := tmp_path / "wide.csv").write_text("\n".join(lines))
    return app.open(path)


def test_eight_tabs_fit_and_the_last_names_the_open_view(penguins):
    bar = penguins.window.tabs.bar
    penguins.window.resize(1024, 768)
    assert [bar.tabText(at) for at in range(bar.count())] == [
        *("Data", "Overview", "3D", "Axis", "Scree", "Loadings", "Groups", "More ▾")
    ]
    assert set(OTHER_VIEWS) >= {"map", "pairs", "rebuild", "cluster", "predict", "compare"}
    for name in ("map", "rebuild"):
        assert penguins.tab(name).scene.view == name
        assert bar.tabText(bar.currentIndex()) == f"{TITLES[name]} ▾"
        assert bar.tabRect(7).right() < bar.width() and penguins.window.width() == 1024
    assert penguins.tab("3d") and bar.tabText(7) == "More ▾"


def test_a_selection_covers_no_option_in_a_small_window(penguins):
    window = penguins.window
    window.resize(1024, 768)
    penguins.workspace.update(Scene, selection=penguins.snapshot.row_set([1, 2, 3]))
    assert penguins.settle() and window.selection_panel.leave_out.isVisible()
    assert not place(window.selection_panel).intersects(place(window.options))
    shown = [each for each in window.options.controls.values() if each.isVisible()]
    assert len(shown) >= 8
    assert all(place(window.options).contains(place(each)) for each in shown)


def test_the_plot_shows_in_the_smallest_window(penguins):
    penguins.window.resize(100, 100)
    assert penguins.settle().board.width() >= 330 and penguins.board.height() >= 300


def test_the_browser_collapses_for_ones_own_table(wide):
    browser = wide.window.browser
    assert titles(browser) == ["Recent files", "wide.csv", "Example data", "Lessons"]
    assert not browser.invitation.isVisible()
    assert click_entry(click_entry(wide, "Example data"), "Iris").snapshot.table.rows == 150
    assert browser.invitation.isVisible() and titles(browser)[-1] != "Lessons"


def test_a_wide_table_lists_its_groups_first(wide):
    assert wide.window.options.columns.list.model().names[:2] == ["diet", "g0x0"]


def test_space_toggles_all_highlighted_columns(app):
    view = app.open("wine").window.options.columns.list
    for row, held in ((1, PLAIN), (3, SHIFT)):
        at = view.visualRect(view.model().index(row, 0)).center()
        QTest.mouseClick(view.viewport(), LEFT, held, at)
    view.setFocus()
    assert len(app.settle().key(Qt.Key.Key_Space).snapshot.features) == 10
    assert len(app.key(Qt.Key.Key_Space).snapshot.features) == 13


def test_only_the_first_launch_explains_the_dots(app, settings):
    welcome = app.window.welcome
    welcome.show_at_first_launch()
    assert app.open("penguins") and welcome.isVisible()
    assert welcome.message.text().startswith("Each dot is one penguin, and PCA")
    assert app.tab("loadings") and not welcome.isVisible()
    later = WelcomeBanner(app.workspace, settings)
    later.show_at_first_launch()
    assert app.tab("overview") and later.isHidden()


def test_the_menus_have_the_standard_terms(penguins):
    texts = " ".join(each.text() for each in penguins.window.commands.values()).replace("&", "")
    assert "Transpose" in texts and "eigenvectors" in texts and "eigenvalues" in texts
    assert penguins.act("normalise total").snapshot.document.recipe.normalization == "total"
    assert penguins.open("wine").act("transpose").snapshot.table.rows == 13
