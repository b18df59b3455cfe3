"""What a report says, in blocks that either format can set."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from pcaview.core.words import counted, fixed, listed, number, percent
from pcaview.export import tables
from pcaview.export.figure import Figure
from pcaview.export.methods import methods
from pcaview.model.findings import findings
from pcaview.model.frame import Frame
from pcaview.model.outliers import outliers

_COMPONENTS, _COLUMNS, _FEATURES, _ROWS, _NAMES = 12, 6, 30, 10, 30


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Point:
    text: str
    caution: bool = False


@dataclass(frozen=True)
class Grid:
    """A first column of names, then numbers."""

    caption: str
    header: list[str]
    rows: list[list[str]]


@dataclass(frozen=True)
class Plate:
    caption: str
    figure: Figure
    shape: float = 0.72  # height over width


Block = str | Heading | Point | Grid | Plate


@dataclass(frozen=True)
class Report:
    title: str
    summary: str
    blocks: list[Block]


def contents(frame: Frame) -> Report:
    views = dict.fromkeys(["map", "variance", "loadings", Figure(frame).view])
    # A zoom that was left behind in another view would give a figure that nobody has asked for.
    whole, shown = replace(frame, document=frame.document.with_scene(zoom={})), Figure(frame).view
    shown = "map" if shown == "overview" else shown
    figures = [
        Figure.of(frame if view == shown else whole, view, False)
        for view in views
        if view != "overview"
    ]
    first, *others = (
        Plate(f"Figure {at}. {figure.caption}", figure) for at, figure in enumerate(figures, 1)
    )
    found = [Point(finding.text, finding.caution) for finding in findings(frame)]
    blocks: list[Block] = [
        first,
        *[Heading("Findings")] * bool(found),
        *found,
        Heading("Methods"),
        " ".join(methods(frame)),
        Heading("The data"),
        *_data(frame),
        Heading("Variance and loadings"),
        _variance(frame),
        _loadings(frame),
        *others,
        Heading("Unusual rows"),
        _unusual(frame),
    ]
    return Report(f"Principal components of {frame.table.title}", frame.analysis.summary(), blocks)


def _data(frame: Frame) -> list[Block]:
    analysis, table = frame.analysis, frame.analysis.table
    columns = defaultdict(list)
    for name, reason in analysis.data.left_out.items():
        columns[reason].append(name)
    points = [f"Left out ({why}): {listed(names, _NAMES)}." for why, names in columns.items()]
    if len(ghosts := frame.rows[~analysis.fitted]):
        points.append(f"Scored, but not in the fit: {_named(frame, ghosts.tolist())}.")
    if analysis.data.incomplete and not analysis.recipe.filter.strip():
        dropped = np.setdiff1d(np.arange(table.rows), frame.rows, assume_unique=True)
        points.append(f"Left out (missing cells): {_named(frame, dropped.tolist())}.")
    if lost := analysis.data.lost_groups:
        points.append(f"Groups that lost most or all of their rows: {listed(lost, _NAMES)}.")
    return [
        f"{table.title} has {counted(table.rows, 'row')} and "
        f"{counted(len(table.names), 'column')}. "
        f"The features are {listed(frame.features, _NAMES)}.",
        *map(Point, [*points, *table.notes]),
    ]


def _named(frame: Frame, rows: list[int]) -> str:
    return listed([*map(frame.row_name, rows[:_NAMES]), *[""] * (len(rows) - _NAMES)], _NAMES)


def _variance(frame: Frame) -> Grid:
    table = tables.variance(frame)
    rows = [
        [name, number(variance), percent(share), percent(total)]
        for name, variance, share, total in table.head(_COMPONENTS).itertuples(index=False)
    ]
    which = f"the first {_COMPONENTS} components" if len(table) > _COMPONENTS else "each component"
    return Grid(f"Table 1. The variance of {which}.", ["", "Variance", "Share", "Total"], rows)


def _loadings(frame: Frame) -> Grid:
    directions = frame.components.directions[: min(max(frame.k, 2), _COLUMNS)]
    shown = np.sort(np.argsort(-np.hypot(*directions[:2]), kind="stable")[:_FEATURES])
    rows = [[frame.features[at], *(fixed(each, 3) for each in directions[:, at])] for at in shown]
    which = f", of the {_FEATURES} strongest features" * (len(shown) < len(frame.features))
    header = ["", *map(frame.components.name, range(len(directions)))]
    return Grid(f"Table 2. Loadings, as directions of unit length{which}.", header, rows)


def _unusual(frame: Frame) -> Block:
    found = outliers(frame)
    distances = {"T²": found.t2, **({"Q": found.q} if found.q else {})}
    flagged, limits = np.flatnonzero(found.flagged), f"99% limit of {' or '.join(distances)}"
    if not len(flagged):
        return f"No row is beyond the {limits}."
    excess = np.max([each.excess[flagged] for each in distances.values()], axis=0)
    rows = [
        [frame.row_name(frame.rows[at]), *(number(each.values[at]) for each in distances.values())]
        for at in flagged[np.argsort(-excess)[:_ROWS]]
    ]
    rows.append(["Limit", *(number(each.limit99) for each in distances.values())])
    if not frame.analysis.fitted.all():
        new = (number(each.new_limit99) for each in distances.values())
        rows.append(["Limit for rows left out of the fit", *new])
    return Grid(
        f"Table 3. The {'farthest of the ' * (len(flagged) > _ROWS)}{counted(len(flagged), 'row')} "
        f"beyond the {limits}. About 1 row in 100 passes each limit by chance.",
        ["", *distances],
        rows,
    )
