"""Columns that classify the rows, and how they depend on one another."""

import numpy as np
import pandas as pd

from pcaview.core.arrays import Indices


def key_of(*columns: Indices) -> Indices:
    """One code for each combination of codes, from 0 in order of first appearance."""
    key = np.zeros(len(columns[0]), np.int64)
    for codes in columns:
        key = pd.factorize(key * (int(codes.max()) + 2) + codes + 1)[0]
    return key


def level_count(*columns: Indices) -> int:
    return int(key_of(*columns).max()) + 1


def determines(key: Indices, other: Indices) -> bool:
    """Whether rows that agree in `key` also agree in `other`."""
    return level_count(key, other) == level_count(key)


def first_rows(key: Indices) -> Indices:
    """The first row with each code of a `key_of`."""
    return np.flatnonzero(~pd.Index(key).duplicated())
