"""A convex hull or an ellipse for each group in the score plot."""

from dataclasses import dataclass

import numpy as np

from pcaview.core.arrays import Mask, Matrix
from pcaview.core.outlines import collinear, convex_hull, data_ellipse, mean_ellipse
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.document.view_states import Outline
from pcaview.runtime import progress

TOO_FEW, ON_A_LINE = "there are fewer than 3 rows", "the rows lie on a line"

_SHAPES = {Outline.HULL: convex_hull, Outline.DATA: data_ellipse, Outline.MEAN: mean_ellipse}


@dataclass(frozen=True, eq=False)
class GroupOutline:
    code: int  # the group's, in its Grouping
    polygon: Matrix | None  # (2, corners), closed
    reason: str = ""  # why there is no polygon


def outlines(
    points: Matrix, grouping: Grouping | None, included: Mask | None, outline: Outline
) -> tuple[GroupOutline, ...]:
    """For each group with `included` rows among `points`, (2, rows). No grouping is one group.

    Rows whose group is missing get no outline.
    """
    if outline is Outline.NONE:
        return ()
    codes = grouping.codes if grouping else np.zeros(points.shape[1], np.intp)
    bins = codes + 1 if included is None else (codes + 1) * included
    ends = np.cumsum(np.bincount(bins))
    # numpy sorts short integers by radix, many times faster.
    order = np.argsort(bins.astype(np.min_scalar_type(len(ends))), kind="stable")
    found = []
    for code in np.flatnonzero(np.diff(ends)).tolist():
        progress.report("Outlining groups", ends[code] / len(bins))
        members = points.take(order[ends[code] : ends[code + 1]], axis=1).astype(float)
        if members.shape[1] < 3:
            found.append(GroupOutline(code, None, TOO_FEW))
        elif collinear(members):
            found.append(GroupOutline(code, None, ON_A_LINE))
        else:
            found.append(GroupOutline(code, _SHAPES[outline](members)))
    return tuple(found)
