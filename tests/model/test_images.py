"""The kind Images, and what is made from pictures."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from sklearn.decomposition import PCA

from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Source
from pcaview.export.files import save_bytes, save_project
from pcaview.export.script import save_script
from pcaview.model.display.feature_layout import layout
from pcaview.model.document import Document
from pcaview.model.hold_out import with_new_rows
from pcaview.model.project import read_project
from pcaview.model.snapshot import resolve
from pcaview.model.statistics.compression import compressed, original
from pcaview.runtime.errors import UserError
from tests.data.made_pictures import photograph, picture_folder
from tests.model.made import sample


def opened(*paths):
    return resolve(Document.of(Source.of(paths)))


def of_columns(x, names):
    text = pd.DataFrame(x, columns=names).to_csv(index=False)
    return resolve(Document.of(Source(pasted=text)))


def test_pictures_are_only_centred(tmp_path, cli):
    x = picture_folder(tmp_path).reshape(12, -1)
    result = json.loads(cli("analyze", "dark", "light", "--json").stdout)
    expected = PCA(5, svd_solver="full").fit(x.astype(float)).explained_variance_
    np.testing.assert_allclose(result["eigenvalues"][:5], expected)
    assert "Name one table" in cli("analyze", "a.csv", "b.csv", status=2).stderr


def test_pixel_columns_are_images_but_the_digits_example_keeps_its_numbers():
    from_file, example = opened(EXAMPLES["digits"].path), sample("digits")
    assert from_file.analysis.summary().endswith("centred only")
    assert from_file.document.recipe.kind == "images"
    assert example.analysis.summary().endswith("standardised")
    assert not layout(from_file).bright and not layout(example).bright


def test_photographs_in_a_table_are_not_drawn_as_ink():
    x = np.random.default_rng(0).integers(256, size=(20, 64))
    snapshot = of_columns(x, [f"pixel{at}" for at in range(64)])
    assert layout(snapshot).bright
    assert not layout(resolve(snapshot.document.with_options(pixel_values="ink"), snapshot)).bright


def test_the_wells_of_a_plate_are_no_image():
    x = np.random.default_rng(0).normal(size=(40, 96))
    names = [f"r{row}c{column}" for row in range(1, 9) for column in range(1, 13)]
    assert of_columns(x, names).document.recipe.kind == "measurements"


def test_choosing_the_kind_shows_unnamed_pixels_as_a_square():
    snapshot = of_columns(np.random.default_rng(0).random((9, 25)), [f"V{at}" for at in range(25)])
    assert layout(snapshot) is None
    assert layout(resolve(snapshot.document.with_recipe(kind="images"))).width == 5


def test_compression_agrees_with_scikit_learn(tmp_path):
    x = photograph(tmp_path / "a.png")
    snapshot = opened(tmp_path / "a.png")
    assert (snapshot.scene.view, snapshot.k) == ("rebuild", 10)
    whole = original(snapshot, layout(snapshot))
    assert np.array_equal(whole, x)
    made, patches = compressed(snapshot, layout(snapshot), whole), snapshot.table.numbers
    pca = PCA(10, svd_solver="full")
    expected = pca.inverse_transform(pca.fit_transform(patches))[18].reshape(8, 8, 3)
    np.testing.assert_allclose(made.picture[8:16, 8:16], expected, atol=0.501)
    assert made.error == pytest.approx(np.sqrt(np.mean((made.picture - x.astype(float)) ** 2)))
    assert (made.stored, made.cells) == (10 * (221 + 192) + 192, 101 * 130 * 3)
    assert "the compression ratio is 9.1 to 1" in made.sentences
    every = resolve(snapshot.document.with_scene(keep=192), snapshot)
    made = compressed(every, layout(every), whole)
    assert "not compressed at all" in made.sentences
    assert made.error == 0


@pytest.mark.parametrize(("kind", "top", "white"), [(np.uint8, 20, 255), (np.uint16, 4096, 15.934)])
def test_only_dim_16_bit_pictures_are_shown_brighter(tmp_path, kind, top, white):
    x = np.arange(80 * 80).reshape(80, 80) % top
    Image.fromarray(x.astype(kind)).save(tmp_path / "a.png")
    assert layout(opened(tmp_path / "a.png")).levels == pytest.approx((0, white))


def test_a_project_reopens_without_its_pictures_and_reloads_with_them(tmp_path):
    x = picture_folder(folder := tmp_path / "before/pictures")
    save_project(opened(folder / "dark", folder / "light/7.png"), tmp_path / "before/p.pcaview")
    (tmp_path / "before").rename(moved := tmp_path / "after")
    (moved / "pictures/dark/1.png").unlink()
    document = read_project(moved / "p.pcaview")
    assert resolve(document.with_source(reloads=1)).table.rows == 6
    shutil.rmtree(moved / "pictures")
    snapshot = resolve(document)
    np.testing.assert_allclose(layout(snapshot).of_row(snapshot.table, 6), x[6] / 255)
    with pytest.raises(UserError, match="no longer at"):
        resolve(document.with_source(reloads=1))


def test_one_new_picture_is_resized_and_scored(tmp_path):
    picture_folder(tmp_path / "known")
    photograph(tmp_path / "new.png")
    document = with_new_rows(opened(tmp_path / "known").document, Source(tmp_path / "new.png"))
    save_project(snapshot := resolve(document), tmp_path / "p.pcaview")
    assert snapshot.new.data.x.shape == (1, 9 * 12 * 3)
    (tmp_path / "new.png").unlink()
    reopened = resolve(read_project(tmp_path / "p.pcaview"))
    assert np.array_equal(reopened.new.data.x, snapshot.new.data.x)


def test_an_export_never_replaces_one_of_the_pictures(tmp_path):
    picture_folder(tmp_path)
    with pytest.raises(UserError, match="one of the pictures"):
        save_bytes(opened(tmp_path), tmp_path / "dark/1.png", b"")


@pytest.mark.slow
def test_a_script_runs_on_the_pixels_written_beside_it(tmp_path, monkeypatch):
    picture_folder(tmp_path / "pictures")
    snapshot = opened(tmp_path / "pictures")
    assert "s-data.csv" in save_script(snapshot, tmp_path / "s.py")
    monkeypatch.setenv("MPLBACKEND", "agg")
    printed = subprocess.check_output([sys.executable, "s.py"], cwd=tmp_path, text=True)
    assert f"{snapshot.components.shares[0]:.6f}"[:5] in printed
