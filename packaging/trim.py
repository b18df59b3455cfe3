"""Which of the files that PyInstaller finds are worth their room."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

Entry = tuple[str, str, str]  # PyInstaller's: the place in the bundle, the source, the kind

_UNUSED = re.compile(
    r"PySide6/(Qt/)?translations/"
    r"|PySide6/(Qt/)?plugins/(?!"
    r"platforms/(lib)?q(xcb|wayland|offscreen|windows|cocoa)|(iconengines|imageformats)/(lib)?qsvg"
    r"|platforminputcontexts/lib(compose|ibus)|platformthemes/libqxdgdesktopportal"
    r"|wayland-decoration-client/|wayland-shell-integration/libxdg-shell)"
    r"|PySide6/opengl32sw"
    r"|sklearn/datasets/(data|descr|images)/|.*/tests/"
    r"|.*\.(c|cpp|h|pxd|pxi|pyi|pyx|tp)$"
)
# Every desktop has these, and an older copy would be at odds with its drivers, fonts or settings.
_THE_DESKTOPS = re.compile(
    r"lib(stdc\+\+|gcc_s|z|fontconfig|freetype|dbus-1|X11|X11-xcb"
    r"|g(lib|io|object|module|thread)-2\.0)\.so"
)
# PyInstaller only warns of a library that it cannot find, and the bundle would open no window.
_OFTEN_ABSENT = re.compile(r"libxkbcommon|libxcb-(cursor|icccm|keysyms|shape)")


def trimmed(entries: list[Entry]) -> list[Entry]:
    kept = [entry for entry in entries if not _UNUSED.match(Path(entry[0]).as_posix())]
    if sys.platform == "linux":
        kept = _without_idle_libraries([each for each in kept if not _THE_DESKTOPS.match(each[0])])
    gone = {entry[0] for entry in entries} - {entry[0] for entry in kept}
    return [entry for entry in kept if entry[2] != "SYMLINK" or entry[1] not in gone]


def stripped(entries: list[Entry], folder: Path) -> list[Entry]:
    """Python's own libraries, without debugging symbols. `strip` breaks some from wheels."""

    def strip(place: str, source: str, kind: str) -> Entry:
        if kind in ("BINARY", "EXTENSION") and re.match(r"libpython|.*lib-dynload/", place):
            source = shutil.copy(source, folder)
            subprocess.run(["strip", "--strip-unneeded", source], check=True)
        return place, source, kind

    folder.mkdir()
    return [strip(*entry) for entry in entries]


def _without_idle_libraries(entries: list[Entry]) -> list[Entry]:
    """Those that came only for something that has been left out."""
    libraries = {
        Path(place).name: source
        for place, source, kind in entries
        if kind == "BINARY" and re.match(r"(PySide6/Qt/lib/)?lib(?!python)[^/]*$", place)
    }
    binaries = {source for _, source, kind in entries if kind in ("BINARY", "EXTENSION")}
    idle = set(libraries.values())
    newest = binaries - idle
    while newest:
        headers = subprocess.check_output(["objdump", "-p", *newest], text=True)
        needed = set(re.findall(r"NEEDED\s+(\S+)", headers))
        if lost := sorted(filter(_OFTEN_ABSENT.match, needed - set(libraries))):
            raise SystemExit(f"This machine lacks {', '.join(lost)}. See docs/packaging.md.")
        newest = {libraries[name] for name in needed & set(libraries)} & idle
        idle -= newest
    return [entry for entry in entries if entry[1] not in idle]
