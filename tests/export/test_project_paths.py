"""A project finds its tables from its own folder, and does not reveal the user's name."""

import json
import ntpath
import shutil
import zipfile
from dataclasses import replace
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest

from pcaview.data.source import Source
from pcaview.export.files import save_project
from pcaview.model.project import location, read_project
from pcaview.model.snapshot import resolve
from tests.export.made import snapshot_of, write_table

USER = "annika"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (folder := tmp_path / "home" / USER).mkdir(parents=True)
    for name, value in {"HOME": folder, "USERPROFILE": folder, "LOGNAME": USER}.items():
        monkeypatch.setenv(name, str(value))
    return folder


def three_tables(folder):
    folder.mkdir(parents=True)
    (joined := folder / "sites.csv").write_text("name,site\ns0,north\ns1,south\ns2,north\n")
    return write_table(folder / "t.csv"), joined, write_table(folder / "new.csv", rows=9)


def save(tables, project):
    project.parent.mkdir(parents=True, exist_ok=True)
    document = snapshot_of(tables[0]).document.with_source(joined=tables[1])
    save_project(resolve(replace(document, new_rows=Source(tables[2]))), project)
    return project


def paths_in(project):
    document = read_project(project)
    return document.source.path, document.source.joined, document.new_rows.path


def contents(project):
    with zipfile.ZipFile(project) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("data", "folder"),
    [
        (f"home/{USER}/data", f"home/{USER}/thesis"),
        (f"home/{USER}/data", "shared"),
        (f"media/{USER}/stick", f"home/{USER}"),
    ],
)
def test_a_project_does_not_name_the_user(tmp_path, cli, data, folder):
    tables = three_tables(tmp_path / data)
    first = save(tables, tmp_path / folder / "p.pcaview")
    cli("save", first, "-o", "elsewhere.pcaview")
    for project in (first, tmp_path / "elsewhere.pcaview"):
        assert USER.encode() not in b"".join(contents(project).values())
        assert paths_in(project) == tables


def test_a_project_that_moves_with_its_tables_can_read_them_again(home, tmp_path, cli):
    save(three_tables(home / "study/data"), home / "study/results/p.pcaview")
    shutil.move(home / "study", tmp_path / "copy")
    write_table(tmp_path / "copy/data/t.csv", rows=41)
    assert "41 rows" in cli("analyze", "copy/results/p.pcaview", "--separator", ",").stdout


def test_a_project_opened_through_a_link_finds_its_tables(home, tmp_path):
    project = save(tables := three_tables(home / "data"), home / "results/p.pcaview")
    (link := tmp_path / "link.pcaview").symlink_to(project)
    assert paths_in(link) == tables


@pytest.mark.parametrize("old", ["{data}/t.csv", "/gone/t.csv", "C:\\Users\\annika\\t.csv"])
def test_the_absolute_paths_of_version_1_still_work(home, old):
    tables = three_tables(data := home / "data")
    project = save(tables, (home if "{" in old else data) / "p.pcaview")
    members = contents(project)
    index = json.loads(members["project.json"])
    index["document"]["source"]["path"] = old.format(data=data)
    with zipfile.ZipFile(project, "w") as archive:
        for name, member in (members | {"project.json": json.dumps(index)}).items():
            archive.writestr(name, member)
    assert paths_in(project) == tables


@pytest.mark.parametrize(
    ("table", "folder", "stored"),
    [
        (r"D:\lab\t.csv", r"D:\lab\results", "../t.csv"),
        (r"C:\Users\Annika\t.csv", r"E:\thesis", "<home>/t.csv"),
        (r"D:\Annika\t.csv", r"C:\Users\Annika", "D:/<user>/t.csv"),
        (r"\\server\lab\t.csv", r"C:\Users\Annika", "//server/lab/t.csv"),
    ],
)
def test_paths_on_windows(monkeypatch, table, folder, stored):
    class WindowsPath(PureWindowsPath):
        def absolute(self):
            return self

    monkeypatch.setenv("USERPROFILE", r"C:\Users\Annika")
    monkeypatch.setattr(location, "os", SimpleNamespace(path=ntpath))
    monkeypatch.setattr(location, "Path", WindowsPath)
    table, folder = WindowsPath(table), WindowsPath(folder)
    assert location.stored_path(table, folder) == stored
    assert location.restored_path(stored, folder) == table
