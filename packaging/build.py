#!/usr/bin/env python3
"""Build the bundle in dist/, with its archive and, where there is dpkg, a .deb."""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

from deb import build_deb

ROOT = Path(__file__).resolve().parents[1]
WORK, DIST = ROOT / "build/bundle", ROOT / "dist"
PYTHON = WORK / ("env/Scripts/python.exe" if os.name == "nt" else "env/bin/python")
MOST_MIB = 330


def step(doing: str, *command: object) -> None:
    print(f"{doing}...", flush=True)
    own = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if subprocess.call(list(map(str, command)), cwd=WORK, env=own):
        sys.exit(f"{doing} failed; the reason is above.")


def freeze() -> Path:
    """From the installed wheel, in a new environment, so that nothing else can slip in."""
    for old in (WORK, DIST):
        shutil.rmtree(old, ignore_errors=True)
    WORK.mkdir(parents=True)
    install = PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"
    step("Making a clean environment", sys.executable, "-m", "venv", "env")
    step("Installing the libraries", *install, "-r", ROOT / "packaging/requirements.txt")
    step("Installing pcaview", *install, "--no-deps", "--no-build-isolation", ROOT)
    places = "--workpath", WORK, "--distpath", DIST, ROOT / "packaging/pcaview.spec"
    step("Freezing", PYTHON, "-m", "PyInstaller", "--log-level=WARN", *places)
    return DIST / ("pcaview.app" if sys.platform == "darwin" else "pcaview")


def archive(bundle: Path, version: str) -> Path:
    stem = DIST / f"pcaview-{version}-{platform.system()}-{platform.machine()}".lower()
    if os.name == "nt":
        return Path(shutil.make_archive(str(stem), "zip", DIST, bundle.name))

    def unowned(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    with tarfile.open(path := f"{stem}.tar.gz", "w:gz", compresslevel=6) as tar:
        tar.add(bundle, bundle.name, filter=unowned)
    return Path(path)


def mebibytes(path: Path) -> float:
    return sum(each.lstat().st_size for each in (path, *path.rglob("*"))) / 2**20


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may be given this file
        sys.exit("pcaview needs Python 3.11 or later.")
    os.umask(0o022)  # other users will run it
    version = runpy.run_path(str(ROOT / "pcaview/__init__.py"))["__version__"]
    bundle = freeze()
    size = mebibytes(bundle)
    if sys.platform == "linux" and size > MOST_MIB:
        sys.exit(f"The bundle is {size:.0f} MiB, and may be at most {MOST_MIB}.")
    print("Packing...", flush=True)
    made = [bundle, archive(bundle, version)]
    if sys.platform == "linux" and shutil.which("dpkg-deb"):
        made.append(build_deb(bundle, version, size, ROOT, WORK / "deb"))
    for path in made:
        print(f"{mebibytes(path):5.0f} MiB  {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
