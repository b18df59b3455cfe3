"""What a script must do, in whichever language, and from which table it can start."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from pcaview import __version__
from pcaview.core.arrays import Indices, Vector
from pcaview.core.gathering import subset
from pcaview.core.logarithm import Offset
from pcaview.core.scaling import Convention, Scaling
from pcaview.data.names import distinct
from pcaview.export.delimited import defused
from pcaview.export.script.original import Original, original_of
from pcaview.export.tables import as_text
from pcaview.model.document import Missing, Normalise
from pcaview.model.frame import Frame
from pcaview.model.marks import Grouping
from pcaview.model.prepare import cells, filtered

IN_FIT = "in the fit"
DATA, COMPLETE, ROTATED = "data", "complete", "rotated"
_MOST_LISTED = 25
_SCALED = {
    Scaling.STANDARD: "Divide each column by its standard deviation, so that no unit rules.",
    Scaling.CENTER: "The columns keep their own units: they are only centred.",
    Scaling.PARETO: "Divide each column by the root of its standard deviation (Pareto scaling).",
    Scaling.ROBUST: "Divide each column by its interquartile range, which outliers hardly move.",
}


@dataclass(frozen=True)
class Section:
    """`words` become a comment, so they never hold the user's text."""

    words: str
    code: list[str]

    @property
    def lines(self) -> list[str]:
        return textwrap.wrap(self.words, 86)


@dataclass(frozen=True, eq=False)
class Steps:
    """Those between reading and scaling that the script takes for itself."""

    missing: Missing | None = None
    normalise: Normalise = Normalise.NONE
    log_offset: Offset | None = None


@dataclass(frozen=True, eq=False)
class Plan:
    frame: Frame
    file: Original | None
    beside: pd.DataFrame  # to be written and read instead, if there is no `file`
    about_data: str
    features: list[str]
    color: str | None
    steps: Steps
    ghosts: list[int] | None  # data rows, from 0, outside the fit; None if IN_FIT marks them

    @cached_property
    def more(self) -> dict[str, pd.DataFrame]:
        """Further tables to be written beside the script and read by it."""
        analysis, components, tables = self.frame.analysis, self.frame.components, {}
        if uncertainty := analysis.pca.uncertainty:
            complete = uncertainty.table(subset(analysis.data.x, analysis.fitted))
            tables[COMPLETE] = pd.DataFrame(complete, columns=self.features)
        if components.rotation and not components.rotation.plain:
            count = components.rotated
            loadings = components.directions[:count].T * np.sqrt(components.variances[:count])
            tables[ROTATED] = pd.DataFrame(loadings, columns=[*map(components.name, range(count))])
        return tables

    @property
    def given_spreads(self) -> list[str] | None:
        """Interquartile ranges that rest on knowing which cells were observed."""
        given = COMPLETE in self.more and self.scaling is Scaling.ROBUST
        return numerals(self.frame.analysis.pca.scale) if given else None

    @property
    def count(self) -> int:
        """Of the components to compute."""
        frame = self.frame
        return max(frame.k, frame.components.rotated, *(axis + 1 for axis in frame.axes[:2]))

    @property
    def flips(self) -> list[str]:
        components = self.frame.components
        return [components.name(at) for at in sorted(components.flips) if at < self.count]

    @property
    def scaling(self) -> Scaling:
        return self.frame.analysis.recipe.scaling

    @property
    def convention(self) -> Convention:
        return self.frame.analysis.recipe.convention

    @property
    def grouped(self) -> bool:
        return isinstance(self.frame.marks.color, Grouping)

    @property
    def has_flat_columns(self) -> bool:
        """Whether some feature has no spread of the kind that it is to be divided by."""
        analysis = self.frame.analysis
        if self.scaling is not Scaling.ROBUST:
            return not analysis.pca.variances.all()
        return not np.ptp(np.quantile(analysis.data.x[analysis.fitted], [0.25, 0.75], 0), 0).all()

    def explain(self, step: str) -> str:
        """In the same words for every language."""
        ghosts = " Rows left out of the fit are still scored." * (self.ghosts != [])
        rotate = "Varimax rotates the components until each feature loads on few of them. " + (
            "The best rotation took pcaview several starts or many steps, so this turns the "
            "components to the loadings that it found."
            if ROTATED in self.more
            else "Each pair is rotated by its best angle (Kaiser's method), until none moves."
        )
        return {
            "complete": "Missing cells hold their best estimates, which vary less than real "
            "values. So the fit uses a second table, which has the means and covariances that "
            "the EM algorithm estimated. The scores are those of the first table.",
            "title": f"Principal component analysis, as it was set up in pcaview {__version__}.",
            "read": f"Read the table. {self.about_data}".strip(),
            "prepare": f"Prepare the numbers.{ghosts}",
            "fit": f"{_SCALED[self.scaling]} Then find the directions of most variance.",
            "rotate": rotate,
            "sign": "A component and its mirror image are equally right. Make the largest loading "
            f"of each positive{', then flip as was done in the window' * bool(self.flips)}.",
            "show": "The share of the variance that each component holds, and what it is made of.",
            "plot": "The map, with both axes to one scale so that distances can be trusted.",
        }[step]


def plan_of(frame: Frame, for_r: bool, may_read_original: bool) -> Plan:
    analysis, data, source = frame.analysis, frame.analysis.data, frame.document.source
    color = [frame.marks.color.column] if frame.marks.color else []
    others = [name for name in color if name not in frame.features]
    rows = filtered(analysis.table, analysis.recipe.filter)
    steps = Steps(data.missing, analysis.recipe.normalise, data.log_offset)
    # Where the fit has a table of its own, no row of this one needs marking.
    ghosts = frame.rows[:0] if analysis.pca.uncertainty else frame.rows[~analysis.fitted]
    few, whole = len(ghosts) <= _MOST_LISTED, len(rows) == analysis.table.rows
    sayable = _can_be_said(frame, rows)
    in_file = may_read_original and set(others) <= set(analysis.table.names)
    if sayable and few and whole and source.path and in_file:
        file = original_of(source.path, analysis.table, frame.features, others, for_r)
        if file:
            names, shown = list(frame.features), next(iter(color), None)
            about = "pandas needs the python-calamine package for this." * (file.sheet is not None)
            return Plan(frame, file, pd.DataFrame(), about, names, shown, steps, ghosts.tolist())

    about = "pcaview wrote it beside this script, "
    if sayable:
        about += "as a tidy copy of the columns that are needed."
        about += " It holds only the rows that passed the filter." * (not whole)
        values = cells(frame.table, rows, frame.features)
    else:
        about += "already prepared, since that takes more than a few lines: missing cells are "
        about += "dealt with, and any filter, normalising and logarithm are applied."
        rows, values, steps = frame.rows, data.x, Steps()
    labels = [name for name in [frame.label_column] if name and name not in (*color, *data.places)]
    given = [IN_FIT, *frame.features, *others, *labels]
    names = distinct([defused(" ".join(name.split())) for name in given])
    features = names[1 : 1 + len(frame.features)]
    table = pd.DataFrame(values, columns=features)
    for name, written in zip([*others, *labels], names[1 + len(features) :], strict=True):
        numeric = name in frame.table.positions
        column = frame.table.values(name) if numeric else as_text(frame.table, name)
        table.insert(0, written, column[rows])
    if not few:
        table[IN_FIT] = np.isin(rows, frame.rows[analysis.fitted]).astype(int)
    shown = names[given.index(color[0], 1)] if color else None
    listed = np.searchsorted(rows, ghosts).tolist() if few else None
    return Plan(frame, None, table, about, features, shown, steps, listed)


def packed(start: str, items: Sequence[str], end: str, indent: str) -> list[str]:
    """A call or a list, on one line if it fits and otherwise filled into several."""
    if len(line := start + ", ".join(items) + end) <= 88:
        return [line]
    lines = [indent]
    for item in items:
        if lines[-1] != indent and len(lines[-1]) + len(item) > 87:
            lines.append(indent)
        lines[-1] += f"{item}, "
    return [start, *(line.rstrip() for line in lines[:-1]), lines[-1].removesuffix(", "), end]


def numerals(values: Vector) -> list[str]:
    return list(map(repr, values.tolist()))


def literal(text: str) -> str:
    """A string that means the same, and nothing more, in Python and in R."""

    def spelt(letter: str) -> str:
        if letter in '"\\':
            return f"\\{letter}"
        if letter.isprintable():
            return letter
        return {"\n": r"\n", "\t": r"\t"}.get(letter, f"\\U{ord(letter):08x}")

    return f'"{"".join(map(spelt, text))}"'


def _can_be_said(frame: Frame, rows: Indices) -> bool:
    """Whether the plain steps, taken on the features alone, give the matrix that was fitted."""
    recipe, data = frame.analysis.recipe, frame.analysis.data
    if data.missing in (Missing.ITERATIVE, Missing.EM) or data.inputs != data.features:
        return False
    holes, fills = np.isnan(cells(frame.table, rows, data.features)), data.missing is Missing.MEAN
    # A script fills last, and from the rows that it fits.
    if fills and (recipe.robust or recipe.normalise is not Normalise.NONE):
        return False
    return np.array_equal(rows[~(holes.all(axis=1) if fills else holes.any(axis=1))], data.rows)
