"""The loading table and the other tables for a paper."""

import re
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose

from pcaview.core.rotation import RotationMethod
from pcaview.export import tables
from pcaview.export.manuscript import as_names, latex
from pcaview.export.manuscript.rich_text import html_table
from pcaview.export.report import save_report
from pcaview.model.document.table_states import Sign
from pcaview.model.snapshot import resolve
from pcaview.model.text_tables import TextTable
from pcaview.model.text_tables.groups import group_tables
from pcaview.model.text_tables.loadings import LoadingTable, top_features
from pcaview.runtime.errors import UserError
from tests.export.made import AWKWARD, snapshot_of, write_table
from tests.model import made_kinds

PRECISE = {"loading_table.decimals": 6, "loading_table.cutoff": 0.0, "loading_table.sort": False}


def changed(snapshot, **options):
    return resolve(snapshot.document.with_options(**options), snapshot)


def numbers(rows):
    return np.array([[float(it.replace("−", "-") or "nan") for it in row[1:]] for row in rows])


@pytest.fixture(scope="module")
def answers():
    """Two correlated traits with four items each, in alternation. The first item is reversed."""
    random = np.random.default_rng(0)
    traits = random.multivariate_normal([0, 0], [[1, 0.4], [0.4, 1]], 400)
    x = np.tile(traits, 4) * [-1, *[1] * 7] + random.normal(0, 0.7, (400, 8))
    return pd.DataFrame(np.rint(x + 3).clip(1, 5).astype(int), columns=list("axbyczdw"))


@pytest.fixture
def survey(answers, tmp_path):
    answers.to_csv(tmp_path / "survey.csv", index=False)
    return changed(snapshot_of(tmp_path / "survey.csv"), rotation=RotationMethod.VARIMAX)


def test_correlations_and_communalities_are_those_of_the_scores(survey, answers):
    (table,) = LoadingTable(changed(survey, **PRECISE)).tables()
    assert table.title == "Loadings (correlations) after varimax rotation"
    expected = np.corrcoef(answers.T, survey.components.scores(2).T)[:8, 8:]
    assert_allclose(numbers(table.rows[:8]), np.c_[expected, (expected**2).sum(axis=1)], atol=1e-6)


def test_it_is_sorted_and_blanked_and_has_the_alpha_of_each_scale(survey, answers):
    (table,) = LoadingTable(survey).tables()
    values, names = np.abs(numbers(table.rows[:8])), [row[0] for row in table.rows[:8]]
    assert np.isnan(values[:4, 1]).all() and np.isnan(values[4:, 0]).all()
    assert (np.diff(values[:4, 0]) <= 0).all() and (np.diff(values[4:, 1]) <= 0).all()
    assert table.bold == {(row, 1 + row // 4) for row in range(8)}
    keyed = answers.assign(a=6 - answers["a"])
    scales = keyed[names[:4]], keyed[names[4:]]
    alphas = [4 / 3 * (1 - it.var().sum() / it.sum(axis=1).var()) for it in scales]
    assert table.rows[-2] == ["Number of items", "4", "4", ""]
    assert table.rows[-1] == ["Cronbach's α", *(f"{it:.2f}" for it in alphas), ""]
    statistic = -(399 - 21 / 6) * np.log(np.linalg.det(answers.corr()))
    assert f"χ²(28) = {statistic:,.1f}, p < 0.001" in table.note and "KMO = 0." in table.note


@pytest.mark.parametrize("method", [RotationMethod.PROMAX, RotationMethod.OBLIMIN])
def test_an_oblique_rotation_gives_the_pattern_and_the_correlations(survey, answers, method):
    snapshot = changed(survey, rotation=method, flips=frozenset({1}), **PRECISE)
    table, between = LoadingTable(snapshot).tables()
    scores = snapshot.components.scores(2)
    z = ((answers - answers.mean()) / answers.std(ddof=0)).to_numpy()
    pattern = np.linalg.lstsq(scores / scores.std(axis=0), z)[0].T
    assert "pattern matrix" in table.title
    assert_allclose(numbers(table.rows[:8])[:, :2], pattern, atol=1e-6)
    assert numbers(between.rows)[1, 0] == pytest.approx(np.corrcoef(scores.T)[0, 1], abs=0.005)
    cumulative = tables.variance(snapshot)["cumulative share"]
    assert_allclose(cumulative[1:], snapshot.analysis.pca.cumulative[1:])


def test_of_many_features_each_component_gives_its_strongest():
    snapshot = changed(made_kinds.opened(made_kinds.counts()), keep=3)
    (table,) = LoadingTable(snapshot).tables()
    assert table.summary_start == 30 and "the strongest 30 of 500" in table.note
    assert "eigenvectors" in table.title and "need more rows than features" in table.note
    strongest = np.argsort(-np.abs(snapshot.components.loadings[:3]), axis=1)[:, :10]
    assert {snapshot.features[at] for at in strongest.ravel()} <= {row[0] for row in table.rows}


def test_the_top_features():
    snapshot = changed(snapshot_of("wine"), **{"top_features.component": 2})
    values = pd.Series(snapshot.components.loadings[1], snapshot.features)
    for sign, sizes in (("all", values.abs()), ("positive", values), ("negative", -values)):
        chosen = changed(snapshot, **{"top_features.sign": Sign(sign), "top_features.count": 9})
        expected = sizes[sizes > 0].nlargest(9).index.tolist()
        assert as_names([top_features(chosen)]).splitlines() == expected
    with pytest.raises(UserError, match="no component 14"):
        top_features(changed(snapshot, **{"top_features.component": 14}))


def test_without_groups_there_is_a_sentence(survey):
    with pytest.raises(UserError, match="group"):
        group_tables(survey)


NAMES = [*AWKWARD, "[a]_1 ~ 5% ^ `x` -- δ¹³C µg", r"*\input{x}"]
AWKWARD_TABLE = TextTable(NAMES[0], NAMES[3], [NAMES[6], "h²"], [[it, "−1"] for it in NAMES])


def test_names_stay_text():
    root = ElementTree.fromstring(f"<div>{html_table(AWKWARD_TABLE)}</div>")
    assert [row[0].text for row in root.find("table/tbody")] == NAMES
    assert "'=A1+A2\n" in as_names([AWKWARD_TABLE])
    assert latex.escape(r"[a]_1 & \b{5%} <δ") == (
        r"{[}a{]}\_1 \& \textbackslash{}b\{5\%\} $<$$\delta$"
    )


@pytest.mark.slow
@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs LaTeX")
def test_latex_compiles(survey, tmp_path):
    rows = [row for row in AWKWARD_TABLE.rows if "身" not in row[0]]
    both = (AWKWARD_TABLE._replace(rows=rows * count) for count in (1, 20))
    body = latex.as_latex([*both, *LoadingTable(survey).tables()])
    (tmp_path / "t.tex").write_text(
        r"\documentclass{article}\usepackage{booktabs,longtable}\begin{document}"
        f"\n{body}\\end{{document}}",
        "utf-8",
    )
    run = subprocess.run(["pdflatex", "-halt-on-error", "t.tex"], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stdout


def test_the_original_table_gets_its_scores(tmp_path):
    path = write_table(tmp_path / "t.csv", names=["PC1", "b", "c"], holes=2)
    snapshot = snapshot_of(path, scene={"keep": 2}, filter="b > 2")
    tables.save_tables(snapshot, tmp_path / "out.csv", "data")
    written, original = pd.read_csv(tmp_path / "out.csv"), pd.read_csv(path)
    assert list(written) == ["name", "group", "PC1 (column)", "b", "c", "PC1", "PC2"]
    assert written.iloc[:, :5].to_csv(header=False) == original.to_csv(header=False)
    assert_allclose(written.iloc[snapshot.rows, 5:], snapshot.components.scores(2))
    assert written["PC1"].count() == len(snapshot.rows) < 60


def test_the_report_has_the_same_table(survey, tmp_path, app):
    snapshot = changed(survey, rotation=RotationMethod.PROMAX, **{"top_features.count": 3})
    save_report(snapshot, path := tmp_path / "r.html")
    page, (table, _) = path.read_text("utf-8"), LoadingTable(snapshot).tables()
    assert html_table(table._replace(title=f"Table 2. {table.title}")) in page
    assert "Table 4. Variables with the largest absolute loadings on RC1" in page
    methods = re.search("<h2>Methods</h2>\n<p>(.*)</p>", page)[1]
    assert all(words in methods for words in ("pattern coefficients", "Bartlett", "Cronbach"))


def test_the_command_line(cli, tmp_path):
    cli("tables", "wine", "--correlations", "--blank-below", "0.5", "-o", "t.tex")
    text = (tmp_path / "t.tex").read_text("utf-8")
    assert r"\caption{Loadings (correlations)}" in text and "below 0.5" in text
    with pytest.raises(UserError, match=r"must end in \.csv or \.xlsx"):
        tables.save_tables(snapshot_of("iris"), tmp_path / "t.tex", "scores")
