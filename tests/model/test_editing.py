import json
from zipfile import ZipFile

import numpy as np
import pytest

from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.export.methods import methods
from pcaview.export.script import save_script
from pcaview.model.document import Document
from pcaview.model.document.rows import RowSet
from pcaview.model.editing import commands
from pcaview.model.hold_out import with_new_rows
from pcaview.model.project import read_project, write_project
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError

HEADER = "name,site,year,length,width,mass"
SITES = ("north", "south", "east")
ROWS = [
    f"fish {chr(97 + at)},{SITES[at % 3]},{2020 + at % 2},{a},{b},{c}"
    for at, (a, b, c) in enumerate(np.random.default_rng(0).normal(20, 3, (18, 3)).round(2))
]


def written(path, rows, header=HEADER):
    path.write_text("\n".join([header, *rows]))
    return path


def with_cell(line, at, text):
    return ",".join(text if place == at else cell for place, cell in enumerate(line.split(",")))


def edit(snapshot, command, *arguments):
    return resolve(command(snapshot.document, snapshot.analysis.table, *arguments), snapshot)


def reloaded(snapshot):
    document = snapshot.document
    return resolve(document.with_source(reloads=document.source.reloads + 1), snapshot)


@pytest.fixture
def path(tmp_path):
    return written(tmp_path / "fish.csv", ROWS)


@pytest.fixture
def fish(path):
    return resolve(Document.of(Source(path)))


@pytest.fixture
def edited(fish):
    fish = edit(fish, commands.rename_column, "length", "<b>L&R")
    fish = edit(fish, commands.correct_cell, 2, "<b>L&R", "31.5")
    return edit(fish, commands.set_levels, "site", {"south": "S", "north": "N", "east": "N"})


def test_a_corrected_cell_gives_the_fit_of_a_corrected_file(fish, path, tmp_path):
    before = path.read_bytes()
    other = written(tmp_path / "other.csv", [with_cell(ROWS[0], 3, "31.5"), *ROWS[1:]])
    expected = resolve(Document.of(Source(other))).analysis.pca.eigenvalues
    assert path.read_bytes() == before
    path.unlink()  # so it cannot be read again
    corrected = edit(fish, commands.correct_cell, 0, "length", "31.5")
    assert corrected.analysis.pca.eigenvalues == pytest.approx(expected, rel=1e-12)
    assert fish.table.cell(0, "length") == ROWS[0].split(",")[3]
    back = edit(corrected, commands.correct_cell, 0, "length", fish.table.cell(0, "length"))
    assert back.document.recipe == fish.document.recipe and back.table is fish.table


@pytest.mark.parametrize("text", ["abc", "inf", "nan", "1,200", "1e999"])
def test_only_a_number_goes_into_a_column_of_numbers(fish, text):
    with pytest.raises(UserError, match="is not a number"):
        edit(fish, commands.correct_cell, 0, "length", text)


def test_an_emptied_cell_is_missing(fish):
    assert edit(fish, commands.correct_cell, 0, "length", " ").analysis.pca.rows == 17


@pytest.mark.parametrize("name", ["width", " "])
def test_a_column_needs_a_name_of_its_own(fish, name):
    with pytest.raises(UserError):
        edit(fish, commands.rename_column, "length", name)


def test_the_options_follow_renamed_columns_and_levels(fish):
    document = fish.document.with_roles({"mass": Role.EXTRA}).with_options(
        color="mass", shape="site", filter="site != EAST and mas > 0", reverse="width"
    )
    first = snapshot = resolve(document, fish)
    for old, new in (("mass", "weight"), ("site", "place"), ("width", "breadth")):
        snapshot = edit(snapshot, commands.rename_column, old, new)
    levels = {"east": "E", "north": "N", "south": "S"}
    snapshot = edit(snapshot, commands.set_levels, "place", levels)
    assert snapshot.document.recipe.filter == "place != E and weight > 0"
    assert snapshot.features == ("length", "breadth")
    assert (snapshot.mapping.color.column, snapshot.mapping.shape.column) == ("weight", "place")
    assert snapshot.analysis.pca.components == pytest.approx(first.analysis.pca.components)


def test_levels_are_merged_ordered_and_split_again(edited):
    groups = resolve(edited.document.with_options(color="site"), edited).mapping.color
    assert groups.levels == ("S", "N") and groups.counts.tolist() == [6, 12, 0]
    moved = edit(edited, commands.correct_cell, 0, "site", "S")
    split = edit(moved, commands.set_levels, "site", {"east": "E", "south": "Z", "north": "N"})
    assert split.table.categories("site").levels == ("E", "Z", "N")
    assert split.table.texts["site"][:4].tolist() == ["Z", "Z", "E", "N"]


def test_numeric_codes_can_be_given_names(fish):
    named = edit(fish, commands.set_levels, "year", {"2021": "after", "2020": "before"})
    assert named.table.texts["year"][:2].tolist() == ["before", "after"]
    assert named.analysis.pca.eigenvalues == pytest.approx(fish.analysis.pca.eigenvalues)


def test_left_out_rows_stay_through_an_edit(fish):
    fish = resolve(fish.document.with_recipe(left_out=RowSet(np.array([4]), fish.table)), fish)
    fish = edit(
        edit(fish, commands.correct_cell, 4, "name", "x"), commands.correct_cell, 4, "mass", "1"
    )
    assert fish.rows[~fish.analysis.fitted].tolist() == [4]


def test_a_project_keeps_the_edits_and_the_original_values(edited, path, tmp_path):
    write_project(edited, project := tmp_path / "p.pcaview")
    path.unlink()
    again = resolve(read_project(project))
    assert again.analysis.pca.eigenvalues == pytest.approx(edited.analysis.pca.eigenvalues)
    assert again.table.categories("site").levels == ("S", "N")
    restored = edit(again, commands.restore_cell, 2, "<b>L&R")
    assert restored.table.cell(2, "<b>L&R") == ROWS[2].split(",")[3]


@pytest.mark.parametrize(
    "damage",
    [
        {"cells": [[[99, "length"], "1"]]},
        {"cells": [[[0, "length"], "inf"]]},
        {"cells": [[[0, "absent"], "1"]]},
        {"names": {"length": "width"}},
        {"table": None},
    ],
)
def test_a_project_with_impossible_edits_is_refused(edited, tmp_path, damage):
    write_project(edited, good := tmp_path / "p.pcaview")
    with ZipFile(good) as source, ZipFile(bad := tmp_path / "bad.pcaview", "w") as target:
        index = json.loads(source.read("project.json"))
        index["document"]["recipe"]["edits"] |= damage
        for name in source.namelist():
            target.writestr(
                name, json.dumps(index) if name == "project.json" else source.read(name)
            )
    with pytest.raises(UserError, match="damaged"):
        read_project(bad)


def test_edits_follow_their_rows_through_a_reload(edited, path):
    written(path, ROWS[::-1])
    again = reloaded(edited)
    assert again.table.cell(15, "<b>L&R") == "31.5" and len(again.document.recipe.edits) == 3
    assert again.analysis.pca.eigenvalues == pytest.approx(edited.analysis.pca.eigenvalues)


@pytest.mark.parametrize(
    "rows", [ROWS[3:], [with_cell(row, 3, f"{at}.5") for at, row in enumerate(ROWS)]]
)
def test_a_correction_is_dropped_if_its_row_is_gone_or_its_cell_has_changed(edited, path, rows):
    written(path, rows)
    again = reloaded(edited)
    assert not again.document.recipe.edits.cells and 31.5 not in again.table.values("<b>L&R")


def test_new_rows_may_have_the_names_in_the_file(edited, tmp_path):
    new = Source(written(tmp_path / "new.csv", ROWS[:6]))
    data = resolve(with_new_rows(edited.document, new), edited).new.data
    assert data.x[2, 0] == float(ROWS[2].split(",")[3])


def test_transposing_starts_from_the_file(edited):
    assert not edited.transposed().recipe.edits


def test_the_methods_text_states_corrections_and_merges(edited):
    text = " ".join(methods(edited))
    assert f"1 value was corrected: “<b>L&R” in row 3 from {ROWS[2].split(',')[3]} to 31.5." in text
    assert "“north” and “east” were merged into “N”" in text


def test_a_script_reads_the_edited_table(edited, tmp_path):
    save_script(edited, script := tmp_path / "fish.py")
    (beside,) = tmp_path.glob("fish-*.csv")
    assert beside.name in script.read_text("utf-8") and 'fish.csv"' not in script.read_text("utf-8")
    lines = beside.read_text("utf-8-sig").splitlines()
    assert "<b>L&R" in lines[0] and "31.5" in lines[3].split(",")
