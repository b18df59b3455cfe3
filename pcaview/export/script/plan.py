"""What a script must do, in whichever language, and from which table it can start."""

import textwrap
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pcaview import __version__
from pcaview.core.arrays import Indices
from pcaview.core.indexing import subset
from pcaview.core.scaling import Convention, Scaling
from pcaview.data.names import distinct
from pcaview.export.delimited import escape_formula
from pcaview.export.script.original import Original, original_of
from pcaview.export.tables import as_text
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.preprocessing.missing import DropIncompleteRows
from pcaview.model.preprocessing.prepare import filtered
from pcaview.model.preprocessing.source_code import numerals
from pcaview.model.preprocessing.step import Step
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.group_tests import GroupTests, reported_tests

IN_FIT = "in the fit"
DATA, COMPLETE, ROTATED = "data", "complete", "rotated"
_MOST_LISTED, _MOST_NAMED = 25, 60
_SCALED = {
    Scaling.STANDARD: "Divide each column by its standard deviation (standardisation).",
    Scaling.CENTER: "The columns keep their own units: they are only centred.",
    Scaling.PARETO: "Divide each column by the square root of its standard deviation (Pareto).",
    Scaling.ROBUST: "Divide each column by its interquartile range, which outliers hardly change.",
}


@dataclass(frozen=True)
class ScriptSection:
    """`words` become a comment, so they never hold the user's text."""

    words: str
    code: list[str]

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.words, 86)


@dataclass(frozen=True, eq=False)
class Plan:
    snapshot: Snapshot
    file: Original | None
    beside: pd.DataFrame  # to be written and read instead, if there is no `file`
    about_data: str
    features: list[str]
    color: str | None
    steps: tuple[Step, ...]  # those that the script takes itself
    tested: str | None  # the column of groups
    batch: str | None  # the column that a step needs
    supplementary: list[int] | None  # data rows, from 0, outside the fit; None if IN_FIT marks them

    @cached_property
    def more(self) -> dict[str, pd.DataFrame]:
        """Further tables to be written beside the script and read by it."""
        analysis, components, tables = self.snapshot.analysis, self.snapshot.components, {}
        if uncertainty := analysis.pca.uncertainty:
            complete = uncertainty.table(subset(analysis.data.x, analysis.fitted))
            tables[COMPLETE] = pd.DataFrame(complete, columns=self.features)
        if components.rotation and not components.rotation.plain:
            count = components.rotated
            loadings = components.loadings[:count].T * np.sqrt(components.variances[:count])
            tables[ROTATED] = pd.DataFrame(loadings, columns=[*map(components.name, range(count))])
        return tables

    @property
    def given_spreads(self) -> list[str] | None:
        """Those of indicator columns, or ranges that rest on knowing which cells were observed."""
        given = COMPLETE in self.more and self.scaling is Scaling.ROBUST
        given |= bool(self.snapshot.analysis.data.levels)
        return numerals(self.snapshot.analysis.pca.scale) if given else None

    @property
    def count(self) -> int:
        """Of the components to compute."""
        snapshot = self.snapshot
        return max(
            snapshot.k, snapshot.components.rotated, *(axis + 1 for axis in snapshot.axes[:2])
        )

    @property
    def flips(self) -> list[str]:
        components = self.snapshot.components
        return [components.name(at) for at in sorted(components.flips) if at < self.count]

    @property
    def scaling(self) -> Scaling:
        return self.snapshot.analysis.recipe.scaling

    @property
    def convention(self) -> Convention:
        return self.snapshot.analysis.recipe.convention

    @property
    def grouped(self) -> bool:
        return isinstance(self.snapshot.mapping.color, Grouping)

    @property
    def has_flat_columns(self) -> bool:
        """Whether some feature has no spread of the kind that it is to be divided by."""
        analysis = self.snapshot.analysis
        if self.scaling is not Scaling.ROBUST:
            return not analysis.pca.variances.all()
        return not np.ptp(np.quantile(analysis.data.x[analysis.fitted], [0.25, 0.75], 0), 0).all()

    @property
    def feature_columns(self) -> range | None:
        """Their places in the table beside the script, if they are too many to list by name."""
        if self.file or len(self.features) <= _MOST_NAMED:
            return None
        first = list(self.beside.columns).index(self.features[0])
        return range(first, first + len(self.features))

    def step_lines(self, code: Callable[[Step], list[str] | None], fitted: list[str]) -> list[str]:
        """The `fitted` lines, which mark the rows to learn from, follow any dropping of rows."""
        lines: list[str] = []
        for step in self.steps:
            if own := code(step):
                lines += [
                    *(f"# {line}" for line in textwrap.wrap(_printable(step.methods()), 86)),
                    *own,
                ]
            if isinstance(step, DropIncompleteRows):
                lines, fitted = lines + fitted, []
        return lines + fitted

    @property
    def oblique(self) -> str:
        """The rotation that the script computes after varimax, if it does."""
        method = self.snapshot.scene.rotation
        return method if self.snapshot.components.is_oblique and ROTATED not in self.more else ""

    def explain(self, step: str) -> str:
        """In the same words for every language."""
        supplementary = " Rows left out of the fit are still scored." * (self.supplementary != [])
        rotate = "Varimax rotates the components until each feature loads on few of them. " + (
            "The best rotation took pcaview several starts or many steps, so this rotates the "
            "components to the loadings that it found."
            if ROTATED in self.more
            else "Each pair is rotated by its best angle (Kaiser's method), until none moves."
        )
        rotate += f" The oblique {self.oblique} rotation starts from that result." * bool(
            self.oblique
        )
        return {
            "complete": "Missing cells hold their best estimates, which vary less than real "
            "values. So the fit uses a second table, which has the means and covariances that "
            "the EM algorithm estimated. The scores are those of the first table.",
            "title": f"Principal component analysis, as it was set up in pcaview {__version__}.",
            "read": f"Read the table. {self.about_data}".strip(),
            "prepare": f"Preprocess the features.{supplementary}",
            "fit": f"{_SCALED[self.scaling]} Then find the principal components.",
            "rotate": rotate,
            "sign": "The sign of a component is arbitrary. Make the largest loading "
            f"of each positive{', then flip as was done in the window' * bool(self.flips)}.",
            "show": "Print the explained variance ratios, the loadings and the scores.",
            "test": "PERMANOVA: are the groups further apart than shuffled groups would be? The "
            "permutations are random, so the p-value varies a little.",
            "plot": "The score plot. Both axes have the same scale, so distances are correct.",
        }[step]


def plan_of(snapshot: Snapshot, for_r: bool, may_read_original: bool) -> Plan:
    analysis, data, source = snapshot.analysis, snapshot.analysis.data, snapshot.document.source
    color = [snapshot.mapping.color.column] if snapshot.mapping.color else []
    rows = filtered(analysis.table, analysis.recipe.filter)
    repeatable = _can_repeat_steps(snapshot, rows)
    steps, inputs = (data.steps, data.inputs) if repeatable else ((), data.features)
    batch = [analysis.recipe.batch] * bool(repeatable and analysis.recipe.batch)
    tests = reported_tests(snapshot)
    tested = [tests.column] if isinstance(tests, GroupTests) and not tests.batch else []
    others = [name for name in dict.fromkeys(color + batch + tested) if name not in inputs]
    # Where the fit has a table of its own, no row of this one needs marking.
    supplementary = (
        snapshot.rows[:0]
        if analysis.pca.uncertainty and not tested
        else snapshot.rows[~analysis.fitted]
    )
    few, whole = len(supplementary) <= _MOST_LISTED, len(rows) == analysis.table.rows
    in_file = may_read_original and set(others) <= set(analysis.table.names)
    in_file &= analysis.table.texts.keys().isdisjoint(inputs)
    if repeatable and few and whole and source.path and in_file:
        file = original_of(source.path, analysis.table, inputs, others, for_r)
        if file:
            names, shown = list(inputs), next(iter(color), None)
            about = "pandas needs the python-calamine package for this." * (file.sheet is not None)
            return Plan(
                snapshot,
                file,
                pd.DataFrame(),
                about,
                names,
                shown,
                steps,
                next(iter(tested), None),
                next(iter(batch), None),
                supplementary.tolist(),
            )

    about = "pcaview wrote it beside this script, "
    if repeatable:
        about += "as a tidy copy of the columns that are needed."
        about += " It holds only the rows that passed the filter." * (not whole)
        values = data.read(snapshot.table, rows).x
    else:
        about += "already preprocessed, because that takes more than a few lines. Any filter, "
        about += "imputation, normalisation and transformation have been applied."
        rows, values = snapshot.rows, data.x
    labels = [name for name in [snapshot.label_column] if name and name not in (*others, *inputs)]
    given = [IN_FIT, *inputs, *others, *labels]
    names = distinct([escape_formula(" ".join(name.split())) for name in given])
    features = names[1 : 1 + len(inputs)]
    table = pd.DataFrame(values, columns=features)
    for name, heading in zip([*others, *labels], names[1 + len(features) :], strict=True):
        numeric = name in snapshot.table.positions
        column = snapshot.table.values(name) if numeric else as_text(snapshot.table, name)
        table.insert(0, heading, column[rows])
    if not few:
        table[IN_FIT] = np.isin(rows, snapshot.rows[analysis.fitted]).astype(int)

    def written(column: list[str]) -> str | None:
        return names[given.index(column[0], 1)] if column else None

    shown = written(color)
    listed = np.searchsorted(rows, supplementary).tolist() if few else None
    return Plan(
        snapshot,
        None,
        table,
        about,
        features,
        shown,
        steps,
        written(tested),
        written(batch),
        listed,
    )


def _can_repeat_steps(snapshot: Snapshot, rows: Indices) -> bool:
    """Whether the steps' lines, run on the features alone, give the matrix that was fitted."""
    analysis, data = snapshot.analysis, snapshot.analysis.data
    if any(step.python("") is None for step in data.steps):
        return False
    if analysis.recipe.robust and any(
        "training" in "".join(it.python("training") or []) for it in data.steps
    ):
        return False  # a script would learn from the inliers, but the steps learnt from all rows
    # A row may have been dropped for a value missing in a column that was then dropped too.
    selected = data.selected(snapshot.table, rows)
    return np.array_equal(selected.rows, data.rows)


def _printable(text: str) -> str:
    """A column's name must not end the comment that holds it, or start a notebook's command."""
    return "".join(letter if letter.isprintable() and letter != "\\" else " " for letter in text)
