"""Setting a table for a paper, beside a preview of it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from pcaview.export.manuscript import MANUSCRIPT_TABLES
from pcaview.export.manuscript.rich_text import as_rich_text
from pcaview.live.worker import Worker
from pcaview.live.workspace import Workspace
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.theme import LIGHT, ROOM
from pcaview.runtime.errors import explain
from pcaview.ui.panels.fields import Field, Form
from pcaview.ui.panels.option_fields import FIELDS
from pcaview.ui.widgets import add_field, button, column, form, frame, label, row
from pcaview.ui.widgets.controls import ComboBox, Items, SpinBox

_SIZE, _SIDE = QSize(980, 680), 270
_TITLES = {
    "loadings": "Loading table",
    "top": "Top features",
    "groups": "Tests of groups",
    "prediction": "Prediction error",
}
_OPTIONS = {
    "loadings": (
        "correlations",
        "loading_table.rows",
        "loading_table.cutoff",
        "loading_table.decimals",
        "loading_table.sort",
    ),
    "top": ("correlations", "top_features.component", "top_features.count", "top_features.sign"),
    "groups": ("test",),
    "prediction": ("target", "predictor"),
}
_PASTES = "Copy gives a table that you can paste into a word processor."
_NAMES = "The names are copied alone, with one on each line."
_PATTERN = (
    " After an oblique rotation, journals print the pattern matrix. The correlations in the "
    "Loadings tab are the structure matrix, so they differ from it."
)


def _cutoffs(snapshot: Snapshot) -> Items:
    cutoffs = sorted({0.1, 0.2, 0.3, 0.4, 0.5, snapshot.scene.loading_table.cutoff or 0.1})
    return [("Automatic", None), ("Show all", 0.0), *((f"{it:g}", it) for it in cutoffs)]


def _fields() -> dict[str, Field]:
    fields = FIELDS | {
        "correlations": Field(
            "Loadings as",
            ComboBox,
            lambda _, document: document.scene.loadings.correlations,
            lambda _, document, value: document.with_options(correlations=value),
            "This is the same choice as in the Loadings tab.",
            items=lambda it: [
                ("Correlations", True),
                ("Rotated loadings" if it.components.rotated else "Eigenvectors", False),
            ],
            basis=lambda it: it.components,
            applies=lambda it: not it.components.is_oblique,
        )
    }
    for key, most in (("loading_table.rows", 500), ("loading_table.decimals", 6)):
        fields[key] = replace(fields[key], make=partial(SpinBox, 0, most, "Automatic"))
    fields["loading_table.cutoff"] = replace(fields["loading_table.cutoff"], items=_cutoffs)
    fields["top_features.component"] = replace(
        fields["top_features.component"],
        make=ComboBox,
        items=lambda it: [(it.components.title(at), at + 1) for at in range(len(it.components))],
        basis=lambda it: it.components,
    )
    return {key: fields[key] for keys in _OPTIONS.values() for key in keys}


class TableDialog(QDialog):
    """Its options are the Document's, so they are saved and can be undone like any others."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        name: str,
        copy: Callable[[str, bool], None],  # the table's name, and whether as LaTeX
        save: Callable[[str], None],
    ) -> None:
        super().__init__(window)
        self._workspace, self._worker, self._name = workspace, Worker(self), name
        self.preview = QTextBrowser(openLinks=False)
        self.preview.setAccessibleName("A preview of the table")
        self.preview.setStyleSheet(
            f"QTextBrowser {{ background: {LIGHT.background}; color: {LIGHT.foreground}; }}"
        )
        self.preview.document().setDocumentMargin(ROOM)
        self.table = ComboBox([(title, key) for key, title in _TITLES.items()])
        self.options, self.about = Form(workspace, _fields()), label(style="muted", wrap=True)
        add_field(choice := form(), "Table", self.table)
        self.copy_button = button("Copy", lambda: self._end(copy, False), "primary")
        self.latex_button = button("Copy as LaTeX", lambda: self._end(copy, True))
        self.save_button, close = (
            button("Save…", lambda: self._end(save)),
            button("Close", self.reject),
        )
        # Enter confirms a number that was typed, and must not also close the dialog.
        for each in (self.copy_button, self.latex_button, self.save_button, close):
            each.setAutoDefault(False)
        side = frame(column(column(choice, self.options, gap=4), self.about, None))
        side.setFixedWidth(_SIDE)
        answers = row(self.save_button, None, close, self.latex_button, self.copy_button)
        self.setLayout(column(row(self.preview, side, gap=ROOM), answers, margin=ROOM, gap=ROOM))
        self.setWindowTitle("Table for a paper")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(_SIZE.boundedTo(window.size() - QSize(3 * ROOM, 3 * ROOM)))
        self.table.chosen.connect(self._choose)
        workspace.changed.connect(self._refresh)
        self.finished.connect(self._finish)
        self._choose(name)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    def _choose(self, name: str) -> None:
        self._name = name
        self.table.show_value(name)
        self.copy_button.setText("Copy the names" if name == "top" else "Copy")
        self.preview.setPlainText("Calculating…")
        self._refresh()

    def _refresh(self) -> None:
        name, future = self._name, self._workspace.future_snapshot()
        self.options.refresh(_OPTIONS[name])
        oblique = name in ("loadings", "top") and self._workspace.snapshot.components.is_oblique
        self.about.setText((_NAMES if name == "top" else _PASTES) + _PATTERN * oblique)
        self._worker.request(
            lambda: as_rich_text(MANUSCRIPT_TABLES[name](future.result().snapshot)),
            partial(self._show, True),
            lambda error: self._show(False, explain(error)),
        )

    def _show(self, is_table: bool, text: str) -> None:
        (self.preview.setHtml if is_table else self.preview.setPlainText)(text)
        for each in (self.copy_button, self.latex_button, self.save_button):
            each.setEnabled(is_table)

    def _finish(self) -> None:
        self._workspace.changed.disconnect(self._refresh)
        self._worker.close()

    def _end(self, act: Callable[..., None], *more: bool) -> None:
        self.accept()
        act(self._name, *more)
