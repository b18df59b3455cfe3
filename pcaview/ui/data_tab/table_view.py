"""The table in the Data tab. Its highlighted rows are the workspace's selection."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTableView

from pcaview.data.table import Table
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document import Document
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.editing import commands
from pcaview.runtime.errors import UserError
from pcaview.ui.column_roles import role_menu
from pcaview.ui.data_tab.table_model import TableModel
from pcaview.ui.dialogs.edit_dialogs import apply_edit
from pcaview.ui.style import Style
from pcaview.views.base import ViewAction

_ROW = 24


class _Header(QHeaderView):
    def __init__(self, orientation: Qt.Orientation) -> None:
        super().__init__(orientation, sectionsClickable=True)

    def sizeHint(self) -> QSize:
        """Its size is fixed. Qt would ask the model thousands of questions to suggest one."""
        return QSize()


class TableView(QTableView):
    def __init__(self, workspace: Workspace, style: Style) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self._workspace, self._model = workspace, TableModel(workspace.snapshot, style, self)
        self._only_selected, self._anchor = False, 0
        self._before = self._selection = NO_ROWS
        self._sized: object = None
        self.setModel(self._model)
        self.setAccessibleName("The data table")
        self.setEditTriggers(
            QTableView.EditTrigger.DoubleClicked | QTableView.EditTrigger.EditKeyPressed
        )
        # Queued, so that the editor has closed before the table changes.
        self._model.cell_typed.connect(self._correct, Qt.ConnectionType.QueuedConnection)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        rows, columns = _Header(Qt.Orientation.Vertical), _Header(Qt.Orientation.Horizontal)
        self.setVerticalHeader(rows)
        self.setHorizontalHeader(columns)
        rows.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        rows.setDefaultSectionSize(_ROW)
        rows.setDefaultAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        rows.sectionClicked.connect(lambda at: self._select(at, at, NO_ROWS, UndoStep.WHOLE))
        columns.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        columns.setDefaultSectionSize(132)
        columns.setFixedHeight(42)
        columns.sectionClicked.connect(self._offer_roles)

    def commands(self) -> list[ViewAction]:
        def toggle() -> None:
            self._only_selected = not self._only_selected
            self._workspace.changed.emit()

        selection = self._workspace.snapshot.scene.selection
        return [ViewAction("Selected rows only", toggle, checked=self._only_selected)] * bool(
            selection
        )

    def refresh(self) -> None:
        snapshot = self._workspace.snapshot
        selection = snapshot.scene.selection
        self._only_selected &= bool(selection)
        self._model.show(snapshot, selection.rows if self._only_selected else None)
        missing = self._workspace.cached(
            "missing", snapshot.table, None, snapshot.table.missing_counts
        ).value
        self._model.missing = missing or self._model.missing  # a refit must not blank them
        table = snapshot.table
        if self._sized != (
            sized := (
                table.unedited,
                table.names,
                snapshot.label_column,
                any(self._model.missing.values()),
            )
        ):
            self._sized = sized
            self._fit_columns()
        if selection and selection is not self._selection and not self._only_selected:
            self.scrollTo(self._model.index(int(selection.rows[0]), max(self.columnAt(0), 0)))
        self._selection = selection
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        self.setCurrentIndex(self.indexAt(event.position().toPoint()))
        if (at := self.rowAt(event.position().toPoint().y())) >= 0:
            self._begin(at, event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if Qt.MouseButton.LeftButton in event.buttons():
            self._reach(event, UndoStep.MOVING)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self._reach(event, UndoStep.WHOLE)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and (at := self.currentIndex().row()) >= 0:
            self._begin(at, event.modifiers())
            self._select(self._anchor, at, self._before, UndoStep.WHOLE)
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.hasFocus():
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        index, menu = self.currentIndex(), QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if index.isValid() and Qt.ItemFlag.ItemIsEditable in index.flags():
            row, name = (
                self._model.row(index.row()),
                self._model.snapshot.table.names[index.column()],
            )
            menu.addAction("Correct this cell\tF2", lambda: self.edit(index))
            restore = partial(self._apply, partial(commands.restore_cell, row=row, column=name))
            action = menu.addAction("Restore the value from the file", restore)
            action.setEnabled(self._model.is_corrected(row, name))
            menu.popup(event.globalPos())

    def _correct(self, row: int, name: str, text: str) -> None:
        self._apply(partial(commands.correct_cell, row=row, column=name, text=text))

    def _apply(self, edit: Callable[[Document, Table], Document]) -> None:
        try:
            apply_edit(self._workspace, edit)
        except UserError as error:
            self._workspace.failed.emit(str(error), None)

    def _begin(self, at: int, held: Qt.KeyboardModifier) -> None:
        self._before = self._selection if Qt.KeyboardModifier.ControlModifier in held else NO_ROWS
        if Qt.KeyboardModifier.ShiftModifier not in held:
            self._anchor = at

    def _reach(self, event: QMouseEvent, step: UndoStep) -> None:
        at = self.rowAt(min(max(event.position().toPoint().y(), 0), self.viewport().height() - 1))
        self._select(
            self._anchor, at if at >= 0 else self._model.rowCount() - 1, self._before, step
        )

    def _select(self, start: int, end: int, before: RowSet, step: UndoStep) -> None:
        table = self._workspace.snapshot.table
        if not self._only_selected and max(start, end) < table.rows:
            rows = RowSet(np.arange(min(start, end), max(start, end) + 1), table)
            self._selection = before | rows if rows - before else before - rows
            self._workspace.update(Scene, step, selection=self._selection)

    def _offer_roles(self, at: int) -> None:
        name, header = self._model.snapshot.table.names[at], self.horizontalHeader()
        if name in self._model.snapshot.analysis.table.roles:
            corner = QPoint(header.sectionViewportPosition(at), header.height())
            role_menu(self, self._workspace, [name]).popup(header.mapToGlobal(corner))

    def _fit_columns(self) -> None:
        model, measure = self._model, self.fontMetrics().horizontalAdvance
        rows = [*range(min(model.rowCount(), 30)), model.rowCount() - 1]
        titles = [model.headerData(at, Qt.Orientation.Vertical) for at in rows]
        titles.append(f"{model.snapshot.table.rows:,}")
        self.verticalHeader().setFixedWidth(min(max(map(measure, titles)) + 24, 200))
        for at in range(min(model.columnCount(), 60)):
            texts = model.headerData(at, Qt.Orientation.Horizontal).split("\n")
            texts += [model.data(model.index(row, at)) for row in range(min(model.rowCount(), 12))]
            self.setColumnWidth(at, min(max(map(measure, texts)) + 24, 260))
