"""Asks for the name of a file to write, with the same result in every desktop's dialog."""

import os
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from pcaview.data.phrases import quoted
from pcaview.ui.dialogs.message_dialog import MessageDialog
from pcaview.ui.widgets import row

_OTHER_SPELLINGS = {".tif": ".tiff", ".htm": ".html"}


def choose_file(window: QWidget, title: str, start: Path, kinds: dict[str, str]) -> Path | None:
    """`start` is the folder and the name to suggest. `kinds` names each suffix, the usual first."""
    suffixes = {f"{name} (*{suffix})": suffix for suffix, name in kinds.items()}
    chosen = next(iter(suffixes))
    # A suffix in the name would overrule the filter, and GTK does not change it with the filter.
    typed = start if len(kinds) > 1 else start.parent / f"{start.name}{suffixes[chosen]}"
    while answer := _run_dialog(window, title, typed, suffixes, chosen):
        typed, chosen = answer
        if _has_known_suffix(typed.name, suffixes):
            return typed  # the dialog has asked before it accepted the name of an existing file
        path = typed.parent / f"{typed.name.rstrip('.')}{suffixes[chosen]}"
        if not os.path.exists(path) or _may_replace(window, path):  # noqa: PTH110 (never raises)
            return path
    return None


def _run_dialog(
    window: QWidget, title: str, start: Path, suffixes: dict[str, str], chosen: str
) -> tuple[Path, str] | None:
    """The path as it was typed, and the filter."""
    # There is no default suffix, because GTK adds it only after it has looked for the file.
    dialog = QFileDialog(window, title, str(start.parent), ";;".join(suffixes))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectNameFilter(chosen)
    dialog.selectFile(start.name)
    _protect_dots(dialog, suffixes)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        return None
    selected = dialog.selectedNameFilter()
    return Path(dialog.selectedFiles()[0]), selected if selected in suffixes else chosen


def _protect_dots(dialog: QFileDialog, suffixes: dict[str, str]) -> None:
    """On a change of filter, Qt's own dialog turns “thesis v1.2” into “thesis v1.pdf”."""
    if not (box := dialog.findChild(QLineEdit, "fileNameEdit")):
        return
    names = [box.text()]
    box.textChanged.connect(names.append)

    def restore(chosen: str) -> None:
        before = names[-2] if len(names) > 1 else ""
        damaged = before.rpartition(".")[0] + suffixes.get(chosen, "")
        if before and box.text() == damaged and not _has_known_suffix(before, suffixes):
            box.setText(before)

    dialog.filterSelected.connect(restore)


def _has_known_suffix(name: str, suffixes: dict[str, str]) -> bool:
    suffix = Path(name).suffix.lower()
    return _OTHER_SPELLINGS.get(suffix, suffix) in map(str.lower, suffixes.values())


def _may_replace(window: QWidget, path: Path) -> bool:
    question, answers = MessageDialog(window, "Replace the file?"), list[bool]()
    question.ask(
        f"{quoted(path.name)} already exists. Replace it?",
        f"The file is in the folder {quoted(path.parent.name or str(path.parent))}. "
        "If you replace it, its contents are lost.",
        row(
            question.answer("Replace", lambda: answers.append(True)),
            None,
            question.answer("Choose another name", primary=True),
        ),
    )
    question.exec()  # whose result is lost if Qt has deleted the dialog by then
    return bool(answers)
