"""A file's bytes."""

import mmap
from contextlib import suppress
from pathlib import Path

from pcaview.data import limits
from pcaview.data.phrases import quoted
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError

Bytes = bytes | mmap.mmap

_LARGE, _PAGE = 1 << 24, 1 << 21


def file_contents(path: Path) -> Bytes:
    name = quoted(path.name or str(path))
    try:
        if path.is_dir():
            raise UserError(f"{name} is a folder, not a table.")
        if path.is_char_device():
            raise UserError(f"{name} is a device, not a table.")
        size = path.stat().st_size
        limits.check_bytes(size, "The file")
        return _in_large_pages(path, size) if size > _LARGE else path.read_bytes()
    except FileNotFoundError:
        raise UserError(f"The file {name} does not exist.") from None
    except OSError as error:
        raise UserError(f"The file {name} cannot be read: {error.strerror}.") from None


def release(data: Bytes, start: int, stop: int) -> None:
    """Give back the memory of a part that will not be looked at again."""
    start, stop = -(-start // _PAGE) * _PAGE, stop // _PAGE * _PAGE
    if isinstance(data, mmap.mmap) and start < stop:
        with suppress(AttributeError, OSError):  # Windows cannot
            data.madvise(mmap.MADV_DONTNEED, start, stop - start)


def _in_large_pages(path: Path, size: int) -> Bytes:
    """Several times quicker to fill than `bytes`.

    Mapping the file itself would crash the process if another program shortened it meanwhile.
    """
    memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    with suppress(AttributeError, OSError):  # only Linux has them
        memory.madvise(mmap.MADV_HUGEPAGE)
    count = 0
    with path.open("rb") as file, memoryview(memory) as view:
        while more := file.readinto(view[count : count + _LARGE]):
            count += more
            progress.report("Opening", count / size)
    return memory if count == size else memory[:count]
