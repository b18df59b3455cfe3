"""How well the kept components describe new rows."""

from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.arrays import Mask, Vector
from pcaview.core.distances import t2_and_q
from pcaview.core.words import counted, percent
from pcaview.model.document import Document
from pcaview.model.frame import Frame
from pcaview.model.marks import marks_of
from pcaview.model.outliers import new_limits


@dataclass(frozen=True, eq=False)
class Misfits:
    """One value a scored new row. Distances are multiples of their 99% limits."""

    t2: Vector
    q: Vector | None  # None if the components leave nothing over
    kept: float  # the share of the new rows' variance, about the fitted centre

    @property
    def flagged(self) -> Mask:
        return np.maximum(self.t2, 0 if self.q is None else self.q) > 1


def misfits(frame: Frame) -> Misfits:
    assert frame.new
    analysis, pca, x = frame.analysis, frame.analysis.pca, frame.new.data.x
    k = min(frame.k, pca.rank)
    t2, q = t2_and_q(pca, x, k)
    kept = 1 - q.sum() / (np.square(pca.scaled(x)).sum() or 1)
    within, off = new_limits(analysis, k)
    return Misfits(t2 / within[1], None if off is None else q / off[1], float(kept))


def described(frame: Frame, found: Misfits) -> list[str]:
    assert frame.new
    data, kind = frame.new.data, "held-out" if frame.new.held_out else "new"
    bad, own = int(found.flagged.sum()), frame.analysis.pca.cumulative[frame.k - 1]
    sentences = [
        f"Of {counted(len(data.rows), f'{kind} row')}, {f'{bad:,}' if bad else 'none'} "
        f"{'fit' if bad > 1 else 'fits'} the model badly (beyond a 99% limit of T² or Q). "
        f"With {counted(frame.k, 'component')} it keeps {percent(found.kept)} of their variance, "
        f"against {percent(own)} of the fitted rows’."
    ]
    if data.incomplete:
        why = "missing cells" + " or values with no logarithm" * frame.analysis.recipe.log
        sentences.append(f"{counted(data.incomplete, 'new row')} could not be scored, for {why}.")
    return sentences


def frame_of_new_rows(frame: Frame) -> Frame:
    """The new rows in place of the table's, on the same components: for writing their scores."""
    assert frame.new
    table, data = frame.new.table, frame.new.data
    # A few rows may suggest other roles than the whole table did.
    roles = {name: frame.role(name) for name in table.names if name in frame.table.roles}
    document = Document(frame.document.source, scene=frame.scene).with_roles(roles)
    analysis = replace(frame.analysis, table=table, data=data, fitted=data.fitted)
    marks = marks_of(table, data.rows, "", False, "", "")
    return Frame(document, table, frame.components.on(analysis), marks)
