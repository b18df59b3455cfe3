"""Controls that show one choice in the Document, and make a new Document when changed."""

from collections.abc import Callable, Container
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from pcaview.core.pca import Keep
from pcaview.live.workspace import Workspace
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.errors import UserError
from pcaview.runtime.options import Section
from pcaview.ui.widgets import add_field, form, row
from pcaview.ui.widgets.controls import CheckBox, ComboBox, Items, LineEdit, SpinBox


class KeepControl(QWidget):
    """A share of the variance or a count. Its value is (keep, k, the share that k keeps, most)."""

    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.amount, self.kind = SpinBox(1, 100), ComboBox([("%", True), ("PCs", False)])
        self._other: Keep = 0.95
        self.amount.setAccessibleName("The amount to keep")
        self.kind.setAccessibleName("A percentage of the variance, or a number of components")
        self.setLayout(layout := row(self.amount, self.kind, gap=4))
        layout.setStretch(0, 1)
        self.kind.setFixedWidth(56)
        self.amount.chosen.connect(lambda n: self.chosen.emit(n / 100 if self._share else n))
        self.kind.chosen.connect(
            lambda share: None if share == self._share else self.chosen.emit(self._other)
        )

    def show_value(self, value: tuple[Keep, int, float, int]) -> None:
        keep, k, kept, most = value
        self._share = isinstance(keep, float)
        self._other = k if self._share else max(int(kept * 100 + 1e-9), 1) / 100
        self.kind.show_value(self._share)
        if self.amount.maximum() != (greatest := 100 if self._share else most):  # or it repaints
            self.amount.blockSignals(True)
            self.amount.setMaximum(greatest)
            self.amount.blockSignals(False)
        self.amount.show_value(round(keep * 100) if self._share else min(int(keep), most))


Control = ComboBox | SpinBox | CheckBox | LineEdit | KeepControl


@dataclass(frozen=True)
class Field:
    label: str
    make: Callable[[], Control]
    get: Callable[[Snapshot, Document], Any]
    put: Callable[[Snapshot, Document, Any], Document]
    tip: str = ""
    items: Callable[[Snapshot], Items] | None = None
    # What the items depend on. With 20,000 columns they are too many to list at every change.
    basis: Callable[[Snapshot], object] = lambda snapshot: (
        snapshot.table,
        snapshot.document.recipe.roles,
        snapshot.document.recipe.kind_roles,
    )
    applies: Callable[[Snapshot], object] = lambda snapshot: True
    section: Section = Section.ANALYSIS
    advanced: bool = False


class Form(QWidget):
    def __init__(self, workspace: Workspace, fields: dict[str, Field]) -> None:
        super().__init__()
        self._workspace, self._fields, self._layout = workspace, fields, form()
        self.setLayout(self._layout)
        self.controls = {name: field.make() for name, field in fields.items()}
        self._offered: dict[str, object] = {}
        for name, field in fields.items():
            add_field(self._layout, field.label, self.controls[name], field.tip)
            self.controls[name].chosen.connect(lambda value, field=field: self._put(field, value))

    def refresh(self, offered: Container[str], in_sight: bool = True) -> bool:
        """Returns whether any field applies."""
        snapshot, any_shown = self._workspace.snapshot, False
        document = self._workspace.document if self._workspace.has_table() else snapshot.document
        for name, field in self._fields.items():
            control, shown = self.controls[name], name in offered and bool(field.applies(snapshot))
            if shown == control.isHidden():
                self._layout.setRowVisible(control, shown)
            any_shown |= shown
            if not (shown and in_sight):
                continue
            if field.items and self._offered.get(name) != (basis := field.basis(snapshot)):
                assert isinstance(control, ComboBox)
                control.set_items(field.items(snapshot))
                self._offered[name] = basis
            control.show_value(field.get(snapshot, document))
        return any_shown

    def _put(self, field: Field, value: Any) -> None:
        workspace = self._workspace
        try:
            workspace.change(lambda document: field.put(workspace.snapshot, document, value))
        except UserError as error:
            workspace.failed.emit(f"{field.label}: {error}", None)
