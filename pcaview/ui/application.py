"""The program as the desktop knows it: its name, its icon, and the files that it is handed."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from pcaview.assets import asset
from pcaview.data.source import Source


class Application(QApplication):
    handed = Signal(Source)  # by the Finder, which does not use the command line

    def __init__(self) -> None:
        super().__init__(["pcaview"])
        self.setOrganizationName("pcaview")
        self.setApplicationName("pcaview")
        self.setDesktopFileName("pcaview")  # by which Wayland finds the icon
        self.setStyle("fusion")
        self.setWindowIcon(QIcon(str(asset("icons/pcaview.svg"))))

    def event(self, event: QEvent) -> bool:
        # macOS repeats the command line's files too, which would open them without their options.
        if isinstance(event, QFileOpenEvent) and event.file() not in ("", *sys.argv):
            self.handed.emit(Source(Path(event.file())))
            return True
        return super().event(event)
