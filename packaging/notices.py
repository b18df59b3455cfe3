"""Gathers the licences of whatever is in the bundle."""

import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from trim import Entry

_LICENCE = re.compile(r"\.dist-info/(licenses/.*|(LICEN[CS]E|COPYING|NOTICE)[^/]*)$")


def write_licences(contents: list[Entry], folder: Path) -> None:
    shutil.copytree(Path(__file__).with_name("licences"), folder)
    for name, source in (*_of_packages(contents), *_of_python(), *_of_system(contents)):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, folder / name)


def _of_packages(contents: list[Entry]) -> Iterator[tuple[str, Path]]:
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", place)[0] for place, _, _ in contents} | {"PyInstaller"}
    for name in {owner for top in tops for owner in owners.get(top, ())}:
        package = metadata.distribution(name)
        found = [(_LICENCE.search(file.as_posix()), file) for file in package.files or ()]
        files = {match[1].removeprefix("licenses/"): file for match, file in found if match}
        if not files and not name.lower().startswith(("pyside6", "shiboken6")):
            raise SystemExit(f"{name} is in the bundle, and its wheel holds no licence.")
        for place, file in files.items():
            yield f"{name}-{package.version}/{place}", Path(file.locate())


def _of_python() -> Iterator[tuple[str, Path]]:
    folders = sysconfig.get_path("stdlib"), sys.base_prefix
    files = [Path(folder, "LICENSE.txt") for folder in folders]
    if not (found := next(filter(Path.is_file, files), None)):
        raise SystemExit("This Python has no LICENSE.txt to put in the bundle.")
    yield f"Python-{sysconfig.get_python_version()}/LICENSE.txt", found


def _of_system(contents: list[Entry]) -> Iterator[tuple[str, Path]]:
    """The libraries taken from the build machine, if Debian's tools can say whose they are."""
    if not shutil.which("dpkg-query"):
        return
    for _, source, kind in contents:
        if kind == "BINARY" and source.startswith(("/lib", "/usr/lib")):
            search = ["dpkg-query", "--search", f"*/{Path(source).name}"]
            owner = subprocess.check_output(search, text=True).splitlines()[-1]  # after diversions
            package = owner.partition(":")[0]
            yield f"{package}/copyright", Path("/usr/share/doc", package, "copyright")
