"""Picture files as tables."""

import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from pcaview.data.formats import pictures
from pcaview.data.load import load
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from tests.data.made_pictures import gradient, picture_folder


def first_picture(folder, **reading):
    """As (height, width, channels), from a folder that holds it twice."""
    (path,) = folder.iterdir()
    path.with_stem("copy").write_bytes(path.read_bytes())
    table = load(Source(folder, reading=Reading(**reading)))
    return table.numbers[0].reshape(*table.reading.picture_size[::-1], -1)


def test_a_folder_gives_a_row_for_each_picture(tmp_path):
    x = picture_folder(tmp_path)
    table = load(Source(tmp_path))
    assert np.array_equal(table.numbers, x.reshape(12, -1))
    assert table.texts["file"].tolist() == [f"{at}.png" for at in range(1, 13)]
    assert table.texts["folder"].tolist() == ["dark"] * 6 + ["light"] * 6
    assert (table.group, table.roles["file"]) == ("folder", Role.LABEL)
    assert table.names[2:6] == ("r1c1 red", "r1c1 green", "r1c1 blue", "r1c2 red")
    assert "12 × 9 pixels, so none was resized. Colour was kept" in table.notes[0]


def test_chosen_files_and_folders_are_opened_together(tmp_path):
    picture_folder(tmp_path)
    chosen = [tmp_path / "light/8.png", tmp_path / "dark", tmp_path / "dark/1.png"]
    table = load(Source.of(chosen))
    assert table.texts["folder"].tolist() == ["dark"] * 6 + ["light"]
    assert Source.of([tmp_path / "a.csv", tmp_path / "b.csv"]) == Source(tmp_path / "a.csv")


def test_labels_name_the_folder_if_file_names_repeat(tmp_path):
    picture_folder(tmp_path)
    (tmp_path / "light/7.png").rename(tmp_path / "light/1.png")
    assert load(Source(tmp_path)).texts["file"][[0, 6]].tolist() == ["dark/1.png", "light/1.png"]


def test_pictures_are_resized_and_cropped_about_the_middle(tmp_path, monkeypatch):
    for name in "ab":
        Image.new("RGB", (300, 300), "blue").save(tmp_path / f"{name}.jpg")
    wide = Image.new("RGB", (900, 300), "red")
    wide.paste("lime", (280, 0, 620, 300))
    wide.save(tmp_path / "c.png")
    table = load(Source(tmp_path))
    assert (table.numbers[2].reshape(-1, 3) == [0, 255, 0]).all()
    assert "resized to 64 × 64 pixels" in table.notes[0]
    assert "1 picture had other proportions" in table.notes[0]
    monkeypatch.setattr(pictures, "_MANY", 2)
    assert load(Source(tmp_path)).reading.picture_size == (24, 24)


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_pictures_are_upright(tmp_path, suffix, orientation):
    upright = gradient(32, 48)
    stored = [
        *(upright, upright[:, ::-1], upright[::-1, ::-1], upright[::-1], upright.swapaxes(0, 1)),
        *(np.rot90(upright), upright[::-1, ::-1].swapaxes(0, 1), np.rot90(upright, -1)),
    ][orientation - 1]
    (exif := Image.Exif())[0x0112] = orientation
    Image.fromarray(stored).save(tmp_path / f"a.{suffix}", exif=exif, lossless=True)
    np.testing.assert_allclose(first_picture(tmp_path), upright, atol=14)


@pytest.mark.parametrize(
    ("mode", "color", "suffix", "options", "expected"),
    [
        ("RGBA", (255, 0, 0, 0), "png", {}, [255]),
        ("RGBA", (255, 0, 0, 102), "png", {}, [255, 153, 153]),
        ("LA", (0, 51), "png", {}, [204]),
        ("P", 0, "gif", {"transparency": 0}, [255]),
        ("L", 77, "pgm", {}, [77]),
        ("1", 1, "bmp", {}, [255]),
        ("RGB", (9, 9, 9), "png", {}, [9]),
        ("CMYK", (0, 255, 255, 0), "tif", {}, [255, 0, 0]),
        ("I;16", 1000, "png", {}, [3.891]),
        ("I;16", 1000, "png", {"transparency": 1000}, [255]),
        ("I;16", 65535, "tif", {}, [255]),
        ("I;16", 25700, "pgm", {}, [100]),
        ("F", 0.5, "tif", {}, [127.5]),
    ],
)
def test_every_mode_is_on_one_scale(tmp_path, mode, color, suffix, options, expected):
    Image.new(mode, (200, 150), color).save(tmp_path / f"a.{suffix}", **options)
    assert first_picture(tmp_path)[5, 5].tolist() == pytest.approx(expected)


def test_the_size_and_greyscale_can_be_chosen(tmp_path):
    Image.new("RGB", (40, 40), (0, 255, 0)).save(tmp_path / "a.png")
    picture = first_picture(tmp_path, picture_size=(5, 3), greyscale=True)
    assert picture.shape == (3, 5, 1)
    assert (picture == 150).all()


def png_claiming(side):
    def chunk(data):
        return struct.pack(">I", len(data) - 4) + data + struct.pack(">I", zlib.crc32(data))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT") + chunk(b"IEND")


def test_unreadable_files_are_named_and_skipped(tmp_path):
    x = picture_folder(tmp_path)
    (tmp_path / "dark/0.png").write_bytes((tmp_path / "dark/1.png").read_bytes()[:90])
    (tmp_path / "empty.jpg").touch()
    (tmp_path / "huge.png").write_bytes(png_claiming(11_000))
    (tmp_path / "._hidden.jpg").touch()
    (tmp_path / "notes.txt").touch()
    table = load(Source(tmp_path))
    assert np.array_equal(table.numbers, x.reshape(12, -1))
    notes = " ".join(table.notes)
    assert "2 files were skipped, because each is damaged" in notes
    assert all(f"“{name}”" in notes for name in ("dark/0.png", "empty.jpg", "notes.txt"))
    assert "“huge.png” was skipped, because it has more than 120 million pixels" in notes
    assert "hidden" not in notes


@pytest.mark.parametrize("side", [11_000, 100_000])
def test_the_limit_on_pixels_is_checked_in_the_header(tmp_path, side):
    (path := tmp_path / "huge.png").write_bytes(png_claiming(side))
    with pytest.raises(UserError, match="more than 120 million pixels"):
        load(Source(path))


def test_folders_that_cannot_be_opened_say_why(tmp_path, monkeypatch):
    with pytest.raises(UserError, match="folder with no pictures"):
        load(Source(tmp_path))
    for name in "ab":
        (tmp_path / f"{name}.heic").touch()
    with pytest.raises(UserError, match=r"None of the pictures.*a\.heic"):
        load(Source(tmp_path))
    monkeypatch.setattr(pictures, "MOST_FILES", 1)
    with pytest.raises(UserError, match="more than 1 pictures"):
        load(Source(tmp_path))


def test_a_picture_without_its_signature_is_called_damaged(tmp_path):
    (path := tmp_path / "a.jpg").touch()
    with pytest.raises(UserError, match="cannot be read, because it is damaged"):
        load(Source(path))


def test_reading_reports_progress_and_can_be_cancelled(tmp_path):
    def listen(doing, fraction):
        if doing == "Reading the pictures" and fraction >= 0.5:
            raise progress.Cancelled

    picture_folder(tmp_path)
    with progress.watched_by(listen), pytest.raises(progress.Cancelled):
        load(Source(tmp_path))


def test_one_picture_is_cut_into_patches(tmp_path):
    Image.fromarray(x := gradient(100, 130)).save(path := tmp_path / "one.png")
    table = load(Source(path))
    assert (table.rows, table.reading.photograph) == (13 * 17, (130, 100))
    assert table.texts["patch"][18] == "x 8, y 8"
    assert np.array_equal(table.numbers[18], x[8:16, 8:16].ravel())


def test_a_large_photograph_is_reduced(tmp_path):
    Image.new("L", (3000, 2500)).save(path := tmp_path / "one.jpg")
    assert "reduced to 1,200 × 1,000 pixels" in load(Source(path)).notes[0]


def test_a_table_that_begins_like_a_netpbm_file_is_a_table(tmp_path):
    (path := tmp_path / "t.txt").write_text("P1 P2 P3\n1 2 4\n2 5 3\n7 1 9\n")
    assert load(Source(path)).names == ("P1", "P2", "P3")
