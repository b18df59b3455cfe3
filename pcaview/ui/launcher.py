"""A menu entry, an icon and file associations for this user, on a Linux desktop."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pcaview
from pcaview.assets import asset
from pcaview.runtime.errors import UserError

_ENTRY, _TYPES = "applications/pcaview.desktop", "mime/packages/pcaview.xml"
_ICON = "icons/hicolor/scalable/apps/pcaview.svg"
_CACHES = {"update-desktop-database": "applications", "update-mime-database": "mime"}


def is_wanted() -> bool:
    """The Debian package brings its own."""
    return sys.platform == "linux" and not Path("/usr/share", _ENTRY).exists()


def is_added() -> bool:
    return os.access(_home() / _ENTRY, os.F_OK)


def set_added(added: bool) -> str:
    """Returns a sentence that says what was done."""
    if sys.platform != "linux":
        raise UserError(
            "The launcher is for Linux. Here, build the app: python3 packaging/build.py"
        )
    if not added and not is_added():
        return "There was no launcher to remove."
    entry = asset("desktop/pcaview.desktop").read_bytes()
    files = {
        _ICON: asset("icons/pcaview.svg").read_bytes(),
        _TYPES: asset("desktop/pcaview.xml").read_bytes(),
        _ENTRY: entry.replace(b"Exec=pcaview", b"Exec=" + os.fsencode(_command())),
    }
    try:
        for name, content in files.items():
            path = _home() / name
            path.unlink(missing_ok=True)
            if added:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)
    except OSError as error:
        raise UserError(f"{error.filename} could not be changed: {error.strerror}.") from None
    _refresh_caches()
    return f"pcaview is {'now' if added else 'no longer'} in the applications menu."


def _refresh_caches() -> None:
    # A bundle puts its own libraries on this path, and they may be too old for the system's tools.
    environment = {name: value for name, value in os.environ.items() if name != "LD_LIBRARY_PATH"}
    for tool, folder in _CACHES.items():
        if shutil.which(tool):  # a desktop without the tool has no such cache
            subprocess.run([tool, _home() / folder], env=environment, capture_output=True)


def _home() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share")


def _command() -> str:
    words = [sys.executable]
    if not getattr(sys, "frozen", False):
        words += ["-P", "-m", "pcaview"]
        folder = Path(pcaview.__file__).parents[1]
        if folder != Path(sysconfig.get_path("purelib")):
            words = ["env", f"PYTHONPATH={folder}", *words]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """A desktop entry is unescaped twice: as a value, and then as a command."""
    if re.fullmatch(r"[\w/.=-]+", word):
        return word
    escaped = re.sub(r'(["`$\\])', r"\\\1", word)
    return '"' + escaped.replace("\\", "\\\\").replace("%", "%%").replace("\n", "\\n") + '"'
