"""What the program takes for granted of its own values, and must ask of those from a file."""

from typing import TypeVar

import numpy as np

from pcaview.data.source import Reading
from pcaview.data.table import Role, Table
from pcaview.model.document import OPTIONS, Document, Pin
from pcaview.model.document.edits import Edits
from pcaview.model.document.rows import RowSet
from pcaview.model.document.view_states import FAR, AxisState
from pcaview.runtime.options import options_of

T = TypeVar("T")


def require(valid: object) -> None:
    if not valid:
        raise ValueError("A project cannot hold this value.")


def validated(value: T) -> T:
    require(_is_valid(value))
    return value


def _is_valid(value: object) -> bool:
    match value:
        case Table():
            return _is_consistent(value)
        case RowSet(rows=rows, table=table):
            ends = np.r_[-1, rows, table.rows if table else 0]
            return rows.ndim == 1 and bool((ends[1:] > ends[:-1]).all())
        case Edits():
            return value == value.applicable()
        case Reading():
            return all(
                it.declared.accepts(getattr(value, it.attribute)) for it in options_of(Reading)
            )
        case Pin():
            return not value.document.pins
        case Document(pins=pins) if not all(len(slide) in (1, 2) for slide in pins):
            return False
        case Document():
            options = all(each.declared.accepts(value.value(each)) for each in OPTIONS.values())
            embedded = value.source.embedded
            return options and (not embedded or _points_are_near(value.scene.axis, embedded.table))
    return True


def _points_are_near(state: AxisState, table: Table) -> bool:
    cells = [(name, to) for (_, name), to in state.moved_cells.items()]
    cells += [cell for point in state.added for cell in point.items()]
    cells = [(name, to) for name, to in cells if name in table.positions]
    sizes = {name: np.fmax.reduce(abs(table.values(name)), initial=1) for name, _ in cells}
    return all(abs(to) / FAR**2 <= sizes[name] for name, to in cells)


def _is_consistent(table: Table) -> bool:
    names, others = set(table.names), {n for n, r in table.roles.items() if r is not Role.FEATURE}
    numeric = {name for name, role in table.roles.items() if role in (Role.FEATURE, Role.EXTRA)}
    return (
        table.numbers.ndim == 2
        and len(names) == len(table.names) == len(table.positions) + len(table.texts)
        and names == table.roles.keys() == {*table.positions, *table.texts}
        and sorted(table.positions.values()) == list(range(table.numbers.shape[1]))
        and len(names) > 0
        and all(texts.shape == (table.rows,) for texts in table.texts.values())
        and numeric <= table.positions.keys()
        and others <= table.reasons.keys()
        and table.group in (None, *names)
        and not np.isinf(table.numbers).any()
    )
