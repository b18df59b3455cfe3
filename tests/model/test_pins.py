import json
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.core.scaling import Scaling
from pcaview.data.source import Source
from pcaview.export.files import save_bytes, save_project
from pcaview.model import pins
from pcaview.model.document import Document
from pcaview.model.editing import commands
from pcaview.model.hold_out import with_new_rows
from pcaview.model.project import read_project
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError


@pytest.fixture
def file(tmp_path):
    values = np.random.default_rng(0).normal(size=(20, 4)) * [1, 5, 20, 2]
    table = pd.DataFrame(values.round(3), columns=list("abcd"))
    table.insert(0, "name", [f"row {at}" for at in range(20)])
    table.to_csv(tmp_path / "table.csv", index=False)
    return tmp_path / "table.csv"


def pinned(file):
    """The usual analysis, with a pin of an unscaled one in which a row is left out."""
    usual = resolve(Document.of(Source(file)))
    other = usual.document.with_options(scaling=Scaling.CENTER, view="3d", flips=frozenset({1}))
    other = resolve(other.with_recipe(left_out=usual.row_set([3])), usual)
    pin = pins.pin_of(other, "<b>Unscaled</b> & *odd*", "One\nTwo {x}")
    return resolve(pins.with_slide(usual.document, 0, (pin,)), usual), other


def scores(snapshot):
    return snapshot.components.points((0, 1))


def first_pin(snapshot):
    return pins.resolve_pin(snapshot.document.pins[0][0], snapshot)


def test_a_project_keeps_its_pins_and_holds_their_table_once(file, tmp_path):
    snapshot, expected = pinned(file)
    save_project(snapshot, path := tmp_path / "work.pcaview")
    file.unlink()
    opened = resolve(read_project(path))
    ((pin,),) = opened.document.pins
    assert (pin.title, pin.caption) == ("<b>Unscaled</b> & *odd*", "One\nTwo {x}")
    assert first_pin(opened).scene.view == "3d"
    assert_allclose(scores(first_pin(opened)), scores(expected))
    assert len(json.loads(ZipFile(path).read("project.json"))["tables"]) == 1


def test_a_pin_follows_a_reload_and_finds_its_rows_again(file):
    snapshot, _ = pinned(file)
    pd.read_csv(file).iloc[2:].to_csv(file, index=False)
    shown = first_pin(resolve(snapshot.document.with_source(reloads=1), snapshot))
    assert shown.table.rows == 18
    assert [shown.row_name(row) for row in shown.document.recipe.left_out.rows] == ["row 3"]


def test_later_edits_leave_a_pin_as_it_was(file):
    snapshot, expected = pinned(file)
    document = commands.correct_cell(snapshot.document, snapshot.table, 0, "c", "900")
    snapshot = resolve(document, snapshot)
    snapshot = resolve(commands.rename_column(document, snapshot.table, "a", "z"), snapshot)
    assert first_pin(snapshot).features == tuple("abcd")
    assert_allclose(scores(first_pin(snapshot)), scores(expected))


def test_a_pin_keeps_its_own_table_when_the_table_is_transposed(file, tmp_path):
    snapshot, expected = pinned(file)
    transposed = resolve(snapshot.transposed(), snapshot)
    save_project(transposed, path := tmp_path / "work.pcaview")
    file.unlink()
    for each in (transposed, resolve(read_project(path))):
        assert each.table.rows == 4
        assert_allclose(scores(first_pin(each)), scores(expected))


def test_a_pin_holds_its_new_rows_and_their_file_is_not_overwritten(file, tmp_path):
    pd.read_csv(file).head(5).to_csv(new := tmp_path / "new.csv", index=False)
    usual = resolve(Document.of(Source(file)))
    pin = pins.pin_of(resolve(with_new_rows(usual.document, Source(new)), usual), "New")
    snapshot = resolve(pins.with_slide(usual.document, 0, (pin,)), usual)
    with pytest.raises(UserError, match="the table itself"):
        save_bytes(snapshot, new, b"")
    new.unlink()
    save_project(snapshot, path := tmp_path / "work.pcaview")
    assert first_pin(resolve(read_project(path))).new.table.rows == 5


@pytest.mark.parametrize(
    "damage",
    [
        lambda slides: slides.append([]),
        lambda slides: slides[0].extend(slides[0] * 2),
        lambda slides: slides[0][0].update(title=7),
        lambda slides: slides[0][0]["document"].update(pins=json.loads(json.dumps(slides))),
    ],
)
def test_damaged_pins_are_refused(file, tmp_path, damage):
    save_project(pinned(file)[0], path := tmp_path / "work.pcaview")
    with ZipFile(path) as old, ZipFile(bad := tmp_path / "bad.pcaview", "w") as new:
        index = json.loads(old.read("project.json"))
        damage(index["document"]["pins"])
        for name in old.namelist():
            new.writestr(name, json.dumps(index) if name == "project.json" else old.read(name))
    with pytest.raises(UserError, match="damaged"):
        read_project(bad)


def test_slides_are_moved_and_paired(file):
    document = pinned(file)[0].document
    slides = tuple((replace(document.pins[0][0], title=title),) for title in "abc")
    document = replace(document, pins=slides)

    def titles(document):
        return [pins.slide_title(slide) for slide in document.pins]

    assert titles(pins.with_slide_moved(document, 0, 2)) == ["b", "c", "a"]
    assert titles(pins.with_slide_moved(document, 0, -1)) == ["a", "b", "c"]
    assert titles(pins.with_slides_paired(document, 2, 0)) == ["b", "c | a"]
    assert titles(pins.with_slides_paired(document, 0, 2)) == ["a | c", "b"]
