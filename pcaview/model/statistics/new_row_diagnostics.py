"""How well the kept components describe new rows."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Mask, Matrix, Vector
from pcaview.core.distances import t2_and_q
from pcaview.data.table import Role
from pcaview.model.display.point_mapping import point_mapping
from pcaview.model.document import Document
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.outliers import new_limits
from pcaview.runtime.formatting import counted, percent


@dataclass(frozen=True, eq=False)
class NewRowDiagnostics:
    """One value a scored new row. Distances are multiples of their 99% limits."""

    t2: Vector
    q: Vector | None  # None if the components leave nothing over
    kept: float  # the share of the new rows' variance, about the fitted centre
    distances: Matrix  # (2, rows): T² and Q themselves

    @cached_property
    def excess(self) -> Vector:
        return np.maximum(self.t2, 0 if self.q is None else self.q)

    @property
    def flagged(self) -> Mask:
        return self.excess > 1


def diagnose_new_rows(snapshot: Snapshot) -> NewRowDiagnostics:
    assert snapshot.new
    analysis, pca, x = snapshot.analysis, snapshot.analysis.pca, snapshot.new.data.x
    k = min(snapshot.k, pca.rank)
    t2, q = t2_and_q(pca, x, k)
    kept = 1 - q.sum() / (np.square(pca.scaled(x)).sum() or 1)
    within, off = new_limits(analysis, k)
    return NewRowDiagnostics(
        t2 / within[1], None if off is None else q / off[1], float(kept), np.array([t2, q])
    )


def describe_new_rows(snapshot: Snapshot, found: NewRowDiagnostics) -> list[str]:
    assert snapshot.new
    data, kind = snapshot.new.data, "held-out" if snapshot.new.held_out else "new"
    bad, own = int(found.flagged.sum()), snapshot.analysis.pca.cumulative[snapshot.k - 1]
    sentences = [
        f"Of {counted(len(data.rows), f'{kind} row')}, {f'{bad:,}' if bad else 'none'} "
        f"{'fit' if bad > 1 else 'fits'} the model badly (above the 99% limit of T² or Q). The "
        f"kept components explain {percent(found.kept)} of their variance, and {percent(own)} of "
        "the variance of the fitted rows."
    ]
    if snapshot.new.unscored:
        why = "missing values" + " or values with no logarithm" * snapshot.analysis.recipe.log
        sentences.append(
            f"{counted(snapshot.new.unscored, 'new row')} could not be scored because of {why}."
        )
    return sentences


def new_row_name(snapshot: Snapshot, at: int) -> str:
    """Of one of the scored new rows. It is never the number of a row in the other table."""
    assert snapshot.new
    table, row = snapshot.new.table, int(snapshot.new.data.rows[at])
    if snapshot.new.held_out:
        return snapshot.row_name(row)
    labels = (name for name, role in table.roles.items() if role is Role.LABEL)
    column = snapshot.label_column if snapshot.label_column in table.roles else next(labels, None)
    return (column and table.cell(row, column)) or f"New row {row + 1:,}"


def snapshot_of_new_rows(snapshot: Snapshot) -> Snapshot:
    """The new rows in place of the table's, on the same components: for writing their scores."""
    assert snapshot.new
    table, data = snapshot.new.table, snapshot.new.data
    # A few rows may suggest other roles than the whole table did.
    roles = {name: snapshot.role(name) for name in table.names if name in snapshot.table.roles}
    document = Document(snapshot.document.source, scene=snapshot.scene).with_roles(roles)
    analysis = replace(snapshot.analysis, table=table, data=data, fitted=data.fitted)
    marks = point_mapping(table, data.rows, "", False, "", "")
    return Snapshot(document, table, snapshot.components.on(analysis), marks)
