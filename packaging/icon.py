"""The icon in the formats that Windows and macOS want."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from pcaview.assets import asset

_SIDES = {".ico": 256, ".icns": 1024}


def write_icon(path: Path) -> str:
    side = _SIDES[path.suffix]
    image = QImage(side, side, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(asset("icons/pcaview.svg"))).render(painter)
    if not image.save(str(path)):
        raise SystemExit(f"Qt could not write {path}.")
    return str(path)
