"""Pictures in the window."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFileDialog, QGraphicsPixmapItem

from pcaview.views.catalogue import VIEWS
from tests.data.made_pictures import photograph, picture_folder


def colors(app):
    """The mean red, green and blue of each picture on the screen."""
    images = [item.pixmap().toImage() for item in app.items(QGraphicsPixmapItem)]
    pixels = [np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4) for image in images]
    return np.array([each.mean(axis=0)[2::-1] for each in pixels])


def thumbnails(app):
    return [
        it for it in app.board.handles if isinstance(it.key, tuple) and it.key[0] == "thumbnail"
    ]


def test_dropped_folders_show_thumbnails_that_do_not_overlap(app, tmp_path):
    x = picture_folder(tmp_path / "p")
    shown = thumbnails(app.drop(tmp_path / "p/dark", tmp_path / "p/light"))
    assert app.snapshot.mapping.groups.levels == ("dark", "light")
    assert len(shown) > 1
    assert not any(a.region.intersects(b.region) for a, b in combinations(shown, 2))
    covered = next(it.key for it in app.board.handles if it.key[0] == "covered point")
    assert app.hover(covered).title not in [f"{it.key[1] + 1}.png" for it in shown]
    row, corner = shown[0].key[1], shown[0].region.topLeft() + QPointF(3, 3)
    tip = app.hover(corner)
    assert tip.title == f"{row + 1}.png"
    assert np.array_equal(tip.picture, x[row])
    assert app.click(corner).scene.selection.rows.tolist() == [row]
    assert len(thumbnails(app)) == 1
    assert not thumbnails(app.press(app.window.options.controls["thumbnails"]))


def test_the_file_menu_opens_a_folder_or_several_pictures(app, tmp_path, monkeypatch):
    picture_folder(folder := tmp_path / "p")
    chosen = [str(folder / f"dark/{at}.png") for at in (1, 2, 3)]
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(folder))
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (chosen, ""))
    assert app.act("open_folder").snapshot.table.rows == 12
    (folder / "dark/6.png").unlink()
    assert app.act("reload").snapshot.table.rows == 11
    assert app.act("open").snapshot.table.rows == 3


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_reconstructions_are_no_negatives(app, tmp_path, theme):
    x = picture_folder(tmp_path / "p")
    app.act(theme).drop(tmp_path / "p").tab("rebuild")
    first, reconstructed, difference, second = colors(app)[:4]
    np.testing.assert_allclose([first, second], x[[0, 6]].mean(axis=(1, 2)), atol=2)
    np.testing.assert_allclose([reconstructed, difference], [first, [128] * 3], atol=8)


def test_one_photograph_opens_for_compression(app, tmp_path):
    x = photograph(tmp_path / "a.png")
    assert "With 10 components" in app.drop(tmp_path / "a.png").texts()
    np.testing.assert_allclose(colors(app), [x.mean(axis=(0, 1))] * 2, atol=2)
    app.drag("k", QPointF(0, app.place("k").y()))
    assert "With 1 component," in app.texts()
    assert app.key(Qt.Key.Key_Right).snapshot.k == 2
    assert app.act("undo").act("undo").snapshot.k == 10


def test_the_size_and_the_colour_can_be_changed(app, tmp_path):
    picture_folder(tmp_path / "p")
    controls = app.drop(tmp_path / "p").expand_options().window.options.controls
    assert len(app.press(controls["greyscale"]).snapshot.features) == 9 * 12
    controls["picture_size"].chosen.emit("4x3")
    assert len(app.settle().snapshot.features) == 12
    assert len(app.press(controls["greyscale"]).snapshot.features) == 36


@pytest.mark.slow
@pytest.mark.parametrize("make", [picture_folder, photograph])
def test_every_view_draws(app, tmp_path, make):
    make(path := tmp_path / "p.png")
    app.drop(path)
    for name in VIEWS:
        app.workspace.set_options(view=name)
        assert app.settle().texts() and not app.error
