"""Qt aborts when a system library or the display is missing. This says what to do instead."""

import builtins
import ctypes
import os
import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

from pcaview.runtime.errors import UserError

_DEBIAN = (
    "libgl1 libegl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0 fonts-dejavu-core"
)
_NO_DISPLAY = (
    "Start pcaview from a desktop, or over `ssh -X`. "
    "`pcaview analyze` and `pcaview plot` need no display."
)


def load_qt(*, display: bool) -> None:
    """Call before anything imports Qt."""
    if not display:
        os.environ["QT_QPA_PLATFORM"] = "windows" if os.name == "nt" else "offscreen"
    names = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    if sys.platform == "linux" and not any(map(os.environ.get, names)):
        raise UserError(f"There is no display to open a window on. {_NO_DISPLAY}")
    if sys.platform == "linux":
        # With no address, libdbus forks to look for a bus, and a fork hangs any fit in OpenBLAS.
        bus = Path(os.environ.get("XDG_RUNTIME_DIR", "/"), "bus")
        os.environ.setdefault("DBUS_SESSION_BUS_ADDRESS", f"unix:path={quote(str(bus))}")
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # whichever binding the user has set for other work
    try:
        from PySide6 import QtCore, QtWidgets  # noqa: F401
    except ImportError as error:
        raise UserError(_missing(error)) from None
    # PySide hooks every later import and reads its source, for a feature that is not used here.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    QtCore.qInstallMessageHandler(_report)


def _missing(error: Exception) -> str:
    cause = error.__cause__ or error  # a bundle wraps the loader's error in one of its own
    return (
        f"Qt needs a system library that is missing ({str(cause).split(':')[0]}).\n"
        f"On Debian or Ubuntu: sudo apt install {_DEBIAN}"
    )


def _report(kind: Any, context: Any, message: str) -> None:
    from PySide6.QtCore import QCoreApplication, QLibraryInfo, QtMsgType

    if kind is not QtMsgType.QtFatalMsg or "platform plugin" not in message:
        # While Qt looks for a platform, its warnings are guesses; the message below is not.
        guess = str(context.category).startswith("qt.qpa") or "wl_display" in message
        if not (guess and QCoreApplication.startingUp()):
            print(message, file=sys.stderr)
        return
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms/libqxcb.so"))
        display = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "")
        remedy = f"The display “{display}” does not answer. {_NO_DISPLAY}"
    except OSError as error:
        remedy = _missing(error) if sys.platform == "linux" else message
    print(f"pcaview: {remedy}", file=sys.stderr, flush=True)
    os._exit(2)  # Qt aborts as soon as this returns
