"""Whatever goes wrong in a write, the old file and the source table stay whole."""

import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from pcaview.data.source import Source
from pcaview.export.files import replacing, save_bytes, save_project
from pcaview.export.tables import save_tables
from pcaview.model.project import read_project
from pcaview.model.snapshot import resolve
from pcaview.runtime.errors import UserError
from tests.export.made import snapshot_of, write_table

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals and resource limits")


def run(prelude, *arguments):
    code = f"import os, sys\nfrom pcaview.cli import main\n{prelude}\nsys.exit(main())"
    command = [sys.executable, "-B", "-c", code, *map(str, arguments)]
    return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)


@posix
def test_a_save_killed_in_the_middle_is_survived(tmp_path):
    save_project(snapshot_of("iris"), path := tmp_path / "p.pcaview")
    prelude = "import zipfile; zipfile.ZipFile.writestr = lambda *_: os.kill(os.getpid(), 9)"
    assert run(prelude, "save", "digits", "-o", path).returncode == -signal.SIGKILL
    assert next(tmp_path.glob(".*.part")).stat().st_size
    assert resolve(read_project(path)).table.title == "Iris"
    assert run("", "save", "wine", "-o", tmp_path / "other.pcaview").returncode == 0
    assert not list(tmp_path.glob(".*"))


def test_only_abandoned_temporary_files_are_removed(tmp_path):
    snapshot = snapshot_of("iris")
    old, recent, foreign = (
        tmp_path / name
        for name in (
            ".pcaview-00000000-999999999-0000000a.part",
            ".pcaview-00000000-999999999-0000000b.part",
            ".pcaview-download.part",
        )
    )
    for path in (old, recent, foreign):
        path.touch()
    for path in (old, foreign):
        os.utime(path, (0, 0))
    with replacing(tmp_path / "slow.csv", snapshot.document) as running:
        save_bytes(snapshot, tmp_path / "quick.csv", b"")
        assert set(tmp_path.glob(".*")) == {running, recent, foreign}


@posix
@pytest.mark.parametrize("other", ["../here/s.csv", "../link/s.csv", "soft.csv", "hard.csv"])
def test_two_outputs_cannot_be_one_file(cli, tmp_path, other):
    (here := tmp_path / "here").mkdir()
    (tmp_path / "link").symlink_to(here)
    (here / "soft.csv").symlink_to(scores := here / "s.csv")
    if other == "hard.csv":
        scores.touch()
        os.link(scores, here / other)
    done = cli("analyze", "iris", "--scores", "here/s.csv", "--loadings", f"here/{other}", status=2)
    assert "the same file" in done.stderr
    assert not scores.exists() or not scores.read_text()


@posix
@pytest.mark.parametrize(
    ("command", "name"), [("save", "f.pcaview"), ("tables", "f.xlsx"), ("plot", "f.pdf")]
)
def test_a_full_disk_leaves_the_old_file(tmp_path, command, name):
    (path := tmp_path / name).write_text("old")
    prelude = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))"
    done = run(prelude, command, "iris", "-o", path)
    assert done.returncode == 2
    assert "could not be written" in done.stderr
    assert "Traceback" not in done.stderr
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


def test_a_folder_that_cannot_be_written_in(tmp_path):
    (tmp_path / "folder.csv").mkdir()
    for name in ("absent/s.csv", "folder.csv"):
        with pytest.raises(UserError, match="could not be written"):
            save_tables(snapshot_of("iris"), tmp_path / name)


def test_no_source_table_is_overwritten(tmp_path):
    (folder := tmp_path / "first").mkdir()
    table, new = write_table(folder / "t.csv"), write_table(folder / "new.csv")
    snapshot = resolve(replace(snapshot_of(table).document, new_rows=Source(new)))
    save_project(snapshot, project := folder / "p.pcaview")
    os.link(table, alias := folder / "alias.csv")
    copied = shutil.copytree(folder, tmp_path / "second")
    for opened, target in (
        (snapshot, table),
        (snapshot, alias),
        (snapshot, new),
        (resolve(read_project(project)), table),
        (resolve(read_project(project)), project),
        (resolve(read_project(copied / "p.pcaview")), copied / "t.csv"),
    ):
        with pytest.raises(UserError, match="the table itself"):
            save_bytes(opened, target, b"")
