"""What a report says, in blocks that either format can set."""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from pcaview.core.inference.bootstrap import Intervals
from pcaview.export import tables
from pcaview.export.figure import Figure
from pcaview.export.methods import methods
from pcaview.model.document.figure_style import FigureStyle
from pcaview.model.document.table_states import TopFeaturesState
from pcaview.model.findings import findings
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.group_tests import (
    ASSUMPTION,
    component_tests,
    describe_tests,
    reported_tests,
)
from pcaview.model.statistics.intervals import intervals
from pcaview.model.statistics.new_row_diagnostics import (
    describe_new_rows,
    diagnose_new_rows,
    new_row_name,
)
from pcaview.model.statistics.outliers import outliers
from pcaview.model.statistics.predict import OutOfFold, reported_prediction
from pcaview.model.text_tables import TextTable
from pcaview.model.text_tables.groups import component_table, permanova_table
from pcaview.model.text_tables.loadings import LoadingTable, top_features
from pcaview.runtime.formatting import counted, listed, number, percent

_COMPONENTS, _ROWS, _NAMES = 12, 10, 30


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str
    caution: bool = False


@dataclass(frozen=True)
class ReportFigure:
    caption: str
    figure: Figure
    aspect: float = 0.72  # height over width


Block = str | Heading | Note | TextTable | ReportFigure


@dataclass(frozen=True)
class Report:
    title: str
    summary: str
    blocks: list[Block]


def contents(snapshot: Snapshot) -> Report:
    loadings, predicted = LoadingTable(snapshot), reported_prediction(snapshot)
    more = ["predict"] * isinstance(predicted, OutOfFold)
    views = dict.fromkeys(["map", "variance", "loadings", *more, Figure(snapshot).view])
    # A zoom that was left behind in another view would give a figure that nobody has asked for.
    # The title was written for the open view too.
    plain = snapshot.document.with_scene(zoom={}).with_changes(FigureStyle, title="")
    whole, shown = replace(snapshot, document=plain), Figure(snapshot).view
    shown = "map" if shown == "overview" else shown
    figures = [
        Figure.of(snapshot if view == shown else whole, view, False)
        for view in views
        if view != "overview" and (view != "predict" or more)
    ]
    first, *others = (
        ReportFigure(f"Figure {at}. {figure.caption}", figure)
        for at, figure in enumerate(figures, 1)
    )
    found = [Note(finding.text, finding.caution) for finding in findings(snapshot)]
    said = [*methods(snapshot, unit_loadings=False), *loadings.methods()]
    if snapshot.new:
        said.append(
            "New observations were preprocessed with the fitted parameters, projected onto the "
            "components, and compared with the 99% limits of T² and Q for new observations."
        )
    if isinstance(predicted, OutOfFold):
        said.append(predicted.methods())
    blocks: list[Block] = [
        first,
        *[Heading("Findings")] * bool(found),
        *found,
        Heading("Methods"),
        " ".join(said),
        Heading("Data"),
        *_data(snapshot),
        Heading("Explained variance and loadings"),
        _variance(snapshot),
        *loadings.tables(),
        *_top_features(snapshot),
        *others,
        Heading("Outliers"),
        _outliers(snapshot),
        *_new_rows(snapshot),
        *_groups(snapshot),
    ]
    if predicted:
        result = predicted if isinstance(predicted, str) else predicted.describe()
        blocks += [Heading("Prediction"), result]
    numbers = count(1)
    blocks = [
        it._replace(title=f"Table {next(numbers)}. {it.title}") if isinstance(it, TextTable) else it
        for it in blocks
    ]
    return Report(f"Principal components of {snapshot.table.title}", snapshot.summary(), blocks)


def _data(snapshot: Snapshot) -> list[Block]:
    analysis, table = snapshot.analysis, snapshot.analysis.table
    columns = defaultdict(list)
    for name, reason in analysis.data.left_out.items():
        columns[reason].append(name)
    notes = [
        f"These columns were left out ({why}): {listed(names, _NAMES)}."
        for why, names in columns.items()
    ]
    if len(supplementary := snapshot.rows[~analysis.fitted]):
        rows = _named(snapshot, supplementary.tolist())
        notes.append(f"These supplementary rows have scores, but were not in the fit: {rows}.")
    if analysis.data.incomplete_rows.dropped and not analysis.recipe.filter.strip():
        dropped = np.setdiff1d(np.arange(table.rows), snapshot.rows, assume_unique=True)
        notes.append(
            "These rows were dropped because of missing values: "
            f"{_named(snapshot, dropped.tolist())}."
        )
    if lost := analysis.data.incomplete_rows.lost_groups:
        notes.append(f"These groups lost most or all of their rows: {listed(lost, _NAMES)}.")
    return [
        f"{table.title} has {counted(table.rows, 'row')} and "
        f"{counted(len(table.names), 'column')}. "
        f"The features are {listed(snapshot.features, _NAMES)}.",
        *map(Note, [*notes, *table.notes]),
    ]


def _groups(snapshot: Snapshot) -> list[Block]:
    if not (tests := reported_tests(snapshot)):
        return []
    if isinstance(tests, str):
        return [Heading("Groups"), tests]
    both = permanova_table(tests), component_table(snapshot, component_tests(snapshot))
    return [
        Heading("Groups"),
        " ".join([*describe_tests(tests), ASSUMPTION]),
        *(it for it in both if it.rows),
    ]


def _new_rows(snapshot: Snapshot) -> list[Block]:
    if not snapshot.new:
        return []
    found = diagnose_new_rows(snapshot)
    blocks: list[Block] = [Heading("New rows"), " ".join(describe_new_rows(snapshot, found))]
    if not (flagged := int(found.flagged.sum())):
        return blocks
    distances = {"T²": found.t2, **({} if found.q is None else {"Q": found.q})}
    rows = [
        [new_row_name(snapshot, at), *(number(each[at], 3) for each in distances.values())]
        for at in np.argsort(-found.excess)[: min(flagged, _ROWS)]
    ]
    note = "Each distance is a multiple of its 99% limit for new rows."
    return [
        *blocks,
        TextTable("The new rows that fit the model worst", note, ["", *distances], rows),
    ]


def _named(snapshot: Snapshot, rows: list[int]) -> str:
    return listed([*map(snapshot.row_name, rows[:_NAMES]), *[""] * (len(rows) - _NAMES)], _NAMES)


def _variance(snapshot: Snapshot) -> TextTable:
    table = tables.variance(snapshot)
    rows = [
        [name, number(variance), percent(share), percent(total)]
        for name, variance, share, total in table.head(_COMPONENTS).itertuples(index=False)
    ]
    which = f"the first {_COMPONENTS} components" if len(table) > _COMPONENTS else "each component"
    header = ["", "Variance", "Explained", "Cumulative"]
    if isinstance(found := intervals(snapshot), Intervals):
        ends = [f"{percent(low)} to {percent(high)}" for low, high in found.ratios.T] + [""] * len(
            rows
        )
        header, rows = (
            [*header, "95% interval"],
            [[*row, end] for row, end in zip(rows, ends, strict=False)],
        )
    return TextTable(f"The variance of {which}", "", header, rows)


def _top_features(snapshot: Snapshot) -> list[Block]:
    """Only if the user has chosen a list, since the loading table has the strongest features."""
    state = snapshot.scene.top_features
    wanted = state != TopFeaturesState() and state.component <= len(snapshot.components)
    return [top_features(snapshot)] if wanted else []


def _outliers(snapshot: Snapshot) -> Block:
    found = outliers(snapshot)
    distances = {"T²": found.t2, **({"Q": found.q} if found.q else {})}
    flagged, limits = np.flatnonzero(found.flagged), f"99% limit of {' or '.join(distances)}"
    if not len(flagged):
        return f"No row is above the {limits}."
    excess = np.max([each.excess[flagged] for each in distances.values()], axis=0)
    rows = [
        [
            snapshot.row_name(snapshot.rows[at]),
            *(number(each.values[at]) for each in distances.values()),
        ]
        for at in flagged[np.argsort(-excess)[:_ROWS]]
    ]
    rows.append(["99% limit", *(number(each.limit99) for each in distances.values())])
    if not snapshot.analysis.fitted.all():
        new = (number(each.new_limit99) for each in distances.values())
        rows.append(["99% limit for supplementary rows", *new])
    return TextTable(
        "The "
        f"{'most extreme of the ' * (len(flagged) > _ROWS)}{counted(len(flagged), 'row')} above "
        f"the {limits}",
        "About 1 row in 100 exceeds each limit by chance.",
        ["", *distances],
        rows,
    )
