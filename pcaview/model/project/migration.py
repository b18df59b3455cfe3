"""From a project of format version 1 to a Document that gives the numbers it was saved with.

Where those numbers were wrong, it gives the right ones and says so.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from pcaview.core.rotation import RotationMethod, varimax
from pcaview.data.table import Role
from pcaview.model.document import Document
from pcaview.model.preprocessing.log_transform import LogTransform
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.prepare import cells, filtered, prepare
from pcaview.model.snapshot import read, resolve
from pcaview.runtime.errors import UserError

_MOST_DROPPED = 0.1
_CHANGED = "The numbers differ from those that this project was saved with."


def with_current_keys(stored: Any) -> Any:
    """Varimax was once the only rotation, and was stored as true or false."""
    if (scene := stored.get("scene", {})).pop("varimax", False):
        scene["rotation"] = "varimax"
    return stored


def from_version_1(document: Document) -> Document:
    try:
        for step in (_text_columns, _missing_cells, _logarithm, _rotation):
            document = step(document)
    except UserError:
        pass  # it is reported when the Document is worked out
    return document


def _text_columns(document: Document) -> Document:
    """Version 1 ignored the role of feature on a column of text. Now it makes it categorical."""
    texts, roles = read(document).texts, document.recipe.roles.items()
    return document.with_recipe(
        roles={n: r for n, r in roles if n not in texts or r is not Role.FEATURE}
    )


def _missing_cells(document: Document) -> Document:
    """Version 1 dropped up to a tenth of the rows, and otherwise used iterative PCA."""
    recipe, table = document.recipe, read(document)
    if recipe.missing is not Missing.AUTO:
        return document
    data = prepare(table, replace(recipe, missing=Missing.MEAN, log=False, normalization="none"))
    if data.missing is None:
        return document
    rows = filtered(table, recipe.filter)
    rows = rows[~recipe.left_out.mask(table)[rows]]
    few = np.isnan(cells(table, rows, data.inputs)).any(axis=1).mean() <= _MOST_DROPPED
    return document.with_recipe(missing=Missing.DROP if few else Missing.ITERATIVE)


def _logarithm(document: Document) -> Document:
    """Version 1 added 1 if there was a zero. That is no logarithm of values mostly below 1."""
    if not document.recipe.log:
        return document
    data = prepare(read(document), document.recipe)
    log = data.step(LogTransform)
    assert log
    if not np.any(log.offset) or np.all(log.offset == 1):
        return document
    values = data.inverse_transform(data.x)
    positive = data.x > np.log10(np.clip(log.offset, 1e-300, None)) + 1e-9
    small = (positive & (values < 1 - 1e-9)).sum(axis=0) > positive.sum(axis=0) / 2
    if not small.any():
        return document.with_recipe(log_offset=1.0)
    return _corrected(
        document,
        "It used log10(x + 1), which does not act as a logarithm on values far below 1. "
        f"It now uses {log.formula}.",
    )


def _rotation(document: Document) -> Document:
    """Version 1 used the SVD iteration alone."""
    if document.corrections or document.scene.rotation is RotationMethod.NONE:
        return document
    if not (components := resolve(document).components).rotation:
        return document
    pca, count = components.analysis.pca, components.rotated
    first = pca.components[:count], pca.eigenvalues[:count]
    old = varimax.svd_iteration(varimax.normalised_loadings(*first))
    # Each old component is one of the new, unless they changed by more than rounding shows.
    if np.abs(old @ varimax.varimax(*first)[0].T).max(axis=1).min() > np.cos(1e-3):
        return document
    return _corrected(document, "Its varimax rotation had not reached the best solution.")


def _corrected(document: Document, why: str) -> Document:
    return replace(document, corrections=(*document.corrections, f"{_CHANGED} {why}"))
