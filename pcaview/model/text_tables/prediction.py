"""The cross-validated error for each number of components."""

from dataclasses import replace

import numpy as np

from pcaview.core.learning.prediction import FOLDS
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.predict import out_of_fold
from pcaview.model.text_tables import TextTable, preprocessing_note
from pcaview.runtime.formatting import fixed, number, percent


def prediction_table(snapshot: Snapshot) -> TextTable:
    kept = out_of_fold(snapshot)
    found, tried = kept.prediction, kept.prediction.validation
    results = [
        replace(kept, k=int(k), predicted=it)
        for k, it in zip(tried.ks, tried.predicted, strict=True)
    ]
    if found.classes:
        header = ["Accuracy"]
        cells = [[percent(float(np.mean(it.predicted == it.measured)))] for it in results]
    else:
        header, cells = ["RMSECV", "R²"], [[number(it.rmse, 3), fixed(it.r2, 3)] for it in results]
    note = (
        f"N = {found.rows:,}. The model is {found.model}, in {FOLDS}-fold cross-validation. "
        f"{preprocessing_note(snapshot)} The kept number of components is in bold."
    )
    return TextTable(
        f"Cross-validated prediction of {found.target}",
        note,
        ["Components", *header],
        [[str(it.k), *row] for it, row in zip(results, cells, strict=True)],
        {
            (at, column)
            for at, it in enumerate(results)
            if it.k == kept.k
            for column in range(len(header) + 1)
        },
    )
