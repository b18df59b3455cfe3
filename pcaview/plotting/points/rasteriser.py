"""Rasterises the point layers of one scene on a thread."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress

from PySide6.QtCore import QObject, Signal

from pcaview.plotting.points.layer import PointLayer, Raster

_PATIENCE = 0.01  # seconds. A raster that is done by then goes into the frame that asked for it
_QUICK = 300_000  # points. For a pan or a zoom of more, the frame moves the last image instead
_THREAD = ThreadPoolExecutor(1)


class Rasteriser(QObject):
    finished = Signal()  # too late for its frame, so another is needed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._layers: list[PointLayer] = []
        self._running: Future[list[Raster]] | None = None

    @property
    def busy(self) -> bool:
        """Until the last rasters have been collected."""
        return self._running is not None

    @property
    def blocking(self) -> bool:
        """Whether a new frame could show the points no better, and would only slow the thread."""
        running = self._running and not self._running.done()
        return bool(running) and not all(layer.movable for layer in self._layers)

    def start(self, layers: list[PointLayer]) -> None:
        """Unless the last rasters are unfinished. The frame that they cause will ask again."""
        if not self._running:
            jobs = [layer.job() for layer in layers]
            self._layers, self._running = layers, _THREAD.submit(lambda: [job() for job in jobs])
            moved = all(layer.movable and layer.count > _QUICK for layer in layers)
            if not moved and wait([self._running], _PATIENCE).done:
                self.collect()
            else:
                self._running.add_done_callback(self._announce)

    def collect(self) -> None:
        """Give any finished rasters to their layers."""
        if (running := self._running) and running.done():
            self._running = None
            for layer, raster in zip(self._layers, running.result(), strict=True):
                layer.raster = raster if layer.isVisible() else None

    def _announce(self, _: object) -> None:
        with suppress(RuntimeError):  # the window has been closed
            self.finished.emit()
