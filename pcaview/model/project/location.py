"""How a project refers to other files: relative to its own folder, and without the user's name."""

import getpass
import os
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

_HOME, _USER = "<home>", "<user>"


def folder_of(archive: ZipFile) -> Path:
    return Path(os.path.realpath(archive.filename or "")).parent


def stored_path(path: Path, folder: Path) -> str:
    """The text that stands for `path` in a project in `folder`."""
    path = path.absolute()
    # A link inside the project's folder moves with the project, so it is not followed.
    if ".." in path.parts or not path.is_relative_to(folder):
        path = Path(os.path.realpath(path.parent), path.name)
    home = _home()
    if path.is_relative_to(home) and not folder.is_relative_to(home):
        path = _HOME / path.relative_to(home)
    else:
        with suppress(ValueError):  # Windows has no relative path from one drive to another
            path = Path(os.path.relpath(path, folder))
    *folders, name = path.as_posix().split("/")
    user = os.path.normcase(_user())
    return "/".join([*(_USER if os.path.normcase(f) == user else f for f in folders), name])


def relative_path(path: Path, folder: Path) -> str | None:
    """None if the way from `folder` is not relative, or would show the user's name."""
    text = stored_path(path, folder)
    return None if {_HOME, _USER} & {*text.split("/")} or Path(text).is_absolute() else text


def restored_path(text: str, folder: Path) -> Path:
    """The inverse of `stored_path`. It also takes the absolute paths of format version 1."""
    places = {_HOME: str(_home()), _USER: _user()}
    path = Path(os.path.normpath(folder / "/".join(places.get(p, p) for p in text.split("/"))))
    written = PureWindowsPath(text)  # which understands the separators of every system
    if written.root and not os.path.isfile(path):  # noqa: PTH113 (Path.is_file can raise)
        beside, other_system = folder / written.name, not Path(text).is_absolute()
        if other_system or os.path.isfile(beside):  # noqa: PTH113
            return beside
    return path


def _home() -> Path:
    return Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111 (Path.home can raise)


def _user() -> str:
    with suppress(OSError, KeyError, ImportError):  # an account need not have a name
        return getpass.getuser()
    return _USER
