"""Fits and writes that go on until a test lets them end, and ways to use the window meanwhile."""

import threading

from PySide6.QtWidgets import QApplication, QLabel, QPushButton

from pcaview.core.scaling import Scaling
from pcaview.runtime import progress


class Gate:
    """Holds every call of a function, in a way that can be cancelled, until it is opened."""

    def __init__(self, monkeypatch, module, name):
        self.calls, self._open = 0, threading.Event()
        self._error, self._when = None, None
        function = getattr(module, name)

        def held(*arguments):
            self.calls += 1
            while not self._open.wait(0.005):
                progress.report("Working", 0.5)
            if self._error and self._when(*arguments):
                raise self._error
            return function(*arguments)

        monkeypatch.setattr(module, name, held)

    def open(self, error=None, when=lambda *_: True):
        """With an `error`, the calls fail `when` their arguments say so."""
        self._error, self._when = error, when
        self._open.set()


def start(app, action):
    """Trigger an action without waiting for the work that it begins."""
    assert app.window.commands[action].isEnabled()
    app.window.commands[action].trigger()


def choose_pareto(app):
    app.workspace.change(lambda document: document.with_recipe(scaling=Scaling.PARETO))


def question():
    """All the text of the open modal dialog, or None."""
    dialog = QApplication.activeModalWidget()
    return dialog and " ".join(label.text() for label in dialog.findChildren(QLabel))


def click(text):
    buttons = QApplication.activeModalWidget().findChildren(QPushButton)
    next(button for button in buttons if button.text().startswith(text)).click()


def notice(app):
    return (
        app.window.messages.notice.message.text() if app.window.messages.notice.isVisible() else ""
    )
