"""A view as a file."""

from pathlib import Path

from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from pcaview.canvas.canvas import Canvas
from pcaview.canvas.theme import LIGHT, ROOM, Theme
from pcaview.core import progress
from pcaview.core.problem import Problem
from pcaview.export.files import replacing
from pcaview.live.workspace import Workspace
from pcaview.model.frame import Frame
from pcaview.views.catalogue import VIEWS

_WIDTH, _HEIGHT, _DENSITY = 800, 600, 2


def save_figure(frame: Frame, path: Path, theme: Theme = LIGHT) -> None:
    if path.suffix.lower() != ".png":
        raise Problem("A figure's name must end in .png.")
    progress.report("Drawing")
    image = QImage(_WIDTH * _DENSITY, _HEIGHT * _DENSITY, QImage.Format.Format_RGB32)
    image.fill(theme.paper)
    with QPainter(image) as painter:
        painter.scale(_DENSITY, _DENSITY)
        area = QRectF(ROOM, ROOM, _WIDTH - 2 * ROOM, _HEIGHT - 2 * ROOM)
        VIEWS[frame.scene.view](Workspace(frame, inline=True)).draw(Canvas(painter, theme), area)
    with replacing(path, frame.document.source) as draft:
        if not image.save(str(draft), quality=80):
            raise OSError("the disk may be full")
