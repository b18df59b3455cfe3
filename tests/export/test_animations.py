from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from pcaview.data.source import Source
from pcaview.export import animation
from pcaview.export.animation import gif_size, save_animation
from pcaview.export.figure import Figure
from pcaview.export.rendering import PAGE_SIZES, as_image
from pcaview.model.document import Document
from pcaview.model.snapshot import resolve
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from pcaview.views import base

pytestmark = pytest.mark.usefixtures("qapp")
SMALL = replace(PAGE_SIZES["page"], dpi=60)


@pytest.fixture(autouse=True)
def _few_frames(monkeypatch):
    monkeypatch.setattr(animation, "FRAMES", 24)


def figure(view, **options):
    return Figure(resolve(Document.of(Source(example="iris")).with_options(view=view, **options)))


def frames_of(path):
    with Image.open(path) as gif:
        assert (gif.info["loop"], gif.info["duration"]) == (0, 40)
        return np.array([np.array(each.convert("RGB")) for each in ImageSequence.Iterator(gif)])


@pytest.mark.parametrize("view", ["3d", "map", "axis"])
def test_the_last_frame_leads_on_to_the_first(view, tmp_path):
    save_animation(figure(view), path := tmp_path / "a.gif", SMALL)
    frames = frames_of(path).astype(int)
    changes = np.abs(np.roll(frames, -1, axis=0) - frames).mean(axis=(1, 2, 3))
    assert len(frames) == 24
    assert 0 < changes[-1] <= changes[:-1].max()
    assert (frames[:, 0, 0] == 255).all()


def test_the_axes_of_a_tour_stay_still_also_for_a_large_table(tmp_path, monkeypatch):
    monkeypatch.setattr(base, "MOST_ROWS", 10)
    save_animation(figure("map", arrows=0), path := tmp_path / "a.gif", SMALL)
    frames = frames_of(path)
    assert (frames[:, :, :25] == frames[0, :, :25]).all()
    assert (frames[0] != frames[12]).any()


def test_a_slanting_line_stays_inside_its_plot():
    def margin(angle):
        image = as_image(SMALL, figure("axis", angle=angle).draw)
        return image.copy(0, 0, image.width() // 2, 17)

    assert margin(2.2) == margin(0.0)


def test_cancelling_keeps_the_old_file(tmp_path):
    def cancel(doing, fraction):
        if (fraction or 0) > 0.2:
            raise progress.Cancelled

    (path := tmp_path / "a.gif").write_text("old")
    with pytest.raises(progress.Cancelled), progress.watched_by(cancel):
        save_animation(figure("3d"), path, SMALL)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_what_cannot_be_animated_is_refused(tmp_path):
    with pytest.raises(UserError, match="Only the views"):
        save_animation(figure("variance"), tmp_path / "a.gif", gif_size())
    with pytest.raises(UserError, match="too large"):
        save_animation(figure("3d"), tmp_path / "a.gif", PAGE_SIZES["page"])


def test_from_the_file_menu(penguins, tmp_path, monkeypatch):
    monkeypatch.setattr(penguins.window.files, "choose_target", lambda *_: tmp_path / "a.gif")
    assert not penguins.tab("loadings").window.commands["export_animation"].isEnabled()
    document = penguins.tab("3d").workspace.document
    penguins.act("export_animation")
    assert len(frames_of(tmp_path / "a.gif")) == 24
    assert penguins.workspace.document is document


@pytest.mark.slow
def test_from_the_command_line(cli, tmp_path):
    cli("plot", "wine", "--dpi", 50, "-o", "tour.gif", DISPLAY=None, QT_QPA_PLATFORM=None)
    assert len(frames_of(tmp_path / "tour.gif")) > 240
