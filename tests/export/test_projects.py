import copy
import io
import json
import zipfile
from dataclasses import fields, is_dataclass, replace
from pathlib import Path

import numpy as np
import pytest

from pcaview.core.scaling import Convention, Scaling
from pcaview.data import limits
from pcaview.data.source import Source
from pcaview.data.table import Role
from pcaview.export.figure import Figure
from pcaview.export.files import save_project
from pcaview.export.rendering import PAGE_SIZES, as_image
from pcaview.model.document.scene import Plane
from pcaview.model.document.view_states import Outline
from pcaview.model.findings import findings
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.project import VERSION, read_project
from pcaview.model.project.archive import read_array, write_array
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError
from pcaview.views.catalogue import VIEWS
from pcaview.views.parts.async_view import AsyncView
from tests.export.made import AWKWARD, GROUPS, rows_of, snapshot_of, write_table

VERSION_1 = Path(__file__).with_name("version-1.pcaview")
OLD = Path(__file__).with_name("version-1")
SMALL = replace(PAGE_SIZES["page"], dpi=40)


def elaborate(source, new_rows):
    """With few choices left at their defaults."""
    snapshot = snapshot_of(
        source, [2, 5, 9], missing=Missing.MEAN, log=True, scaling=Scaling.PARETO
    )
    names = snapshot.features[:-1]
    document = snapshot.document.with_roles({snapshot.features[-1]: Role.EXTRA})
    document = document.with_recipe(convention=Convention.R).with_options(
        view="map",
        keep=3,
        axes=(1, 0, 2),
        flips=frozenset({1}),
        plane=Plane(names, np.eye(2, len(names))),
        color="My groups",
        hidden=frozenset({("Cluster", "2")}),
        outline=Outline.HULL,
        moved={("map", 7): (12.0, -8.0), ("map", names[0]): (-20.0, 4.5)},
        pinned=frozenset(names[:1]),
        selection=rows_of(snapshot, [7, 8]),
        zoom={"map": (0.25, 0.95, 0.1, 0.8)},
        pair=names[1:3],
        angle=None,
        nudged={(4, names[1]): 1.25},
        image_width=0,
        noise=0.25,
        morph=0.5,
        **{"clustering.count": 2, "clustering.seed": 4},
    )
    document = document.with_group("Première", rows_of(snapshot, range(10, 30)))
    clusters = {"1": rows_of(snapshot, range(30)), "2": rows_of(snapshot, range(30, 60))}
    held_out = rows_of(snapshot, [9])
    return resolve(replace(document, clusters=clusters, new_rows=new_rows, held_out=held_out))


def plain(value):
    """Something that == compares in depth, types included."""
    if is_dataclass(value):
        stored = {each.name for each in fields(value)} - {
            "project",
            "embedded",
            "opening",
            "corrections",
        }
        return {name: plain(getattr(value, name)) for name in stored if name != "table"}
    if isinstance(value, dict):
        return [(key, plain(each)) for key, each in value.items()]
    if isinstance(value, np.ndarray):
        return repr(value.tolist())
    return type(value), value


def members(path):
    with zipfile.ZipFile(path) as archive:
        contents = {name: archive.read(name) for name in archive.namelist()}
    return json.loads(contents.pop("project.json")), contents


def packed(path, index, contents):
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in {**contents, "project.json": json.dumps(index)}.items():
            archive.writestr(name, data)
    return path


@pytest.fixture
def saved(tmp_path):
    """A Snapshot and its project, whose source files have gone."""
    table = write_table(tmp_path / "t.csv", AWKWARD, GROUPS, holes=2)
    new = write_table(tmp_path / "new.csv", AWKWARD, rows=9)
    snapshot = elaborate(table, Source(new))
    table.unlink()
    new.unlink()
    save_project(snapshot, path := tmp_path / "p.pcaview")
    return snapshot, path


def test_a_project_opens_the_same_without_its_files(qapp, saved):
    snapshot, path = saved
    save_project(resolve(read_project(path)), path)
    again = resolve(read_project(path))
    assert plain(again.document) == plain(snapshot.document)
    assert plain(again.table) == plain(snapshot.table)
    assert plain(again.new.table) == plain(snapshot.new.table)
    assert again.table.numbers.flags.f_contiguous
    assert as_image(SMALL, Figure(again).draw) == as_image(SMALL, Figure(snapshot).draw)


@pytest.mark.parametrize("keep", [1, 1.0])
def test_a_count_is_not_taken_for_a_share(tmp_path, keep):
    save_project(
        snapshot := snapshot_of("iris", scene={"keep": keep}), path := tmp_path / "p.pcaview"
    )
    assert resolve(read_project(path)).k == snapshot.k


def test_version_1_still_opens():
    snapshot = resolve(read_project(VERSION_1))
    scene = snapshot.scene
    assert (snapshot.table.rows, snapshot.analysis.pca.rows, len(snapshot.new.data.rows)) == (
        344,
        339,
        342,
    )
    assert snapshot.mapping.color.levels == ("Other rows", "Première")
    assert (scene.moved["map", 7], scene.selection.rows.tolist()) == ((12, -8), [7, 8])
    assert (scene.view, scene.cluster.clustering.seed, scene.flips) == ("map", 4, {1})
    assert snapshot.components.scores(2)[0] == pytest.approx([-0.3659372, -0.0050919], abs=1e-6)


def old(name):
    """Each was saved by pcaview 1.0, whose numbers are in `numbers.json`."""
    snapshot = resolve(read_project(OLD / f"{name}.pcaview"))
    before = json.loads((OLD / "numbers.json").read_text())[name]
    same = np.allclose(snapshot.components.loadings[:2], before["loadings"], atol=1e-5)
    same &= np.allclose(
        snapshot.analysis.pca.explained_variance_ratio[:2], before["ratios"], atol=1e-9
    )
    return (
        snapshot,
        same,
        [each.text for each in findings(snapshot) if "was saved with" in each.text],
    )


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("filled", {"missing": Missing.ITERATIVE}),
        ("group-dropped", {"missing": Missing.DROP}),
        ("log-of-counts", {"missing": Missing.AUTO, "log_offset": None}),
        ("log-of-large-values", {"log_offset": 1.0}),
        ("varimax-converged", {}),
    ],
)
def test_version_1_keeps_its_numbers_by_explicit_choices(tmp_path, name, choices):
    snapshot, same, said = old(name)
    assert same and not said
    assert vars(snapshot.document.recipe).items() >= choices.items()
    save_project(snapshot, path := tmp_path / "p.pcaview")
    assert members(path)[0]["version"] == 2
    assert read_project(path).recipe == snapshot.document.recipe


@pytest.mark.parametrize(
    ("name", "why"), [("log-of-shares", "log10(x + 1)"), ("varimax-stuck", "varimax")]
)
def test_wrong_numbers_of_version_1_change_and_say_so_until_saved(tmp_path, name, why):
    snapshot, same, (said,) = old(name)
    assert not same and why in said
    save_project(snapshot, path := tmp_path / "p.pcaview")
    assert not read_project(path).corrections


def test_absent_fields_take_their_defaults(saved):
    index, contents = members(path := saved[1])
    index["document"] = {"source": index["document"]["source"], "scene": {"arrows": 2}}
    snapshot = resolve(read_project(packed(path, index, contents)))
    assert (snapshot.scene.score_plot.arrows, snapshot.scene.keep, snapshot.document.groups) == (
        2,
        0.95,
        {},
    )


def test_reading_it_another_way_needs_the_original(saved, tmp_path):
    document = read_project(saved[1])
    with pytest.raises(UserError, match="original file"):
        resolve(document.with_reading(header_row=2))
    (information := tmp_path / "i.csv").write_text("name,site\ns0,north\ns1,south\ns2,north\n")
    assert "site" in resolve(document.with_source(joined=information)).table.names


def test_a_newer_project_says_so(saved):
    index, contents = members(path := saved[1])
    for change in ({"version": VERSION + 1}, {"document": index["document"] | {"hologram": True}}):
        with pytest.raises(UserError, match="newer pcaview"):
            read_project(packed(path, index | change, contents))


def test_damaged_bytes_get_a_sentence(saved):
    path, random = saved[1], np.random.default_rng(0)
    whole = path.read_bytes()
    for data in (b"", b"a,b\n1,2\n", whole[: len(whole) // 2]):
        path.write_bytes(data)
        with pytest.raises(UserError, match="damaged"):
            read_project(path)
    for at in random.integers(len(whole), size=150):
        path.write_bytes(whole[:at] + random.bytes(1) + whole[at + 1 :])
        try:
            resolve(read_project(path))
        except UserError as error:
            assert "damaged" in str(error) or "too large" in str(error)


def test_wrong_arrays_are_refused(saved):
    index, contents = members(path := saved[1])
    numbers, rows = index["tables"][0]["numbers"], index["document"]["scene"]["selection"]["rows"]
    for name, array in (
        (numbers, np.array([{}], object)),  # which only a pickle could hold
        (numbers, np.ones((3, 5))),
        (numbers, np.full((60, 5), np.inf)),
        (rows, np.array([3, 60])),
        (rows, np.array([5, 2])),
        (rows, np.array([0.5])),
    ):
        np.save(data := io.BytesIO(), array)
        with pytest.raises(UserError, match="damaged"):
            read_project(packed(path, index, contents | {name: data.getvalue()}))


def test_an_oversized_project_is_not_unpacked(saved, monkeypatch):
    monkeypatch.setattr(limits, "_SURELY_FITS", 0)
    monkeypatch.setattr(limits, "most_bytes", lambda: 1000)
    with pytest.raises(UserError, match="too large"):
        read_project(saved[1])


def places(value, path=()):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield (*path, key)
            yield from places(value[key], (*path, key))


@pytest.mark.slow
def test_no_edited_value_breaks_a_view(qapp, saved):
    index, contents = members(path := saved[1])
    views = [name for name, view in VIEWS.items() if not issubclass(view, AsyncView)]
    odd = (None, -1, 0, 2**31 - 1, 1e300, 1e-300, float("nan"), "", "x", [], {}, True)
    for count, (*way, last) in enumerate(places(index)):
        for turn, value in enumerate(odd):
            holder = edited = copy.deepcopy(index)
            for key in way:
                holder = holder[key]
            holder[last] = value
            try:
                snapshot = resolve(read_project(packed(path, edited, contents)))
                for view in views if "scene" in way else [views[(count + turn) % len(views)]]:
                    as_image(SMALL, Figure.of(snapshot, view).draw)
            except UserError:
                pass
            except Exception as error:
                raise AssertionError(f"{way} {last} = {value!r}") from error


def test_a_long_column_of_awkward_text_comes_back_whole(tmp_path):
    texts = np.resize(np.array(["a,", "]", "[", "", "two\nlines", '"]', "é"], object), 140_000)
    with zipfile.ZipFile(tmp_path / "t.zip", "w") as archive:
        name = write_array(archive, texts)
    with zipfile.ZipFile(tmp_path / "t.zip") as archive:
        assert json.loads(archive.read(name)) == read_array(archive, name).tolist() == list(texts)


@pytest.mark.parametrize("listing", ["", '"a"', '["a","b"', '[["a"]]', '["a"]]', "[1]"])
def test_a_column_that_is_no_list_of_text_is_refused(listing):
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        archive.writestr("0.json", listing)
        with pytest.raises(ValueError):
            read_array(archive, "0.json")
