"""Plots on pyqtgraph, and the items that are particular to pcaview."""

import PySide6.QtCore  # noqa: F401 - pyqtgraph takes the binding that is already loaded
