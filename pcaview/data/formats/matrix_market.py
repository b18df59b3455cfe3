"""Matrix Market files, with the names of genes and cells that single-cell tools put beside them."""

import codecs
import io
import re
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd

from pcaview.data import limits
from pcaview.data.formats.compression import decompressed
from pcaview.data.formats.contents import file_contents
from pcaview.data.formats.typed import from_frame
from pcaview.data.phrases import MinorNote, quoted
from pcaview.data.raw_table import RawTable
from pcaview.data.structure import roles
from pcaview.runtime.errors import UserError

_SUFFIXES = (".tsv", ".tsv.gz", ".txt", ".txt.gz")


def read_matrix_market(data: bytes, path: Path | None) -> RawTable:
    from scipy.io import mminfo, mmread

    data = data.removeprefix(codecs.BOM_UTF8).rstrip() + b"\n"
    rows, columns, entries, _, field, _ = mminfo(io.BytesIO(data))
    if field == "complex":
        raise UserError("The matrix holds complex numbers. PCA needs real numbers.")
    limits.check_cells(max(rows, 1), max(columns, 1))
    if entries > 2 * len(data):
        raise EOFError
    matrix = mmread(io.BytesIO(data), spmatrix=False).astype(float)
    matrix = matrix if isinstance(matrix, np.ndarray) else matrix.toarray()

    notes: list[str] = []
    genes = _names_beside(path, ("features", "genes"), matrix.shape, notes)
    cells = _names_beside(path, ("barcodes",), matrix.shape, notes)
    # Cell Ranger puts the cells in columns, and other tools put them in rows.
    if (cells and len(cells) == columns) or (genes and len(genes) == rows):
        matrix = matrix.T
        notes.append(MinorNote("The matrix was transposed, so that each row is one barcode."))
    if (len(cells or matrix), len(genes or matrix.T)) != matrix.shape:
        raise UserError("The files of features and barcodes do not match the size of the matrix.")
    dataframe = pd.DataFrame(matrix, copy=False).set_axis(genes or [""] * matrix.shape[1], axis=1)
    found = from_frame(dataframe, row_names=cells)
    # A gene may have a name such as “ID1”, and a column of small counts is not a class code.
    measured = set(range(len(found.header.names))) - found.header.codes
    return replace(found, notes=tuple(notes), roles=dict.fromkeys(measured, roles.MEASUREMENT))


def _names_beside(
    path: Path | None, kinds: tuple[str, ...], shape: tuple[int, ...], notes: list[str]
) -> list[str] | None:
    """For “a_matrix.mtx”, the lines of “a_features.tsv” or the like. Adds to `notes`."""
    if path is None:
        return None
    prefix = re.sub(r"(matrix)?(\.\w+)?(\.gz|\.bz2|\.xz)?$", "", path.name, count=1)
    names = map("".join, product([prefix], ("", ".", "_"), kinds, _SUFFIXES))
    if not (file := next(filter(Path.is_file, map(path.with_name, names)), None)):
        return None
    lines = decompressed(file_contents(file))[:].decode("utf-8-sig", "replace").strip().splitlines()
    if len(lines) not in shape:
        notes.append(
            f"The names in {quoted(file.name)} were not used, because it has {len(lines):,} lines "
            f"and the matrix is {shape[0]:,} by {shape[1]:,}."
        )
        return None
    # A gene's identifier is followed by its symbol.
    return [line.split("\t")[:2][-1] for line in lines]
