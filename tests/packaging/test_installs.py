"""Each way to install from source, in a new environment outside the checkout."""

import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


def run(*command, **options):
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def scripts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    yield folder / "bin"
    shutil.rmtree(folder)


def install(scripts, what):
    run(scripts / "pip", "uninstall", "--quiet", "--yes", "pcaview")
    run(scripts / "pip", "install", "--quiet", "-c", ROOT / "requirements.txt", what)
    return scripts / "pcaview"


def test_the_wheel(scripts, tmp_path, open_and_quit):
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT, cwd=tmp_path)
    (wheel,) = tmp_path.glob("*.whl")
    names = zipfile.ZipFile(wheel).namelist()
    shipped = {name.removeprefix("pcaview/resources/") for name in names if "/resources/" in name}
    assert shipped == {name for name in files_in(ROOT / "resources") if "make." not in name}
    program = install(scripts, wheel)
    run(sys.executable, ROOT / "packaging/smoke.py", program)
    open_and_quit(program, "iris")


def test_pip_from_git(scripts, tmp_path):
    program = install(scripts, f"git+{ROOT.as_uri()}")
    run(program, "report", "penguins", "-o", "report.html", cwd=tmp_path)
    assert "Gentoo" in (tmp_path / "report.html").read_text()


def test_run_py_from_nothing(tmp_path):
    run("git", "clone", "--quiet", ROOT, clone := tmp_path / "a clone é")
    command = [sys.executable, clone / "run.py", "analyze", "iris"]
    first, second = (subprocess.run(command, capture_output=True, text=True) for _ in range(2))
    assert first.returncode == 0, first.stderr
    assert "PC1" in first.stdout and "This happens once" in first.stderr
    assert (second.stdout, second.stderr) == (first.stdout, "")
    shutil.rmtree(clone)
