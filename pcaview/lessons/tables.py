"""The tables that lessons use, and the measures that they take of them."""

from typing import Any

import numpy as np

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.learning.embedding import nearest_neighbors
from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot


def sample(name: str, **recipe: Any) -> Document:
    return Document.of(Source(example=name)).with_recipe(**recipe)


def made_up(columns: dict[str, Any], **recipe: Any) -> Document:
    rows = (map(str, row) for row in zip(*columns.values(), strict=True))
    text = "\n".join(map("\t".join, [columns, *rows]))
    return Document(Source(pasted=text)).with_recipe(**recipe)


def scaled(snapshot: Snapshot) -> Matrix:
    return snapshot.analysis.pca.scaled(snapshot.analysis.data.x)


def classes(snapshot: Snapshot) -> Indices:
    assert snapshot.mapping.groups
    return snapshot.mapping.groups.codes


def neighbour_accuracy(x: Matrix, labels: Indices) -> float:
    """The share of rows, (rows, features), whose five nearest others mostly share their label."""
    votes = (labels[nearest_neighbors(x, 5), None] == np.unique(labels)).sum(axis=1)
    return float(np.mean(np.unique(labels)[votes.argmax(axis=1)] == labels))
