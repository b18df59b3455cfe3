"""What the program takes for granted of its own values, and must ask of those from a file."""

import numpy as np

from pcaview.core.clustering import Clustering
from pcaview.core.embedding import Embedding
from pcaview.data.source import Held, Source
from pcaview.data.table import Role, Table
from pcaview.model.document import Document, Plane, Recipe, Scene
from pcaview.model.rows import RowSet

_FAR = 1e6  # pixels, radians or standard deviations: beyond any gesture
_MANY = 10_000  # and beyond any control


def sound(value: object) -> bool:
    match value:
        case Table():
            return _sound_table(value)
        case RowSet(rows=rows, table=table):
            ends = np.r_[-1, rows, table.rows if table else 0]
            return rows.ndim == 1 and bool((ends[1:] > ends[:-1]).all())
        case Plane(features=features, basis=basis):
            bounded = basis.shape == (2, len(features)) and (np.abs(basis) < 2).all()
            return bool(bounded and np.allclose(basis @ basis.T, np.eye(2), atol=1e-4))
        case Document(source=Source(held=Held(table=table))):
            cells = [(name, to) for (_, name), to in value.scene.nudged.items()]
            cells += [cell for point in value.scene.added for cell in point.items()]
            nudged = [(name, to) for name, to in cells if name in table.positions]
            sizes = {n: np.fmax.reduce(abs(table.values(n)), initial=1) for n, _ in nudged}
            return all(abs(to) / _FAR**2 <= sizes[name] for name, to in nudged)
        case Recipe():
            return value.fill_rank > 0 and (value.log_offset is None or value.log_offset > 0)
        case Clustering(count=count, neighbours=neighbours, dense=dense):
            return count <= _MANY and 0 < neighbours <= _MANY and 0 < dense <= 100
        case Embedding():
            counts = (value.perplexity, value.neighbours, value.width, value.epochs)
            return all(0 < each <= _MANY for each in (*counts, value.gamma)) and (
                0 <= value.spacing <= 1
            )
        case Scene():
            return _sound_scene(value)
    return True


def _sound_table(table: Table) -> bool:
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


def _sound_scene(scene: Scene) -> bool:
    places = (scene.camera, scene.probe, *scene.moved.values(), *scene.zoom.values())
    return (
        0 < scene.keep <= (1 if isinstance(scene.keep, float) else np.inf)
        and all(abs(number) <= _FAR for place in places for number in place)
        and all(left < right and bottom < top for left, right, bottom, top in scene.zoom.values())
        and all(0 <= low < high <= 1 for low, high in scene.color_limits.values())
        and len(scene.added) <= _MANY
        and (scene.image_width or 0) <= _MANY
        and 0 <= scene.morph <= 1
        and 0 <= scene.noise <= 100
        and abs(scene.angle or 0) <= _FAR
    )
