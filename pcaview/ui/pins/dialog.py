"""The dialog in which the user writes a pinned view's title and caption."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QWidget

from pcaview.model.document import PinSlide
from pcaview.plotting.theme import ROOM
from pcaview.ui.widgets import add_field, button, column, form, label, row
from pcaview.ui.widgets.controls import ComboBox

_LONGEST_TITLE, _LONGEST_CAPTION = 80, 400
_PROMPT = "What should your audience see here? You can leave this empty."


class PinDialog(QDialog):
    def __init__(
        self,
        window: QWidget,
        title: str,
        slide: PinSlide,
        done: Callable[[PinSlide, PinSlide], None],
        partners: Sequence[PinSlide] = (),
    ) -> None:
        """`done` gets the slide with its new words, and the partner that was chosen, if any."""
        super().__init__(window)
        self._slide, self._done, fields = slide, done, form()
        self.titles = [QLineEdit(pin.title, maxLength=_LONGEST_TITLE) for pin in slide]
        self.captions = [QPlainTextEdit(tabChangesFocus=True) for _ in slide]
        names = [("Left title", "Left caption"), ("Right title", "Right caption")]
        for at, (pin, caption) in enumerate(zip(slide, self.captions, strict=True)):
            caption.setPlainText(pin.caption)
            caption.setPlaceholderText(_PROMPT)
            caption.setFixedHeight(96)
            labels = names[at] if len(slide) > 1 else ("Title", "Caption")
            add_field(fields, labels[0], self.titles[at])
            add_field(fields, labels[1], caption)
        self._partners = [(), *partners]
        places = ["On a slide of its own", *(f"Beside “{each[0].title}”" for each in partners)]
        self.place = ComboBox([(text, None) for text in places])
        self.place.setCurrentIndex(0)
        add_field(fields, "Show it", self.place)
        fields.setRowVisible(self.place, bool(partners))
        self.error = label(style="error", wrap=True)
        self.save = button("OK", self.accept, "primary")
        self.save.setDefault(True)
        answers = row(None, button("Cancel", self.reject), self.save)
        self.setLayout(column(fields, self.error, answers, margin=ROOM, gap=12))
        self.error.hide()
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.titles[0].selectAll()
        self.titles[0].setFocus()

    def accept(self) -> None:
        titles = [" ".join(box.text().split()) for box in self.titles]
        captions = [box.toPlainText().strip() for box in self.captions]
        if not all(titles):
            self._refuse("A pinned view needs a title.")
        elif (longest := max(map(len, captions))) > _LONGEST_CAPTION:
            self._refuse(
                f"The caption has {longest:,} characters, but a slide has room for only "
                f"{_LONGEST_CAPTION}. Please make it shorter."
            )
        else:
            words = zip(self._slide, titles, captions, strict=True)
            slide = tuple(replace(pin, title=title, caption=text) for pin, title, text in words)
            partner = self._partners[self.place.currentIndex()]
            super().accept()
            self._done(slide, partner)

    def _refuse(self, why: str) -> None:
        self.error.setText(why)
        self.error.show()
