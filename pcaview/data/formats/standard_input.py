"""A table that is piped to the program. It is kept as text, like pasted cells."""

import sys
from functools import cache

from pcaview.data import limits
from pcaview.data.formats import format_of
from pcaview.data.formats.compression import decompressed
from pcaview.data.formats.delimited import dialect
from pcaview.runtime.errors import UserError

_PART = 1 << 22
_TEXT_FORMATS = (None, "ARFF", "JSON", "Matrix Market")


@cache  # a pipe can be read only once
def read_standard_input(encoding: str | None) -> str:
    parts, size = [], 0
    while sys.stdin and not sys.stdin.isatty() and (part := sys.stdin.buffer.read(_PART)):
        limits.check_bytes(size := size + len(part), "The table on standard input")
        parts.append(part)
    data = decompressed(b"".join(parts))[:]
    if not data.strip():
        raise UserError(
            "“-” means standard input, but no table came from there. "
            "Pipe one in, as in “cat table.csv | pcaview analyze -”."
        )
    if (kind := format_of(data)) not in _TEXT_FORMATS:
        raise UserError(f"Standard input must be text. Give the name of the {kind} file instead.")
    return data.decode(dialect.encoding_for(data, encoding), "replace")
