"""A second process, for work that holds the GIL or cannot be cancelled.

It is this program started again with `--serve-jobs`, so it works in a frozen bundle too. The two
exchange pickles of their own making over a private pair of pipes.
"""

import atexit
import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, NoReturn, ParamSpec, TypeVar

from pcaview.runtime import progress
from pcaview.runtime.errors import UserError, explain

P = ParamSpec("P")
T = TypeVar("T")

SERVE = "--serve-jobs"
_PIECE = 1 << 22
_KILLED = "The calculation was ended from outside, perhaps for lack of memory."


class _Child:
    def __init__(self) -> None:
        start = [] if getattr(sys, "frozen", False) else ["-P", "-m", "pcaview"]
        spare_a_core = {"OMP_NUM_THREADS": str(max((os.cpu_count() or 1) - 1, 1))}
        path = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        self.process = subprocess.Popen(
            [sys.executable, *start, SERVE],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=spare_a_core | dict(os.environ) | path,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        assert self.process.stdin and self.process.stdout
        self._requests, self._replies = self.process.stdin, SimpleQueue[Any]()
        killed = UserError(_KILLED)
        _listen(self.process.stdout, self._replies, lambda: self._replies.put(("died", killed)))

    def ask(self, request: object) -> tuple[str, Any]:
        """How it ended, and with what. Reports progress all the while, so can be cancelled."""
        doing: tuple[str, float | None] = ("Starting", None)
        with suppress(OSError):  # if it has died, the listener says so
            pickle.dump(request, self, pickle.HIGHEST_PROTOCOL)
        while True:
            progress.report(*doing)
            with suppress(Empty):
                kind, content = self._replies.get(timeout=0.05)
                if kind != "progress":
                    return kind, content
                doing = content

    def write(self, data: bytes) -> None:
        """A piece at a time, so that sending a large table can be cancelled too."""
        view = pickle.PickleBuffer(data).raw()
        for start in range(0, len(view), _PIECE):
            progress.report("Starting")
            self._requests.write(view[start : start + _PIECE])
        self._requests.flush()

    def end(self) -> None:
        self.process.kill()
        self.process.wait()
        with suppress(OSError):
            self._requests.close()


_resting: list[_Child] = []  # kept warm: importing scikit-learn takes longer than most jobs


def run_in_subprocess(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a module's `function` in the child and wait. Any failure there is a `UserError` here."""
    child, kind = _wake(), "died"
    try:
        kind, content = child.ask((function, arguments, options))
    finally:
        if kind == "died" or _resting:
            child.end()
        else:
            _resting.append(child)
    if kind != "result":
        raise content
    return content


@atexit.register
def shutdown() -> None:
    """End the child that is waiting for work."""
    with suppress(IndexError):
        while True:
            _resting.pop().end()


def serve() -> NoReturn:
    """The child's whole life. It ends when the pipe from its parent closes, as in a crash."""
    replies, requests = os.fdopen(os.dup(1), "wb"), SimpleQueue[Any]()
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # a library's chatter must not enter the pipe
    warnings.simplefilter("ignore")
    _listen(os.fdopen(0, "rb"), requests, lambda: os._exit(0))
    with progress.watched_by(lambda *doing: _send(replies, ("progress", doing))):
        while True:
            _send(replies, _attempt(*requests.get()))


def _attempt(function: Callable[..., Any], arguments: Any, options: Any) -> tuple[str, Any]:
    try:
        return "result", function(*arguments, **options)
    except Exception as error:
        return "failed", UserError(explain(error))


def _wake() -> _Child:
    with suppress(IndexError):
        while (child := _resting.pop()).process.poll() is not None:
            child.end()
        return child
    return _Child()


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _listen(pipe: IO[bytes], messages: SimpleQueue[Any], closed: Callable[[], object]) -> None:
    def read() -> None:
        with pipe, suppress(Exception):  # whatever cuts a message short, no more will follow
            while True:
                messages.put(pickle.load(pipe))
        closed()

    Thread(target=read, daemon=True).start()
