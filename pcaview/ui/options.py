"""The options panel: what applies to the open view, with the rare options folded away."""

from PySide6.QtWidgets import QWidget

from pcaview.data.source import Reading
from pcaview.live.workspace import Workspace
from pcaview.plotting.theme import GAP
from pcaview.ui import choices
from pcaview.ui.columns import Columns
from pcaview.ui.fields import Form
from pcaview.ui.methods import METHODS
from pcaview.ui.reading import ReadingForm
from pcaview.ui.widgets import Fold, column, holding, label, scrolling
from pcaview.views.catalogue import VIEWS


class Options(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.columns, self.reading = Columns(workspace), ReadingForm()
        self._forms = sheet, data, more_data, method, display, more_display = [
            Form(workspace, fields)
            for fields in (
                choices.SHEET,
                choices.DATA,
                choices.MORE_DATA,
                METHODS,
                choices.DISPLAY,
                choices.MORE_DISPLAY,
            )
        ]
        self.controls = {name: each for form in self._forms for name, each in form.controls.items()}
        self.folds = {
            "data": Fold("Missing cells, filter, log…", more_data),
            "reading": Fold("How the file is read", self.reading),
            "display": Fold("More ways to show it", more_display),
        }
        for fold in self.folds.values():
            fold.opened.connect(self.refresh)
        self._display = holding(column(label("Display", "heading"), display, self.folds["display"]))
        self._method_title = label(style="heading")
        self._method = holding(column(self._method_title, method))
        data_folds = column(self.folds["data"], self.folds["reading"], gap=0)
        top = column(label("Data", "heading"), sheet, self.columns, data, data_folds)
        parts = column(top, self._method, self._display, None, margin=12, gap=GAP * 2)
        self._content = holding(parts)
        self.setLayout(column(scrolling(self._content)))
        self._content.hide()
        self.reading.chosen.connect(self._reread)
        workspace.changed.connect(self.refresh)

    def refresh(self) -> None:
        workspace = self._workspace
        self._content.setVisible(workspace.ready)
        if not workspace.ready:
            return
        frame = workspace.frame
        sheet, data, more_data, method, display, more_display = self._forms
        view = VIEWS.get(frame.scene.view)
        offered = view.options if view else ()
        self.columns.refresh()
        sheet.setVisible(len(frame.table.sheets) > 1)
        for form in (sheet, data, more_data):
            form.refresh()
        self._method_title.setText(view.title if view else "")
        self._method.setVisible(method.refresh(offered.__contains__))
        usual, rare = (form.refresh(offered.__contains__) for form in (display, more_display))
        self.folds["display"].setVisible(rare)
        self._display.setVisible(usual or rare)
        self.reading.show_reading(frame.document.source.reading, frame.table.reading)

    def _reread(self, reading: Reading) -> None:
        frame = self._workspace.frame
        if reading.transpose != frame.document.source.reading.transpose:
            self._workspace.change(lambda _: frame.turned())
        else:
            self._workspace.change(lambda document: document.with_source(reading=reading))
