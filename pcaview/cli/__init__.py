"""The command line."""

import atexit
import gc
import io
import os
import sys

from pcaview.cli.arguments import parse
from pcaview.runtime import child_process
from pcaview.runtime.errors import UserError, explain


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments == [child_process.SERVE]:
        child_process.serve()
    options = parse(arguments)
    gc.disable()  # a command ends too soon to need it, and the window collects for itself
    atexit.register(gc.freeze)  # or Python would spend a tenth of a second collecting as it exits
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    from pcaview.cli import commands

    try:
        status = getattr(commands, options.command)(options) or 0
        if sys.stdout:
            sys.stdout.flush()
        return status
    except (UserError, MemoryError) as error:
        print(f"pcaview: {explain(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # `| head` has read enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
