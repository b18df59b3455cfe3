"""Results as tables."""

from pathlib import Path

import numpy as np
import pandas as pd

from pcaview.core.arrays import blocks
from pcaview.data.table import Role
from pcaview.export.files import replacing
from pcaview.model.frame import Frame

_FORMULA = r"^(?=[=+\-@\t\r])(?![+-]?[\d.]+(?:[eE][+-]?\d+)?$|[+-]+$)"


def scores(frame: Frame) -> pd.DataFrame:
    """Every row of the table, in order. One that could not be scored has empty scores."""
    table, components = frame.table, frame.components
    values = np.full((table.rows, frame.k), np.nan, order="F")
    values[frame.rows] = components.scores(frame.k)
    result = pd.DataFrame(values, columns=list(map(components.name, range(frame.k))), copy=False)
    for at, name in enumerate(frame.document.recipe.columns(table, Role.LABEL, Role.GROUP)):
        if name in table.texts:
            cells = table.texts[name]
        else:
            categories = table.categories(name)
            cells = np.array([*categories.levels, ""], object)[categories.codes]
        result.insert(at, f"{name} (column)" if name in result else name, cells)
    return result


def loadings(frame: Frame) -> pd.DataFrame:
    names = list(map(frame.components.name, range(frame.k)))
    result = pd.DataFrame(frame.components.directions[: frame.k].T, columns=names)
    result.insert(0, "feature", frame.features)
    return result


def write_csv(frame: Frame, table: pd.DataFrame, path: Path) -> None:
    table = _defused(table)
    # Excel takes a file without this mark for the system's own code page.
    text = [table.columns, *(table[name] for name in table.select_dtypes(exclude="number"))]
    encoding = "utf-8" if all("".join(each).isascii() for each in text) else "utf-8-sig"
    with (
        replacing(path, frame.document.source) as draft,
        draft.open("w", encoding=encoding, newline="") as file,
    ):
        for rows in blocks(*table.shape, "Writing"):
            table.iloc[rows].to_csv(file, index=False, header=rows.start == 0)


def _defused(table: pd.DataFrame) -> pd.DataFrame:
    """With an apostrophe before any text that a spreadsheet would run as a formula."""
    result = table.set_axis(table.columns.str.replace(_FORMULA, "'", regex=True), axis=1)
    for name in result.select_dtypes(exclude="number"):
        result[name] = result[name].str.replace(_FORMULA, "'", regex=True)
    return result
