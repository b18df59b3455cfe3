"""Choosing a figure's format, size and panels, beside a preview of it."""

from collections.abc import Callable, Container, Sequence
from dataclasses import replace
from functools import partial
from string import ascii_lowercase

from PySide6.QtCore import QSettings, QSignalBlocker, QSizeF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import QDialog, QLabel, QListWidget, QListWidgetItem, QWidget

from pcaview.export.figure import Figure
from pcaview.export.panels import MOST_PANELS, Panel, figure_of, pins_of, tall_enough
from pcaview.export.rendering import INCH, PAGE_SIZES, PageSize, as_image
from pcaview.live.worker import Worker
from pcaview.model.document.figure_style import FigureStyle
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.theme import ROOM, SCREEN_POINTS
from pcaview.runtime.errors import UserError, explain
from pcaview.ui.settings import setting
from pcaview.ui.widgets import add_field, button, column, form, label, row
from pcaview.ui.widgets.controls import CheckBox, ComboBox, SpinBox
from pcaview.ui.widgets.font_sizes import font_sizes
from pcaview.views.catalogue import VIEWS

_PREVIEW = QSizeF(520, 460)
_SIZES = {
    "column": "Journal column",
    "page": "Page width",
    "slide": "Slide",
    "screen": "As on screen",
}
_FORMATS = {
    ".png": "PNG image",
    ".tiff": "TIFF image",
    ".svg": "SVG, for editing",
    ".pdf": "PDF, for printing",
}
_LIMITS = {"width": (30, 2000), "height": (30, 2000), "dpi": (50, 2400)}


def screen_paper(size: QSizeF, magnification: float) -> PageSize:
    """The paper on which a view has the same layout as in a widget of this size."""
    inches = size / 96
    return PageSize(
        inches.width() * INCH, inches.height() * INCH, 192, SCREEN_POINTS * magnification
    )


class _PanelList(QListWidget):
    """The views and the pins. They are lettered in the order in which they are ticked."""

    chosen = Signal()

    def __init__(self, snapshot: Snapshot) -> None:
        super().__init__()
        self._offered: dict[str, tuple[str, Panel]] = {
            f"pin {at} {pin.title}": (f"Pinned: {pin.title}", pin)
            for at, pin in enumerate(pins_of(snapshot.document))
        }
        self._offered |= {n: (view.title, n) for n, view in VIEWS.items() if n != "overview"}
        self.ticked: list[str] = []
        self.addItems([""] * len(self._offered))
        self.setObjectName("choices")
        self.setAccessibleName("The panels of the figure")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemChanged.connect(self._toggle)

    @property
    def panels(self) -> list[Panel]:
        return [self._offered[key][1] for key in self.ticked]

    def tick(self, keys: Sequence[str]) -> None:
        self.ticked = [key for key in dict.fromkeys(keys) if key in self._offered][:MOST_PANELS]
        letters = dict(zip(self.ticked, ascii_lowercase, strict=False))
        with QSignalBlocker(self):
            for at, (key, (title, _)) in enumerate(self._offered.items()):
                item, state = self.item(at), Qt.CheckState
                item.setText(f"({letters[key]}) {title}" if key in letters else title)
                item.setCheckState(state.Checked if key in letters else state.Unchecked)

    def _toggle(self, item: QListWidgetItem) -> None:
        key = list(self._offered)[self.row(item)]
        self.tick([it for it in self.ticked if it != key] + [key] * (key not in self.ticked))
        self.chosen.emit()


class FigureDialog(QDialog):
    """Its choices live in the settings, so the next dialog starts where this one ended."""

    font_size_chosen = Signal(object)  # which belongs to the figure's style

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
        self._papers, self._caption = {**PAGE_SIZES, "screen": screen}, ""
        self.preset, self.format = (
            ComboBox([(text, key) for key, text in each.items()]) for each in (_SIZES, _FORMATS)
        )
        self._boxes = {name: SpinBox(*limits) for name, limits in _LIMITS.items()}
        self.width_box, self.height_box, self.dpi = self._boxes.values()
        self.font_size = ComboBox(font_sizes(snapshot.scene.style))
        self._checks = {
            "alone": CheckBox("Show only the score plot"),
            "captioned": CheckBox("Add a caption with the method"),
            "combined": CheckBox("Combine several views as panels"),
        }
        self.alone, self.captioned, self.combined = self._checks.values()
        self.panels = _PanelList(snapshot)
        self.preview = QLabel(
            alignment=Qt.AlignmentFlag.AlignCenter,
            textFormat=Qt.TextFormat.PlainText,
            wordWrap=True,
        )
        self.preview.setFixedSize(_PREVIEW.toSize())
        self.about, self._fields = label(style="muted", wrap=True), form()
        self.copy_caption = button(
            "Copy the caption as text",
            lambda: QGuiApplication.clipboard().setText(self._caption),
            "link",
        )
        self._lay_out(save, copy)
        for name, check in self._checks.items():
            usual = "yes" if check is self.captioned else "no"
            check.show_value(self._recall(name, ("no", "yes"), usual) == "yes")
            check.chosen.connect(lambda on, name=name: self._remember(name, "yes" if on else "no"))
        for name, box in self._boxes.items():
            box.chosen.connect(partial(self._remember, name))
        self.panels.tick(setting(settings, "figure/panels", "map\nvariance").split("\n"))
        self.panels.chosen.connect(lambda: self._remember("panels", "\n".join(self.panels.ticked)))
        self.font_size.show_value(snapshot.scene.style.font_size)
        self.font_size.chosen.connect(self._set_font_size)
        self.preset.chosen.connect(self._use_preset)
        self.format.chosen.connect(partial(self._remember, "format"))
        self.finished.connect(self._worker.close)
        self._show()

    def _lay_out(self, save: Callable[..., None], copy: Callable[..., None]) -> None:
        add_field(self._fields, "Format", self.format)
        add_field(self._fields, "Size", self.preset)
        names = ("Width", " mm"), ("Height", " mm"), ("Resolution", " dpi")
        for (name, unit), box in zip(names, self._boxes.values(), strict=True):
            box.setSuffix(unit)
            add_field(self._fields, name, box)
        add_field(self._fields, "Font size", self.font_size)
        for widget in (*self._checks.values(), self.panels):
            add_field(self._fields, "", widget)
        saver = button("Save…", lambda: self._end(save, self._suffix), "primary")
        saver.setDefault(True)
        self._enders = button("Copy", lambda: self._end(copy)), saver
        answers = row(self._enders[0], None, button("Cancel", self.reject), saver)
        left = column(self.preview, row(None, self.copy_caption, None), None)
        self.setLayout(
            row(left, column(self._fields, self.about, None, answers), margin=ROOM, gap=ROOM)
        )
        self.setWindowTitle("Export the figure")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    @property
    def _suffix(self) -> str:
        return self._recall("format", _FORMATS, ".png")

    @property
    def _size(self) -> str:
        return self._recall("size", _SIZES, "page")

    @property
    def _panels(self) -> list[Panel]:
        if self.combined.isChecked():
            return self.panels.panels
        return ["map"] if self.alone.isChecked() and self._snapshot.scene.view == "overview" else []

    @property
    def _figure(self) -> Figure:
        return figure_of(self._snapshot, self._panels, self.captioned.isChecked())

    @property
    def _paper(self) -> PageSize:
        paper = self._papers[self._size]
        if self._size in ("column", "page"):
            paper = tall_enough(paper, len(self._panels))
        for name, (low, high) in _LIMITS.items():
            text = setting(self._settings, f"figure/{name}", "")[:9]
            if text.isdecimal() and low <= int(text) <= high:
                paper = replace(paper, **{name: int(text)})  # type: ignore[arg-type]
        return paper

    def _recall(self, name: str, choices: Container[str], usual: str) -> str:
        value = setting(self._settings, f"figure/{name}", "")
        return value if value in choices else usual

    def _remember(self, name: str, value: object) -> None:
        self._settings.setValue(f"figure/{name}", str(value))
        self._show()

    def _use_preset(self, size: str) -> None:
        for name in _LIMITS:
            self._settings.remove(f"figure/{name}")
        self._remember("size", size)

    def _set_font_size(self, points: float | None) -> None:
        document = self._snapshot.document.with_changes(FigureStyle, font_size=points)
        self._snapshot = replace(self._snapshot, document=document)
        self.font_size_chosen.emit(points)
        self._show()

    def _show(self) -> None:
        paper, bitmap = self._paper, self._suffix in (".png", ".tiff")
        self.format.show_value(self._suffix)
        self.preset.show_value(self._size)
        for name, box in self._boxes.items():
            box.show_value(round(getattr(paper, name)))
        combined, overview = self.combined.isChecked(), self._snapshot.scene.view == "overview"
        self._fields.setRowVisible(self.dpi, bitmap)
        self._fields.setRowVisible(self.alone, overview)
        self._fields.setRowVisible(self.panels, combined)
        self.alone.setEnabled(not combined)
        self.copy_caption.setEnabled(False)
        try:
            paper = (figure := self._figure).page(paper)
        except UserError as error:
            self._worker.cancel()
            self._refuse(str(error))
            return
        for each in self._enders:
            each.setEnabled(True)
        pixels = f"The image has {paper.pixels.width():,} × {paper.pixels.height():,} pixels."
        vector = "A vector figure is sharp at any size, and its text can be edited."
        self.about.setText(
            f"{pixels if bitmap else vector} The text is {paper.actual_points:.2g} pt."
        )
        self._draw_preview(figure, paper)

    def _refuse(self, reason: str) -> None:
        self.preview.setText(reason)
        self.about.clear()
        for each in self._enders:
            each.setEnabled(False)

    def _draw_preview(self, figure: Figure, paper: PageSize) -> None:
        density = self.devicePixelRatioF()
        fit = min(_PREVIEW.width() / paper.width, _PREVIEW.height() / paper.height)
        small = replace(paper, dpi=max(int(fit * INCH * density), 1))

        def show(result: tuple[QImage, str]) -> None:
            image, self._caption = result
            image.setDevicePixelRatio(density)
            self.preview.setPixmap(QPixmap.fromImage(image))
            self.copy_caption.setEnabled(True)

        self._worker.request(
            lambda: (as_image(small, figure.draw), figure.caption_text(small)),
            show,
            lambda error: self.preview.setText(f"The preview could not be drawn. {explain(error)}"),
        )

    def _end(self, act: Callable[..., None], *more: str) -> None:
        chosen = self._figure, self._paper, *more
        self.accept()
        act(*chosen)
