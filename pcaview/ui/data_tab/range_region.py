"""The region of a spectrum that is analysed. Dragging its ends sets the Range option."""

from functools import partial

import numpy as np

from pcaview.core.arrays import Vector
from pcaview.live.workspace import UndoStep, Workspace
from pcaview.model.document.recipe import Recipe
from pcaview.plotting.axes.plot import Plot
from pcaview.plotting.interaction.handle import Cursor, Drag
from pcaview.plotting.theme import faded

_FEWEST_COLUMNS = 3
_TIPS = ("Drag to set the start of the range.", "Drag to set the end of the range.")


def draw_range_region(plot: Plot, workspace: Workspace, positions: Vector) -> None:
    """`positions` are those of all the columns, rising. The ends snap to them."""
    # From the Document, so that the ends follow the pointer while the fit catches up.
    recipe, theme, last = workspace.document.recipe, plot.canvas.theme, len(positions) - 1
    low, high = recipe.range or (positions[0], positions[-1])
    ends = np.clip(
        [positions.searchsorted(low), positions.searchsorted(high, "right") - 1], 0, last
    )
    least = min(max(_FEWEST_COLUMNS, recipe.savgol[0] if recipe.savgol else 0) - 1, last)

    def move(which: int, drag: Drag) -> None:
        start, end = ends.tolist()
        at = int(np.abs(positions - plot.data(drag.at)[0]).argmin())
        if at == ends[which] and len(drag.path) == 2 and abs(drag.moved.x()) >= step / 2:
            at += int(np.sign(drag.moved.x()))  # the next column is further away than a key's step
        start, end = (start, max(at, start + least)) if which else (min(at, end - least), end)
        chosen = tuple(positions[[max(start, 0), min(end, last)]].tolist())
        if chosen[0] < chosen[1]:
            whole = chosen == (positions[0], positions[-1])
            workspace.update(Recipe, UndoStep.of_drag(drag.done), range=None if whole else chosen)

    start, end = positions[ends]
    step = max(plot.scale[0] * (positions[-1] - positions[0]) / last, 2)
    outside = [[plot.left, end], [plot.bottom] * 2], [[start, plot.right], [plot.top] * 2]
    plot.bars(*outside, faded(theme.panel, 0.8))
    for which, x in enumerate((start, end)):
        drag = partial(move, which)
        plot.line((x, plot.bottom), 90, theme.foreground, key=("range line", which), drag=drag)
        if plot.left <= x <= plot.right:
            at = plot.pixel(x, plot.top + (plot.bottom - plot.top) * 0.12)
            key, cursor = ("range", which), Cursor.SizeHorCursor
            plot.canvas.grip(key, at, drag, _TIPS[which], theme.foreground, cursor, step)
