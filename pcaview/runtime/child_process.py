"""A second process, for work that holds the GIL, cannot be cancelled, or could crash.

It is this program started again with `--serve-jobs`, so it works in a frozen bundle too. The two
exchange pickles of their own making over a private pair of pipes.

`multiprocessing` is not used for two reasons. It runs the caller's script again in the child, and
it copies each array whole while it holds the GIL.
"""

import atexit
import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import IO, Any, NoReturn, ParamSpec, TypeVar

from pcaview.runtime import progress
from pcaview.runtime.errors import UserError, explain

P = ParamSpec("P")
T = TypeVar("T")

SERVE = "--serve-jobs"
_idle: list[subprocess.Popen[bytes]] = []  # importing scikit-learn takes longer than most jobs


class SubprocessDied(UserError):
    """The child crashed, or the system ended it."""


def run_in_subprocess(function: Callable[P, T], *arguments: P.args, **options: P.kwargs) -> T:
    """Call a module's `function` in the child and wait. Any failure there is a `UserError` here."""
    child = _idle_or_new_child()
    reply: tuple[str, Any] = ("progress", ("Starting", None))

    def exchange() -> None:
        nonlocal reply
        assert child.stdin and child.stdout
        with suppress(OSError, EOFError, ValueError, MemoryError, pickle.UnpicklingError):
            _send(child.stdin, (function, arguments, options))
            while reply[0] == "progress":
                reply = pickle.load(child.stdout)

    (thread := Thread(target=exchange, daemon=True)).start()
    try:
        while thread.is_alive() and (latest := reply)[0] == "progress":
            progress.report(*latest[1])  # which is also where the work is cancelled
            thread.join(0.05)
    finally:
        if reply[0] == "progress" or _idle:
            _kill(child)
        else:
            _idle.append(child)
    if reply[0] == "progress":
        raise SubprocessDied("The calculation stopped unexpectedly. The memory may have run out.")
    if reply[0] == "error":
        raise UserError(reply[1])
    return reply[1]


@atexit.register
def shutdown() -> None:
    """End the child that is waiting for work."""
    with suppress(IndexError):
        while True:
            _kill(_idle.pop())


def serve() -> NoReturn:
    """The child's main loop. It ends when the pipe from its parent closes, as in a crash."""
    # What a library prints must not enter the pipe. And on Windows, loading a library waits for
    # any thread that is reading descriptor 0.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    warnings.simplefilter("ignore")
    jobs = SimpleQueue[Any]()

    def receive() -> None:
        with suppress(Exception):
            while True:
                jobs.put(pickle.load(requests))
        os._exit(0)

    Thread(target=receive, daemon=True).start()
    with progress.watched_by(lambda *doing: _send(replies, ("progress", doing))):
        while True:
            _send(replies, _reply(*jobs.get()))


def _reply(function: Callable[..., Any], arguments: Any, options: Any) -> tuple[str, Any]:
    try:
        return "result", function(*arguments, **options)
    except Exception as error:
        return "error", explain(error)


def _send(pipe: IO[bytes], message: object) -> None:
    pickle.dump(message, pipe, pickle.HIGHEST_PROTOCOL)
    pipe.flush()


def _idle_or_new_child() -> subprocess.Popen[bytes]:
    with suppress(IndexError):
        while (child := _idle.pop()).poll() is not None:
            _kill(child)
        return child
    start = [] if getattr(sys, "frozen", False) else ["-P", "-m", "pcaview"]
    spare_a_core = {"OMP_NUM_THREADS": str(max((os.cpu_count() or 1) - 1, 1))}
    path = {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    return subprocess.Popen(
        [sys.executable, *start, SERVE],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=spare_a_core | dict(os.environ) | path,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _kill(child: subprocess.Popen[bytes]) -> None:
    with suppress(OSError), child:  # leaving the block closes the pipes and waits
        child.kill()
