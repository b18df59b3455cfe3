import pytest

from pcaview.model import snapshot
from tests.ui.slow_work import Gate, choose_pareto


@pytest.fixture
def hold(app, monkeypatch):
    """Puts a Gate before a function. Every Gate is open by the time that the window closes."""
    gates = []

    def make(module, name):
        gates.append(Gate(monkeypatch, module, name))
        return gates[-1]

    yield make
    for gate in gates:
        gate.open()
    app.settle()


@pytest.fixture
def refit(app, hold, qtbot):
    """Changes the scaling, and returns the Gate that holds the new fit."""

    def begin():
        gate = hold(snapshot, "analyse")
        choose_pareto(app)
        qtbot.waitUntil(lambda: gate.calls == 1)
        return gate

    return begin


@pytest.fixture
def target(app, tmp_path, monkeypatch):
    """Answers the next file dialog with a name in the test's folder."""

    def answer(name):
        monkeypatch.setattr(app.window.files, "choose_target", lambda *_: tmp_path / name)
        return tmp_path / name

    return answer
