"""Whether groups differ: PERMANOVA, pairwise tests, dispersion, and each component by itself."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations, compress
from math import lgamma, log

import numpy as np

from pcaview.core.arrays import Indices, Matrix, subsample
from pcaview.core.inference.permutation import (
    PERMUTATIONS,
    PermutationTest,
    dispersion_test,
    holm,
    permanova,
)
from pcaview.data.table import Role
from pcaview.model.preprocessing.batch_effect import RemoveBatchEffect
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.supplementary import Association, associations
from pcaview.runtime.formatting import counted, listed, number

MOST_ROWS, MOST_GROUPS, MOST_PAIRED, MOST_COMPONENTS = 20_000, 50, 10, 6
_FEWEST_ARRANGEMENTS = 10  # of the rows into groups
ASSUMPTION = (
    "The test assumes that the rows are independent, apart from any batch that has been removed. "
    "If they are paired, such as two treatments of each cell line, remove the pairing as a batch."
)


@dataclass(frozen=True)
class PairwiseTest:
    first: str
    second: str
    test: PermutationTest | None  # None if the two have too few rows
    adjusted_p: float


@dataclass(frozen=True, eq=False)
class GroupTests:
    column: str
    batch: str  # the column within whose groups the rows were permuted, if any
    overall: PermutationTest
    dispersion: PermutationTest | None  # None if a group has under three rows
    pairs: tuple[PairwiseTest, ...]
    remarks: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class ComponentTests:
    """Each component against each group or supplementary column."""

    found: tuple[Association, ...]
    adjusted_p: Matrix  # (columns, components); NaN where there is no test


def group_columns(snapshot: Snapshot) -> list[str]:
    return snapshot.document.recipe.columns(snapshot.table, Role.GROUP)


def tested_column(snapshot: Snapshot) -> str:
    """The one chosen, or else the one that colours the points, or the first. "" for none."""
    color, columns = snapshot.mapping.color, group_columns(snapshot)
    if (chosen := snapshot.scene.groups.tested) in snapshot.table.roles:
        return chosen or ""
    return next((it for it in (color and color.column, *columns) if it and it in columns), "")


def why_not_tested(snapshot: Snapshot, name: str) -> str:
    """A difference that was built into the data or the groups is not evidence of one."""
    data = snapshot.analysis.data
    if name not in snapshot.analysis.table.roles:
        return (
            f"The groups of “{name}” were made from these data, so a test would always find "
            "them different."
        )
    if name in data.categories or name in data.inputs:
        return (
            f"“{name}” is a feature of the analysis, so a test would always find its groups "
            "different."
        )
    if name == data.recipe.batch:
        return f"The effect of “{name}” has been removed, so its groups cannot differ."
    return ""


def group_tests(snapshot: Snapshot) -> GroupTests | str:
    """Or the reason why there is no test."""
    if not (name := tested_column(snapshot)):
        return (
            "This table has no column of groups. Give a column the role Group, or join a "
            "sample sheet."
        )
    return why_not_tested(snapshot, name) or snapshot.analysis.memoized(
        ("group tests", name), lambda: _tested(snapshot, name)
    )


def reported_tests(snapshot: Snapshot) -> GroupTests | str:
    """Empty unless the user has asked for the tests, or is looking at them."""
    wanted = snapshot.scene.groups.tested is not None or snapshot.scene.view == "groups"
    return group_tests(snapshot) if wanted else ""


def component_tests(snapshot: Snapshot) -> ComponentTests:
    """An F test of η² or of r². Holm's method adjusts over the whole table."""
    from scipy.special import betainc

    indices = list(range(min(max(snapshot.k, 2), MOST_COMPONENTS, snapshot.analysis.pca.rank)))
    found = tuple(
        it for it in associations(snapshot, indices) if not why_not_tested(snapshot, it.column)
    )
    p = np.full((len(found), len(indices)), np.nan)
    removal = snapshot.analysis.data.step(RemoveBatchEffect)
    subtracted = len(removal.shifts) - 1 if removal else 0
    for row, each in zip(p, found, strict=True):
        residual = each.rows - each.fitted_parameters - subtracted
        if each.fitted_parameters > 1 and residual >= 2:
            freedom = residual, each.fitted_parameters - 1
            row[:] = betainc(freedom[0] / 2, freedom[1] / 2, 1 - each.explained.clip(0, 1))
    tested = ~np.isnan(p).all(axis=1)
    return ComponentTests(tuple(compress(found, tested)), holm(p.ravel()).reshape(p.shape)[tested])


def p_value(p: float) -> str:
    return "< 0.001" if p < 0.001 else f"{p:.3f}"


def statistics_of(test: PermutationTest) -> str:
    between, within = test.degrees_of_freedom
    return (
        f"F({between}, {within:,}) = {number(test.f, 3)}, R² = {test.r2:.3f}, p = {p_value(test.p)}"
    )


def describe_tests(found: GroupTests) -> list[str]:
    differ = "differ" if found.overall.p <= 0.05 else "do not differ significantly"
    said = [f"The groups of “{found.column}” {differ} (PERMANOVA: {statistics_of(found.overall)})."]
    if spread := found.dispersion:
        figures = f"(PERMDISP: F = {number(spread.f, 3)}, p = {p_value(spread.p)})"
        said.append(
            f"Their dispersions differ {figures}, which can also make PERMANOVA significant."
            if spread.p <= 0.05
            else f"Their dispersions do not differ significantly {figures}."
        )
    return [said[0], *found.remarks, *said[1:]]


def methods_of_tests(found: GroupTests) -> str:
    return (
        f"The groups of “{found.column}” were compared by PERMANOVA on the Euclidean distances "
        f"between the preprocessed observations, with {PERMUTATIONS} permutations"
        + (f" within the levels of “{found.batch}”." if found.batch else ".")
        + " Their dispersions around the centroids were compared by PERMDISP."
        * bool(found.dispersion)
        + " The p-values of pairwise tests were adjusted by Holm's method." * bool(found.pairs)
    )


def _tested(snapshot: Snapshot, name: str) -> GroupTests | str:
    analysis, column = snapshot.analysis, snapshot.table.categories(name)
    codes = column.codes[snapshot.rows]
    usable = np.flatnonzero(analysis.fitted & (codes >= 0))
    drawn = subsample(usable, MOST_ROWS)
    remarks = [f"A random sample of {MOST_ROWS:,} rows was tested."] * (len(drawn) < len(usable))
    sizes = np.bincount(codes[drawn], minlength=len(column.levels))
    drawn, present = drawn[sizes[codes[drawn]] > 1], np.flatnonzero(sizes > 1)
    if len(present) > MOST_GROUPS:
        return f"“{name}” has {len(present):,} groups, and at most {MOST_GROUPS} can be tested."
    if len(present) == 1 == np.count_nonzero(sizes):
        return f"All the rows in the fit are in one group of “{name}”. Choose another column."
    if len(present) < 2 or _arrangements(sizes[present]) < _FEWEST_ARRANGEMENTS:
        return (
            f"The groups of “{name}” have too few rows for a test. It needs, for example, "
            "two groups of three."
        )
    if singles := [column.levels[at] for at in np.flatnonzero(sizes == 1)]:
        remarks.append(f"Groups with only one row were left out: {listed(singles)}.")
    batches = analysis.data.batches.codes[drawn] if analysis.data.batches else None
    count = _arrangements(sizes[present])
    if batches is not None:
        within = (
            np.unique(codes[drawn][batches == it], return_counts=True)[1]
            for it in np.unique(batches)
        )
        count = min(count, _arrangements(sizes[present], within))
        if count < 2:
            return f"Each batch holds only one group of “{name}”, so the two cannot be told apart."
    if count < 20:
        remarks.append(
            f"These rows can be divided into such groups in only {counted(round(count), 'way')}, "
            f"so the p-value cannot be much below {1 / count:.2f}."
        )
    x, codes = analysis.pca.scaled(analysis.data.x[drawn]), np.searchsorted(present, codes[drawn])

    def pairwise(first: int, second: int) -> PermutationTest | None:
        both = np.isin(codes, (first, second))
        enough = _arrangements(sizes[present[[first, second]]]) >= _FEWEST_ARRANGEMENTS
        own = None if batches is None else batches[both]
        return permanova(x[both], (codes[both] == second).astype(np.intp), own) if enough else None

    pairs = list(combinations(range(len(present)), 2)) if 2 < len(present) <= MOST_PAIRED else []
    tests = [pairwise(*pair) for pair in pairs]
    adjusted = holm(np.array([test.p if test else np.nan for test in tests]))
    names = [column.levels[at] for at in present]
    return GroupTests(
        name,
        analysis.recipe.batch,
        permanova(x, codes, batches),
        dispersion_test(x, codes) if sizes[present].min() > 2 else None,
        tuple(
            PairwiseTest(names[a], names[b], test, p)
            for (a, b), test, p in zip(pairs, tests, adjusted, strict=True)
        ),
        tuple(remarks),
    )


def _arrangements(sizes: Indices, batches: Iterable[Indices] | None = None) -> float:
    """The different ways to divide the rows into groups of these sizes, up to a million.

    `batches` gives the sizes within each batch, if the rows stay in their batches.
    """
    same_size = np.unique(sizes, return_counts=True)[1]
    orders = sum(lgamma(it.sum() + 1) - sum(map(lgamma, it + 1)) for it in batches or [sizes])
    return round(float(np.exp(min(orders - sum(map(lgamma, same_size + 1)), log(1e6)))))
