"""The options panel: what applies to the open view, with the rare options folded away."""

from PySide6.QtWidgets import QWidget

from pcaview.data.source import Reading
from pcaview.live.workspace import Workspace
from pcaview.plotting.theme import GAP
from pcaview.runtime.options import Section
from pcaview.ui.panels.columns import Columns
from pcaview.ui.panels.fields import Form
from pcaview.ui.panels.option_fields import FIELDS, IN_EVERY_VIEW
from pcaview.ui.panels.reading import ReadingForm
from pcaview.ui.widgets import Fold, column, holding, label, scrolling
from pcaview.views.catalogue import VIEWS


class Options(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.columns, self.reading = Columns(workspace), ReadingForm()
        self._forms = {
            (section, advanced): Form(
                workspace,
                {k: f for k, f in FIELDS.items() if (f.section, f.advanced) == (section, advanced)},
            )
            for section in Section
            for advanced in (False, True)
        }
        forms = self._forms.values()
        self.controls = {name: each for form in forms for name, each in form.controls.items()}
        self.folds: dict[str, Fold] = {
            each: Fold("More options", self._forms[each, True]) for each in Section
        }
        self.folds["reading"] = Fold("How the file is read", self.reading)
        for fold in self.folds.values():
            fold.opened.connect(self.refresh)
        extras = {Section.DATA: [self.columns, self.folds["reading"]]}
        self._sections = {
            each: holding(
                column(
                    label(each, "heading"),
                    self._forms[each, False],
                    *extras.get(each, ()),
                    self.folds[each],
                )
            )
            for each in Section
        }
        parts = column(*self._sections.values(), None, margin=12, gap=GAP * 2)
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
        snapshot = workspace.snapshot
        view = VIEWS.get(snapshot.scene.view)
        offered = {*IN_EVERY_VIEW, *(view.options if view else ())}
        self.columns.refresh()
        for section, widget in self._sections.items():
            usual, rare = (
                self._forms[section, it].refresh(offered.__contains__) for it in (False, True)
            )
            self.folds[section].setVisible(rare)
            widget.setVisible(usual or rare)
        self.reading.show_reading(snapshot.document.source.reading, snapshot.table.reading)

    def _reread(self, reading: Reading) -> None:
        snapshot = self._workspace.snapshot
        if reading.transpose != snapshot.document.source.reading.transpose:
            self._workspace.change(lambda _: snapshot.transposed())
        else:
            self._workspace.change(lambda document: document.with_source(reading=reading))
