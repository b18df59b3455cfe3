"""What is remembered between launches. A damaged value is the same as none."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QByteArray, QSettings, QStandardPaths
from PySide6.QtWidgets import QSplitter, QWidget

T = TypeVar("T", str, QByteArray, list[object])


def setting(settings: QSettings, key: str, usual: T) -> T:
    try:
        value = settings.value(key)
    except Exception:  # PySide fails in many ways on a type that it cannot convert
        return usual
    return value if isinstance(value, type(usual)) else usual


def state_folder() -> Path:
    """For the log and for unsaved work."""
    place = QStandardPaths.StandardLocation.GenericStateLocation
    return Path(QStandardPaths.writableLocation(place), "pcaview")


class WindowLayout:
    """The window's size and place, and the widths of its panels."""

    def __init__(
        self, window: QWidget, splitters: Sequence[QSplitter], settings: QSettings
    ) -> None:
        self._window, self._splitters, self._settings = window, splitters, settings

    def restore(self) -> bool:
        """Returns whether the side panels were in sight."""
        # Qt checks these bytes itself, and brings a window back from a screen that has gone.
        self._window.restoreGeometry(setting(self._settings, "layout/window", QByteArray()))
        for at, splitter in enumerate(self._splitters):
            splitter.restoreState(setting(self._settings, f"layout/split{at}", QByteArray()))
        return setting(self._settings, "layout/panels", "") != "hidden"

    def save(self, panels_shown: bool) -> None:
        if self._window.isFullScreen():  # a presentation is no way to start the next time
            return
        self._settings.setValue("layout/window", self._window.saveGeometry())
        self._settings.setValue("layout/panels", "shown" if panels_shown else "hidden")
        for at, splitter in enumerate(self._splitters if panels_shown else ()):
            self._settings.setValue(f"layout/split{at}", splitter.saveState())
