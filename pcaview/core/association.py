"""How strongly scores, (components, rows), go with a column of numbers or of groups."""

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector


def correlations(scores: Matrix, values: Vector) -> Vector:
    """Pearson's r over the rows that have a value. NaN if either side does not vary."""
    known = np.isfinite(values)
    scores, values = scores.compress(known, axis=1), values[known]
    if len(values) < 3 or not np.ptp(values):
        return np.full(len(scores), np.nan)
    scores, values = _centred(scores), _centred(values / float(np.ptp(values)))
    lengths = np.linalg.norm(scores, axis=1) * np.linalg.norm(values)
    return _ratio(scores @ values, lengths)


def group_means(scores: Matrix, codes: Indices, levels: int) -> tuple[Matrix, Indices]:
    """Means, (components, levels), and counts. Code -1 is no group; an empty group's is NaN."""
    bins = codes + 1
    counts = np.bincount(bins, minlength=levels + 1)[1:]
    sums = np.array([np.bincount(bins, score, levels + 1)[1:] for score in scores], float)
    return _ratio(sums, counts.astype(float)), counts


def eta_squared(scores: Matrix, codes: Indices, levels: int) -> Vector:
    """The share of each component's variance that lies between the groups."""
    known = codes >= 0
    if not known.any():
        return np.full(len(scores), np.nan)
    scores = _centred(scores.compress(known, axis=1))
    means, counts = group_means(scores, codes[known], levels)
    return _ratio(np.nan_to_num(means) ** 2 @ counts, np.vecdot(scores, scores))


def _centred(scores: Matrix) -> Matrix:
    return scores - scores.mean(axis=-1, keepdims=True, dtype=float)


def _ratio(above: Matrix, below: Vector) -> Matrix:
    return above / np.where(below > 0, below, np.nan)
