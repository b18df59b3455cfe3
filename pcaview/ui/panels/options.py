"""The options panel: three sections in the order of the calculation."""

from collections.abc import Container

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from pcaview.data.source import Reading
from pcaview.live.workspace import Workspace
from pcaview.runtime.options import Section
from pcaview.ui.panels.columns import ColumnList
from pcaview.ui.panels.fields import Control, Form
from pcaview.ui.panels.option_fields import FIELDS, IN_EVERY_VIEW
from pcaview.ui.panels.reading import ReadingForm
from pcaview.ui.widgets import button, column, frame, label, row, scroll_area, separator
from pcaview.views.catalogue import VIEWS

_USUAL_CONTROLS = 520  # pixels of height, without the list of columns


class _SectionBox(QWidget):
    """A heading, the usual controls, and a button that shows the advanced ones."""

    def __init__(self, workspace: Workspace, section: Section) -> None:
        super().__init__()
        self._offered: Container[str] = ()
        fields = {key: field for key, field in FIELDS.items() if field.section is section}
        self.usual, self.advanced = (
            Form(workspace, {key: it for key, it in fields.items() if it.advanced is advanced})
            for advanced in (False, True)
        )
        self.more = button("", lambda: self.set_expanded(self._extra.isHidden()), "link")
        self.more.setAccessibleName(f"More {section.lower()} options")
        self.extra_layout = column(self.advanced, gap=4)
        self._extra = frame(self.extra_layout)
        heading = row(label(section, "heading"), None, self.more)
        self.rows = column(heading, self.usual, self._extra, gap=6)
        self.rows.setContentsMargins(12, 8, 12, 10)
        self.setLayout(self.rows)
        self.set_expanded(False)

    def set_expanded(self, expanded: bool) -> None:
        self._extra.setVisible(expanded)
        self.more.setText("Fewer options" if expanded else "More options")
        if self._offered:
            self.refresh(self._offered)

    def refresh(self, offered: Container[str]) -> None:
        self._offered, usual = offered, self.usual.refresh(offered)
        advanced = self.advanced.refresh(offered, in_sight=not self._extra.isHidden())
        has_widgets = self.extra_layout.count() > 1
        self.usual.setVisible(usual)
        self.advanced.setVisible(advanced)
        self.more.setVisible(advanced or has_widgets)
        self.setVisible(usual or advanced or has_widgets)


class OptionsPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self.columns, self.reading = ColumnList(workspace), ReadingForm(with_transpose=False)
        self.sections = {each: _SectionBox(workspace, each) for each in Section}
        self.controls: dict[str, Control] = {}
        for box in self.sections.values():
            self.controls |= box.usual.controls | box.advanced.controls
        data, analysis, appearance = self.sections.values()
        data.rows.insertWidget(2, self.columns)
        data.rows.insertWidget(3, self.reading.transposed)
        data.extra_layout.addWidget(self.reading)
        self.style_link = button("Figure style…", lambda: None, "link")
        appearance.rows.addLayout(row(None, self.style_link))
        parts = column(data, separator(), analysis, separator(), appearance, None, gap=0)
        self._content = frame(parts)
        self.setLayout(column(scroll_area(self._content)))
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
        offered = {*IN_EVERY_VIEW, *(view.options if view else ["color"])}
        self.columns.refresh()
        for box in self.sections.values():
            box.refresh(offered)
        self.reading.show_reading(snapshot.document.source.reading, snapshot.table.reading)
        self.reading.transposed.setVisible(not snapshot.table.reading.picture_size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.columns.fit_height(self.height() - _USUAL_CONTROLS)

    def _reread(self, reading: Reading) -> None:
        snapshot = self._workspace.snapshot
        if reading.transpose != snapshot.document.source.reading.transpose:
            self._workspace.change(lambda _: snapshot.transposed())
        else:
            self._workspace.change(lambda document: document.with_source(reading=reading))
