import os
import sys

import pytest

from pcaview.ui.system import load_qt


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a session bus")
def test_dbus_is_given_an_address_so_that_it_never_forks(monkeypatch):
    monkeypatch.setattr(os, "environ", {"DISPLAY": ":0", "XDG_RUNTIME_DIR": "/run/a b"})
    monkeypatch.setattr("PySide6.QtCore.qInstallMessageHandler", lambda _: None)
    load_qt(display=True)
    assert os.environ["DBUS_SESSION_BUS_ADDRESS"] == "unix:path=/run/a%20b/bus"
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = "unix:path=/the/desktop"
    load_qt(display=True)
    assert os.environ["DBUS_SESSION_BUS_ADDRESS"] == "unix:path=/the/desktop"
