"""Choosing a figure's size, beside a preview of it."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSettings, QSizeF, Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from pcaview.export.figure import Figure
from pcaview.export.rendering import INCH, PAGE_SIZES, PageSize, as_image
from pcaview.live.worker import Worker
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.theme import ROOM
from pcaview.ui.settings import setting
from pcaview.ui.widgets import add_field, button, column, form, label, row
from pcaview.ui.widgets.controls import CheckBox, ComboBox, SpinBox

_PREVIEW = QSizeF(520, 400)
_SIZES = {
    "column": "Journal column",
    "page": "Page width",
    "slide": "Slide",
    "screen": "As on screen",
}
_FORMATS = {".png": "PNG image", ".svg": "SVG, for editing", ".pdf": "PDF, for printing"}


def screen_paper(size: QSizeF) -> PageSize:
    """The paper on which a view has the same layout as in a widget of this size."""
    return PageSize(size.width() / 96 * INCH, size.height() / 96 * INCH, 192, 9)


class FigureDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        snapshot: Snapshot,
        screen: PageSize,
        settings: QSettings,
        save: Callable[[Figure, PageSize, str], None],
        copy: Callable[[Figure, PageSize], None],
    ) -> None:
        super().__init__(window)
        self._snapshot, self._settings, self._worker = snapshot, settings, Worker(self)
        self._papers = {**PAGE_SIZES, "screen": screen}
        self.preset, self.format = (
            ComboBox([(text, key) for key, text in each.items()]) for each in (_SIZES, _FORMATS)
        )
        self.width_box, self.height_box, self.dpi = (
            SpinBox(30, 2000),
            SpinBox(30, 2000),
            SpinBox(50, 2400),
        )
        self.alone, self.captioned = (
            CheckBox("Show only the score plot"),
            CheckBox("Add a caption with the method"),
        )
        self.preview = QLabel(alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setFixedSize(_PREVIEW.toSize())
        self.about, self._fields = label(style="muted", wrap=True), form()
        add_field(self._fields, "Format", self.format)
        add_field(self._fields, "Size", self.preset)
        for name, count, unit, field in (
            ("Width", self.width_box, " mm", "width"),
            ("Height", self.height_box, " mm", "height"),
            ("Resolution", self.dpi, " dpi", "dpi"),
        ):
            count.setSuffix(unit)
            count.chosen.connect(lambda value, field=field: self._resize(field, value))
            add_field(self._fields, name, count)
        add_field(self._fields, "", self.alone)
        add_field(self._fields, "", self.captioned)
        saver = button("Save…", lambda: self._end(save, self._suffix), "primary")
        saver.setDefault(True)
        answers = row(button("Copy", lambda: self._end(copy)), None, button("Cancel", self.reject))
        answers.addWidget(saver)
        self.setLayout(
            row(
                self.preview, column(self._fields, self.about, None, answers), margin=ROOM, gap=ROOM
            )
        )
        self.setWindowTitle("Export the figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        suffix, size = (setting(settings, f"figure/{key}", "") for key in ("format", "size"))
        self._suffix = suffix if suffix in _FORMATS else ".png"
        self._fields.setRowVisible(self.alone, snapshot.scene.view == "overview")
        self.captioned.show_value(True)
        self._use(size if size in _SIZES else "page")
        self.preset.chosen.connect(self._use)
        self.format.chosen.connect(self._choose_format)
        self.alone.chosen.connect(self._show)
        self.captioned.chosen.connect(self._show)
        self.finished.connect(self._worker.close)

    @property
    def _figure(self) -> Figure:
        view = "map" if self.alone.isChecked() else self._snapshot.scene.view
        return Figure.of(self._snapshot, view, self.captioned.isChecked())

    def _use(self, size: str) -> None:
        self._paper = self._papers[size]
        self._settings.setValue("figure/size", size)
        self.preset.show_value(size)
        self._show()

    def _choose_format(self, suffix: str) -> None:
        self._suffix = suffix
        self._settings.setValue("figure/format", suffix)
        self._show()

    def _resize(self, field: str, value: int) -> None:
        self._paper = replace(self._paper, **{field: value})
        self._show()

    def _show(self) -> None:
        paper, figure, bitmap = self._paper, self._figure, self._suffix == ".png"
        self.format.show_value(self._suffix)
        self.width_box.show_value(round(paper.width))
        self.height_box.show_value(round(paper.height))
        self.dpi.show_value(paper.dpi)
        self._fields.setRowVisible(self.dpi, bitmap)
        pixels = f"{paper.pixels.width():,} × {paper.pixels.height():,} pixels"
        self.about.setText(
            pixels
            if bitmap
            else "A vector figure is sharp at any size, and its text can be edited."
        )
        density = self.devicePixelRatioF()
        fit = min(_PREVIEW.width() / paper.width, _PREVIEW.height() / paper.height)
        small = replace(paper, dpi=max(int(fit * INCH * density), 1))

        def show(image: QImage) -> None:
            image.setDevicePixelRatio(density)
            self.preview.setPixmap(QPixmap.fromImage(image))

        self._worker.request(
            lambda: as_image(small, figure.draw),
            show,
            lambda _: self.preview.setText("The preview could not be drawn."),
        )

    def _end(self, act: Callable[..., None], *more: str) -> None:
        chosen = self._figure, self._paper, *more
        self.accept()
        act(*chosen)
