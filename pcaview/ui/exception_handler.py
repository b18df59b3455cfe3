"""Errors that nobody foresaw: each goes to the log, and the window says so and carries on."""

import logging
import platform
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QObject, Qt, Signal, qVersion

from pcaview import __version__
from pcaview.runtime.errors import UserError, explain

_LONGEST_LOG = 1 << 20  # bytes
_QUIET = 30  # seconds without it, after which the same error is news again


class ExceptionHandler(QObject):
    happened = Signal(str, str)  # a sentence, and the details
    _raised = Signal(str, str)

    def __init__(self, log: Path) -> None:
        super().__init__()
        self._log, self._seen = log, dict[object, float]()
        # Queued: an error in a paint must not change the window in the middle of that paint.
        self._raised.connect(self.happened, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def catching(self) -> Iterator[None]:
        """Errors in event handlers, and those that workers log."""
        handler, logger = _Handler(self), logging.getLogger("pcaview")
        usual, sys.excepthook = sys.excepthook, self._uncaught
        logger.addHandler(handler)
        try:
            yield
        finally:
            sys.excepthook = usual
            logger.removeHandler(handler)

    def report(self, error: BaseException, may_recur: bool) -> None:
        """From any thread."""
        if isinstance(error, UserError):
            self._raised.emit(str(error), "")
            return
        # Showing the message repaints the window, so an error in a paint would come round again.
        where = type(error), *(step[:2] for step in traceback.extract_tb(error.__traceback__)[-1:])
        last, self._seen[where] = self._seen.get(where), time.monotonic()
        if may_recur and last is not None and self._seen[where] - last < _QUIET:
            return
        details = (
            f"{time.strftime('%Y-%m-%d %H:%M:%S')}  pcaview {__version__}, Qt {qVersion()}, "
            f"Python {platform.python_version()}, {platform.system()} {platform.release()}\n"
            + "".join(traceback.format_exception(error))
        )
        self._write(details)
        self._raised.emit(explain(error), f"{details}\nThe log is {self._log}\n")

    def _uncaught(self, kind: object, error: BaseException, trace: TracebackType | None) -> None:
        self.report(error.with_traceback(trace), may_recur=True)

    def _write(self, details: str) -> None:
        with suppress(OSError):  # the window still has the details
            self._log.parent.mkdir(parents=True, exist_ok=True)
            if self._log.exists() and self._log.stat().st_size > _LONGEST_LOG:
                self._log.replace(self._log.with_suffix(".old.log"))
            with self._log.open("a", encoding="utf-8", errors="backslashreplace") as file:
                print(details, file=file)


class _Handler(logging.Handler):
    def __init__(self, exception_handler: ExceptionHandler) -> None:
        super().__init__(logging.ERROR)
        self._owner = exception_handler

    def emit(self, record: logging.LogRecord) -> None:
        if record.exc_info and record.exc_info[1]:
            self._owner.report(record.exc_info[1], may_recur=False)
