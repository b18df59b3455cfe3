"""The dialogs that rename columns, edit their levels, and set the scores of rating words."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QPlainTextEdit, QTableView, QWidget

from pcaview.data.phrases import quoted
from pcaview.data.table import Role, Table
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.editing import commands
from pcaview.plotting.theme import ROOM
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted
from pcaview.ui.widgets import Part, button, column, label, row

_WIDTH, _ROW_HEIGHT, _MOST_ROWS = 460, 26, 12


def apply_edit(workspace: Workspace, edit: Callable[[Document, Table], Document]) -> None:
    """Raises UserError if the edit is refused."""
    snapshot = workspace.snapshot
    waiting, shown = workspace.document.recipe.edits, snapshot.document.recipe.edits
    # Corrected cells may follow one another faster than the fit, since they change no name.
    if not workspace.has_table() or (waiting.names, waiting.levels) != (shown.names, shown.levels):
        raise UserError("The last change is still being applied. Try again in a moment.")
    workspace.change(lambda document: edit(document, snapshot.analysis.table))


class _EditDialog(QDialog):
    """It stays open, with a message, if its edit is refused."""

    def __init__(self, parent: QWidget, workspace: Workspace, name: str) -> None:
        super().__init__(parent.window())
        self._workspace, self.name = workspace, name
        self.error = label(style="error", wrap=True)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def edit(self, document: Document, table: Table) -> Document:
        raise NotImplementedError

    def accept(self) -> None:
        self.apply.setFocus()  # which ends the editing of a cell
        try:
            apply_edit(self._workspace, self.edit)
        except UserError as error:
            self.error.setText(str(error))
            self.error.show()
        else:
            super().accept()

    def _lay_out(self, title: str, explanation: str, editor: QWidget, *buttons: Part) -> None:
        self.apply = button("Apply", self.accept, "primary")
        self.apply.setDefault(True)
        answers = row(*buttons, None, button("Cancel", self.reject), self.apply)
        parts = label(explanation, wrap=True), editor, self.error, answers
        self.setLayout(column(*parts, margin=ROOM, gap=12))
        self.error.hide()
        self.setWindowTitle(title)
        self.setMinimumWidth(_WIDTH)
        editor.setAccessibleName(title)
        editor.setFocus()


class RenameDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, name: str) -> None:
        super().__init__(parent, workspace, name)
        self.box = QLineEdit(name)
        self.box.selectAll()
        in_file = quoted(workspace.document.recipe.edits.name_in_file(name))
        explanation = f"Type a new name. In your file the column will still be called {in_file}."
        self._lay_out("Rename the column", explanation, self.box)

    def edit(self, document: Document, table: Table) -> Document:
        return commands.rename_column(document, table, self.name, self.box.text())


class RenameFeaturesDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, workspace, "")
        snapshot = workspace.snapshot
        self.names = snapshot.document.recipe.columns(snapshot.analysis.table, Role.FEATURE)
        self.box = QPlainTextEdit("\n".join(" ".join(name.split()) for name in self.names))
        self.box.selectAll()
        explanation = (
            "Type or paste the new names in this order, with one on each line. Your file "
            "is not changed."
        )
        self._lay_out("Rename the features", explanation, self.box)

    def edit(self, document: Document, table: Table) -> Document:
        lines = self.box.toPlainText().strip().splitlines()
        if len(lines) != len(self.names):
            raise UserError(
                f"There are {len(self.names):,} features, but {counted(len(lines), 'line')}."
            )
        return commands.rename_columns(document, table, dict(zip(self.names, lines, strict=True)))


class _PairTable(QTableView):
    """Fixed words in the first column, and what the user types for each in the second."""

    def __init__(self, headings: tuple[str, str], pairs: Mapping[str, str]) -> None:
        super().__init__(wordWrap=False)
        self.items = QStandardItemModel(self)
        self.items.setHorizontalHeaderLabels(headings)
        for word, text in pairs.items():
            (fixed := QStandardItem(word)).setFlags(Qt.ItemFlag.ItemIsEnabled)
            self.items.appendRow([fixed, QStandardItem(text)])
        self.setModel(self.items)
        self.setObjectName("pairs")
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.horizontalHeader().setDefaultAlignment(
            Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        )
        self.horizontalHeader().setHighlightSections(False)
        self.setFixedHeight((min(len(pairs), _MOST_ROWS) + 1) * _ROW_HEIGHT + 4)
        self.setCurrentIndex(self.items.index(0, 1))
        self.clicked.connect(lambda at: self.setCurrentIndex(at.siblingAtColumn(1)))

    def pairs(self) -> dict[str, str]:
        cell = self.items.index
        return {cell(at, 0).data(): cell(at, 1).data() for at in range(self.items.rowCount())}

    def keyPressEvent(self, event: QKeyEvent) -> None:
        editing = self.state() is QTableView.State.EditingState
        super().keyPressEvent(event)
        if editing:
            event.accept()  # Enter ends the editing of the cell, and must not also close the dialog

    def move_row(self, by: int) -> None:
        at = self.currentIndex().row()
        if at >= 0 and 0 <= at + by < self.items.rowCount():
            self.setFocus()  # which ends the editing of a cell
            self.items.insertRow(at + by, self.items.takeRow(at))
            self.setCurrentIndex(self.items.index(at + by, 1))


class LevelsDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, name: str) -> None:
        super().__init__(parent, workspace, name)
        snapshot = workspace.snapshot
        levels = commands.current_levels(snapshot.document.recipe.edits, snapshot.table, name)
        self.table = _PairTable(("Level in the file", "Name to show"), levels)
        self.up = button("Move up", lambda: self.table.move_row(-1))
        self.down = button("Move down", lambda: self.table.move_row(1))
        for each, keys in ((self.up, "Alt+Up"), (self.down, "Alt+Down")):
            each.setShortcut(keys)
            each.setToolTip(keys)
            each.setAutoDefault(False)
        explanation = (
            f"These are the levels of {quoted(name)}, in the order of the legend. Double-click a "
            "name to change it. To merge levels, give them the same name."
        )
        self._lay_out("Edit the levels", explanation, self.table, self.up, self.down)

    def edit(self, document: Document, table: Table) -> Document:
        return commands.set_levels(document, table, self.name, self.table.pairs())


class ScoresDialog(_EditDialog):
    def __init__(self, parent: QWidget, workspace: Workspace, name: str) -> None:
        super().__init__(parent, workspace, name)
        scores = commands.current_scores(workspace.document, workspace.snapshot.table, name)
        typed = {word: "" if it is None else f"{it:.15g}" for word, it in scores.items()}
        self.table = _PairTable(("Answer", "Score"), typed)
        explanation = (
            "Double-click a score to change it. An answer without a score counts as a missing "
            "value. The scores apply to every feature that has only these answers."
        )
        self._lay_out("Score the answers", explanation, self.table)

    def edit(self, document: Document, table: Table) -> Document:
        return commands.set_scores(document, table, self.name, self.table.pairs())
