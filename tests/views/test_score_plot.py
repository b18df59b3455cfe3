import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import QPointF, Qt

from pcaview.data.table import Role
from pcaview.model.document.view_states import Outline
from tests.driver import CONTROL, SHIFT

MASS = ("arrow", "body mass (g)")


def place_of(app, drawn):
    return app.view.view.pixel(
        *app.snapshot.components.points(app.snapshot.axes[:2])[:, drawn].tolist()
    )


def selected(app, column):
    return {app.snapshot.table.cell(row, column) for row in app.scene.selection.rows}


def test_the_axes_have_equal_scales(penguins):
    across, up = penguins.view.view.scale
    assert across == pytest.approx(-up)


def test_hovering_shows_the_row(penguins):
    drawn = int(penguins.snapshot.components.ready[0].argmax())
    tip, row = penguins.hover(place_of(penguins, drawn)), penguins.snapshot.rows[drawn]
    assert tip.title == f"Row {row + 1}"
    assert ("species", "Gentoo") in tip.lines
    assert ("body mass (g)", penguins.snapshot.table.cell(row, "body mass (g)")) in tip.lines


def test_zoom_keeps_the_point_under_the_pointer_and_resets(penguins):
    before = penguins.view.view
    at = QPointF(before.area.topLeft().toPoint()) + QPointF(40, 40)
    after = penguins.wheel(at, 3).view.view
    assert after.scale[0] == pytest.approx(before.scale[0] * 1.2**3, rel=0.02)
    assert_allclose(after.data(at), before.data(at), atol=0.05)
    panned = penguins.drag(at, at + QPointF(60, 30)).view.view
    assert_allclose(panned.data(at + QPointF(60, 30)), after.data(at), atol=0.05)
    assert penguins.double_click(at).view.view == before
    assert not penguins.workspace.history.can_step(-1)


def test_an_arrow_follows_the_hand_and_comes_home(penguins):
    view, home = penguins.view.view, penguins.place(MASS)
    penguins.drag(MASS, view.pixel(0.5, -0.5), view.pixel(-1, -1))
    basis = penguins.snapshot.custom_plane
    assert_allclose(basis @ basis.T, np.eye(2), atol=1e-12)
    assert_allclose(penguins.view.view.data(penguins.place(MASS)), [-1, -1], atol=0.05)
    assert penguins.board.handle(("flip", 0)) is None
    components = penguins.snapshot.components
    assert components.share_along(basis) < components.shares[:2].sum() - 0.01

    assert penguins.act("undo").snapshot.custom_plane is None
    assert penguins.act("redo").snapshot.custom_plane is basis
    assert penguins.press("Back to PCA").place(MASS) == home


def test_a_tour_moves_and_pauses_where_it_is(penguins, qtbot):
    home = penguins.place(MASS)
    penguins.press("Play tour")
    qtbot.waitUntil(lambda: (penguins.place(MASS) - home).manhattanLength() > 5)
    basis = penguins.press("Pause").snapshot.custom_plane
    assert_allclose(basis @ basis.T, np.eye(2), atol=1e-12)


def test_points_glide(penguins, qtbot):
    penguins.act("animate")
    start = penguins.place(MASS).x()
    seen = []
    penguins.board.painted.connect(lambda: seen.append(penguins.place(MASS).x()))
    penguins.act("flip_x")
    qtbot.waitUntil(lambda: seen[-1] < start - 100)
    assert seen[0] > start - 50


def test_clicking_a_title_flips_its_axis(penguins):
    before = penguins.snapshot.components.scores(2)
    assert_allclose(penguins.click(("flip", 1)).snapshot.components.scores(2), before * [1, -1])


def test_a_refit_never_flips_by_surprise(app):
    app.open("wine")
    for feature in app.snapshot.features[:9]:
        before = app.snapshot.components.scores(2)
        app.workspace.submit(app.workspace.document.with_roles({feature: Role.IGNORED}))
        after = app.settle().snapshot.components.scores(2)
        assert ((before * after).sum(axis=0) > -0.1 * np.linalg.norm(before) ** 2).all()
    assert app.scene.flips


def test_the_legend_hides_and_picks(penguins):
    pca = penguins.snapshot.analysis.pca
    assert selected(penguins.click(("pick", "species", "Gentoo")), "species") == {"Gentoo"}
    penguins.click(("pick", "species", "Adelie"), CONTROL)
    assert selected(penguins, "species") == {"Gentoo", "Adelie"}
    penguins.click(("hide", "species", "Gentoo"))
    assert penguins.snapshot.visible.sum() == 342 - 123
    assert penguins.snapshot.analysis.pca is pca
    assert (
        penguins.hover(place_of(penguins, penguins.snapshot.components.ready[0].argmax())) is None
    )


def test_click_box_and_lasso_select(penguins):
    view, (x, y) = penguins.view.view, penguins.snapshot.components.ready[:2]
    penguins.click(place_of(penguins, x.argmax()))
    assert list(penguins.scene.selection.rows) == [penguins.snapshot.rows[x.argmax()]]
    assert not penguins.click(view.area.topLeft() + QPointF(9, 9)).scene.selection

    penguins.act("box").drag(view.pixel(-2.9, -2), view.pixel(0, 0))
    expected = (x < 0) & (y < 0) & (y > -2)
    assert (penguins.snapshot.selected != expected).sum() <= 3 < expected.sum()

    corners = [view.pixel(*at) for at in ((0, -2), (3.8, -2), (3.8, 1.8))]
    penguins.act("move").drag(*corners, held=SHIFT)
    expected = (y < x - 2) & (y > -2)
    assert (penguins.snapshot.selected != expected).sum() <= 3 < expected.sum()


def test_labels_do_not_overlap_and_can_be_dragged(app):
    app.open("breast-cancer").choose("labels", "diagnosis")
    places = list(app.view.labels.places.values())
    assert len(places) > 40
    assert not any(a.intersects(b) for at, a in enumerate(places) for b in places[:at])
    name = next(key for key in app.view.labels.places if isinstance(key, str))
    goal = app.view.view.area.topLeft() + QPointF(150, 30)
    app.drag(("label", name), goal)
    assert (app.view.labels.places[name].center() - goal).manhattanLength() < 3
    assert not app.act("undo").scene.moved


def test_only_the_strongest_have_arrows_until_one_is_pinned(app):
    def arrows():
        return {each.key[1] for each in app.board.handles if each.key[0] == "arrow"}

    lengths = np.hypot(*app.open("wine").snapshot.components.loadings[:2])
    assert arrows() == {app.snapshot.features[at] for at in np.argsort(-lengths)[:6]}
    bar = next(h.key for h in app.board.handles if h.key[0] == "bar" and h.key[-1] not in arrows())
    assert bar[-1] in app.click(bar).scene.score_plot.pinned & arrows()


def test_outlines_name_themselves_and_excuse_a_small_group(app, tmp_path):
    rows = np.random.default_rng(0).normal(size=(22, 3)).round(3)
    lines = [f"{a},{b},{c},{'<5' if at < 2 else 'many'}" for at, (a, b, c) in enumerate(rows)]
    (path := tmp_path / "t.csv").write_text("\n".join(["a,b,c,kind", *lines]))
    app.open(path).choose("color", "kind").choose("outline", "95% confidence")
    assert app.scene.score_plot.outline is Outline.MEAN
    caption = "95% confidence ellipses of the mean. There is none for <5: there are fewer than 3"
    assert caption in app.texts()


def test_k_and_the_threshold_can_be_dragged(app):
    view = app.open("wine").view.variance.view
    assert app.snapshot.k == 10
    assert app.drag("k", view.pixel(3.5, 0.4)).scene.keep == 3
    assert app.drag("threshold", view.pixel(1, 0.8)).scene.keep == pytest.approx(0.8, abs=0.011)
    assert app.snapshot.k in (5, 6)
    assert app.act("undo").scene.keep == 3


def test_the_keyboard_reaches_the_handles(penguins):
    penguins.board.setFocus()
    keys = [each.key for each in penguins.board.handles if each.anchor is not None]
    for _ in range(keys.index("k") + 1):
        penguins.key(Qt.Key.Key_Space)
    assert penguins.key(Qt.Key.Key_Left).snapshot.k == 2
    assert penguins.key(Qt.Key.Key_Left).snapshot.k == 1


def test_what_is_in_sight_stays_in_sight_in_a_frame_of_any_shape(penguins):
    seen = penguins.wheel("map", 4).view.view
    assert penguins.view.view.area.contains(penguins.place(MASS))
    for size in ((700, 900), (1900, 560)):
        penguins.window.resize(*size)
        now = penguins.settle().view.view
        assert max(now.left - seen.left, seen.right - now.right) < 0.05
        assert max(now.bottom - seen.bottom, seen.top - now.top) < 0.05


def test_a_far_row_that_is_left_out_no_longer_shrinks_the_map(app, tmp_path):
    x = np.random.default_rng(0).normal(size=(40, 3))
    x[7] = 90
    np.savetxt(path := tmp_path / "t.csv", x, delimiter=",", header="a,b,c", comments="")
    app.open(path).click(place_of(app, 7)).act("leave_out")
    assert app.view.view.top < 5
    assert "1 supplementary row is outside" in app.texts()


def test_a_double_click_on_a_point_leaves_the_selection_alone(penguins):
    chosen = penguins.click(("pick", "species", "Gentoo")).wheel("map", 1).scene.selection
    at = penguins.view.view.pixel(*penguins.snapshot.components.points((0, 1))[:, 0].tolist())
    penguins.click(at).double_click(at)
    assert penguins.scene.selection is chosen and not penguins.scene.zoom
