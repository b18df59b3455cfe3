"""Which file a typed name and a filter lead to, and when the user is asked about replacing it."""

import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QFileDialog, QLineEdit, QMessageBox

from tests.ui.slow_work import click, question


@pytest.fixture
def export(penguins, tmp_path):
    """Runs an action with a name typed into Qt's own dialog. Returns the questions that came."""

    def run(action, name, pdf=False, replace=True):
        asked, names = [], [name]

        def answer():
            dialog = QApplication.activeModalWidget()
            if isinstance(dialog, QFileDialog) and not names:
                dialog.reject()
            elif isinstance(dialog, QFileDialog):
                dialog.setDirectory(str(tmp_path))
                dialog.findChild(QLineEdit, "fileNameEdit").setText(names.pop())
                if pdf:
                    QTest.keyClick(dialog.findChild(QComboBox, "fileTypeCombo"), Qt.Key.Key_Down)
                QTimer.singleShot(0, dialog.accept)
            elif dialog:
                asked.append(question())
                if isinstance(dialog, QMessageBox):
                    click("&Yes" if replace else "&No")
                else:
                    click("Replace" if replace else "Choose another")

        (timer := QTimer(interval=20)).timeout.connect(answer)
        timer.start()
        penguins.act(action)
        timer.stop()
        return asked

    return run


@pytest.mark.parametrize(
    ("action", "typed", "pdf", "name", "begins"),
    [
        ("save", "thesis", False, "thesis.pcaview", b"PK"),
        ("save", "thesis v1.2", False, "thesis v1.2.pcaview", b"PK"),
        ("save", "thesis.PCAVIEW", False, "thesis.PCAVIEW", b"PK"),
        ("export_report", "thesis v1.2", True, "thesis v1.2.pdf", b"%PDF"),
        ("export_report", "thesis.pdf", False, "thesis.pdf", b"%PDF"),
        ("export_report", "thesis.htm", False, "thesis.htm", b"<!"),
    ],
)
def test_an_existing_file_is_asked_about_once(export, tmp_path, action, typed, pdf, name, begins):
    (path := tmp_path / name).write_text("old")
    (asked,) = export(action, typed, pdf)
    assert name in asked
    assert path.read_bytes().startswith(begins)


def test_a_file_stays_if_the_user_says_no(export, tmp_path):
    (path := tmp_path / "thesis v1.2.pcaview").write_text("old")
    assert len(export("save", "thesis v1.2", replace=False)) == 1
    assert path.read_text() == "old"


def test_a_new_file_is_not_asked_about(export, tmp_path):
    assert not export("save", "thesis v1.2")
    assert (tmp_path / "thesis v1.2.pcaview").exists()


def test_a_dialog_that_behaves_like_gtk(penguins, tmp_path, monkeypatch):
    """It names no filter in its signal, and leaves the suggested name alone when one is chosen."""

    def choose_pdf(dialog):
        name = dialog.findChild(QLineEdit, "fileNameEdit").text()
        dialog.filterSelected.emit("")
        monkeypatch.setattr(QFileDialog, "selectedNameFilter", lambda _: "PDF (*.pdf)")
        monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: [str(tmp_path / name)])
        return 1

    monkeypatch.setattr(QFileDialog, "exec", choose_pdf)
    penguins.act("export_report")
    assert (tmp_path / "penguins-report.pdf").read_bytes().startswith(b"%PDF")
