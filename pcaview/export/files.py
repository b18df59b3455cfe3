"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from pcaview.core.problem import Problem
from pcaview.data.samples import SAMPLES
from pcaview.data.source import Source


@contextmanager
def replacing(path: Path, source: Source) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` once all is written."""
    sample = SAMPLES.get(source.sample or "")
    try:
        for original in (source.path, source.joined, sample.path if sample else None):
            if original and original.exists() and path.exists() and path.samefile(original):
                raise Problem(f"“{path.name}” is the table itself. Choose another name.")
        if path.exists() and not path.is_file() and not path.is_dir():
            yield path  # a pipe or a device, which must not be replaced
            return
        target = path.resolve()
        draft = target.with_name(f".{os.getpid()}-{target.name[-100:]}")
        draft.touch()
        try:
            yield draft
            with draft.open("rb+") as written:
                os.fsync(written.fileno())
            if target.is_file():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise Problem(f"“{path}” could not be written: {error.strerror or error}.") from None
