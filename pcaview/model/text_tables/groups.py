"""The tests of groups as tables of text."""

import numpy as np

from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.group_tests import (
    ComponentTests,
    GroupTests,
    component_tests,
    describe_tests,
    group_tests,
    methods_of_tests,
    p_value,
)
from pcaview.model.text_tables import TextTable, preprocessing_note
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import fixed, number

_BOLD = "Results with p ≤ 0.05 are in bold."


def group_tables(snapshot: Snapshot) -> list[TextTable]:
    """With notes that let them stand alone in a manuscript."""
    tests, by_component, tables = group_tests(snapshot), component_tests(snapshot), []
    if isinstance(tests, GroupTests):
        table = permanova_table(tests)
        said = [
            preprocessing_note(snapshot),
            methods_of_tests(tests),
            *describe_tests(tests),
            _BOLD,
        ]
        tables.append(table._replace(note=" ".join(said)))
    if by_component.found:
        table = component_table(snapshot, by_component)
        untested = [tests] if isinstance(tests, str) else []
        tables.append(table._replace(note=" ".join([table.note, _BOLD, *untested])))
    if not tables:
        raise UserError(str(tests))
    return tables


def permanova_table(found: GroupTests) -> TextTable:
    tests = [("All groups", found.overall, found.overall.p)]
    tests += [
        (f"{it.first} and {it.second}", it.test, it.adjusted_p) for it in found.pairs if it.test
    ]
    rows = [[name, number(test.f, 3), fixed(test.r2, 2), p_value(p)] for name, test, p in tests]
    rows += [
        [f"{it.first} and {it.second}", "", "", "too few rows"] for it in found.pairs if not it.test
    ]
    significant = {(at, 3) for at, (_, _, p) in enumerate(tests) if p <= 0.05}
    meaning = "The pairs' p-values are adjusted (Holm)." * bool(found.pairs)
    return TextTable("PERMANOVA", meaning, [found.column, "F", "R²", "p"], rows, significant)


def component_table(snapshot: Snapshot, tests: ComponentTests) -> TextTable:
    def cell(value: float, p: float) -> str:
        return "–" if np.isnan(p) else f"{fixed(value, 2)} ({p_value(p)})"

    rows = [
        [f"{each.column} ({'η²' if each.is_group else 'r'})", *map(cell, each.values, p)]
        for each, p in zip(tests.found, tests.adjusted_p, strict=True)
    ]
    return TextTable(
        "Components and columns",
        "Each cell is an effect size, with its p-value adjusted by Holm's method.",
        ["", *map(snapshot.components.name, range(tests.adjusted_p.shape[1]))],
        rows,
        {(row, column + 1) for row, column in np.argwhere(tests.adjusted_p <= 0.05).tolist()},
    )
