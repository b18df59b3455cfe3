"""Each script is run, and its numbers are held to the window's."""

import json
import os
import shutil
import subprocess
import sys
from itertools import product
from unittest import mock

import numpy as np
import pandas as pd
import pytest

from pcaview.core.rotation import RotationMethod
from pcaview.core.scaling import Convention, Scaling
from pcaview.data.table import Role
from pcaview.export.script import save_script
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS
from pcaview.model.statistics.group_tests import group_tests
from tests.export.made import AWKWARD, GROUPS, snapshot_of, values, write_table
from tests.model import made_kinds as kinds
from tests.model.made import two_pairs

needs_r = pytest.mark.skipif(not shutil.which("Rscript"), reason="R is not installed")
_R_RESULTS = """
for (name in c("scores", "loadings", "variances", "shares", if (exists("pseudo_f")) "f"))
  writeBin(as.double(get(name)), paste0(name, ".bin"))
"""


def run_python(code, path):
    names = {"__file__": str(path)}
    # Only the plot's own test needs matplotlib.
    pyplot = mock.MagicMock(**{"subplots.return_value": (mock.MagicMock(), mock.MagicMock())})
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "matplotlib", mock.MagicMock(pyplot=pyplot))
        patch.setitem(sys.modules, "matplotlib.pyplot", pyplot)
        patch.chdir(path.parent)
        exec(code, names)
    return lambda name: np.asarray(names[name]).ravel("F")


def run_r(code, path):
    path.write_text(code + _R_RESULTS, "utf-8")
    environment = os.environ | {"LC_ALL": "C.UTF-8"}
    done = subprocess.run(["Rscript", path], cwd=path.parent, env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return lambda name: np.fromfile(path.with_name(f"{name}.bin"))


@pytest.fixture(params=[".py", pytest.param(".R", marks=[needs_r, pytest.mark.slow])])
def reproduce(request, tmp_path):
    """Checks a Snapshot's script, and says whether it read the user's own file."""

    def check(snapshot, tolerance=1e-6):
        path = tmp_path / f"analysis{request.param}"
        beside = save_script(snapshot, path)
        code = path.read_text("utf-8")
        check.result = result = (run_r if request.param == ".R" else run_python)(code, path)
        components, k = snapshot.components, len(result("variances"))
        assert k >= snapshot.k
        for name, wanted in {
            "scores": components.scores(k),
            "loadings": components.loadings[:k].T,
            "variances": components.variances[:k],
            "shares": components.shares[:k],
        }.items():
            np.testing.assert_allclose(
                result(name), wanted.ravel("F"), 1e-7, tolerance, err_msg=name
            )
        assert ("beside this script" in code) == ("-data" in beside)
        assert len(code.splitlines()) < 110 + len(snapshot.features) // 10
        assert str(tmp_path) not in code
        return "-data" not in beside

    check.is_r = request.param == ".R"
    return check


@pytest.fixture
def gappy(tmp_path):
    return write_table(tmp_path / "gappy.csv", holes=6)


@pytest.mark.parametrize(("scaling", "convention"), list(product(Scaling, Convention)))
def test_every_scaling_and_convention(reproduce, gappy, scaling, convention):
    assert reproduce(snapshot_of(gappy, scaling=scaling, convention=convention))


@pytest.mark.parametrize(("missing", "log"), list(product(list(Missing)[1:], (False, True))))
def test_missing_cells_with_rows_left_out(reproduce, gappy, missing, log):
    snapshot = snapshot_of(gappy, left_out=[0, 3, 17], missing=missing, log=log)
    assert reproduce(snapshot) == (missing in (Missing.DROP, Missing.MEAN))


@pytest.mark.parametrize(
    "choices",
    [
        {"scene": {"flips": frozenset({0, 2}), "axes": (2, 4), "keep": 1}},
        {"scene": {"rotation": RotationMethod.VARIMAX, "keep": 3, "flips": frozenset({1})}},
        {
            "scene": {"rotation": RotationMethod.VARIMAX, "keep": 2, "axes": (0, 3)},
            "scaling": Scaling.PARETO,
        },
        {"scene": {"rotation": RotationMethod.VARIMAX}, "convention": Convention.FACTOMINER},
        {"scene": {"color": "b", "arrows": 1}},
        {"scene": {"color": "", "arrows": 0}},
        {"left_out": range(0, 60, 2), "missing": Missing.MEAN},
        {"left_out": [1, 4], "filter": "group != z"},
        {"normalization": "total", "log": True},
        {"normalization": "snv"},
        {"normalization": "total", "missing": Missing.MEAN},
        {"robust": True},
        {"robust": True, "missing": Missing.EM, "scaling": Scaling.ROBUST},
        {"normalization": "total", "log": True, "missing": Missing.EM},
        {
            "scene": {"rotation": RotationMethod.VARIMAX, "keep": 3},
            "missing": Missing.EM,
            "convention": Convention.R,
        },
        {"log": True, "log_offset": 0.5},
        {"robust": True, "missing": Missing.MEAN},
        *({"normalization": name, "left_out": [2, 30]} for name in NORMALIZATIONS),
        {"normalization": "clr", "missing": Missing.MEAN, "batch": "group"},
        {"batch": "group", "left_out": [0, 1], "top": 3, "scaling": Scaling.CENTER},
        {"savgol": (5, 2, 1), "reversed_items": "a,c", "scene": {"keep": 2}},
        {"roles": {"group": Role.FEATURE}, "missing": Missing.EM},
    ],
    ids=str,
)
def test_other_choices(reproduce, gappy, choices):
    reproduce(snapshot_of(gappy, **choices))


@pytest.mark.parametrize("method", [RotationMethod.PROMAX, RotationMethod.OBLIMIN])
def test_oblique_rotations(reproduce, method):
    reproduce(
        snapshot_of("wine", scene={"rotation": method, "keep": 3, "flips": frozenset({1})}), 1e-4
    )


@pytest.mark.parametrize(
    "choices", [{}, {"left_out": [0, 7], "missing": Missing.EM, "scaling": Scaling.CENTER}]
)
def test_permanova(reproduce, gappy, choices):
    reproduce(snapshot := snapshot_of(gappy, scene={"test": "group"}, **choices))
    assert reproduce.result("f") == pytest.approx(group_tests(snapshot).overall.f)


@pytest.mark.parametrize("kind", kinds.TABLES)
def test_each_kind_of_table(reproduce, tmp_path, kind):
    kinds.TABLES[kind]().to_csv(path := tmp_path / "t.csv", index=False)
    snapshot = snapshot_of(path, left_out=[3], scene={"keep": 3}, **kinds.OPTIONS.get(kind, {}))
    assert snapshot.analysis.recipe.kind == kind
    reproduce(snapshot)


@pytest.mark.parametrize(
    ("sample", "recipe"),
    [("heights", {}), ("digits", {"scaling": Scaling.ROBUST, "log": True}), ("penguins", {})],
    ids=["tied loadings", "no quartile range", "ordinary"],
)
def test_samples(reproduce, sample, recipe):
    reproduce(snapshot_of(sample, **recipe))


@pytest.mark.parametrize("scaling", Scaling)
@pytest.mark.parametrize("shape", [(12, 30), (90, 70), (60, 5)])
def test_estimated_cells(reproduce, tmp_path, shape, scaling):
    x = values(*shape) / 3.0 ** np.arange(shape[1])
    x[np.random.default_rng(0).random(shape) < 0.2] = np.nan
    reproduce(snapshot_of(numbers(tmp_path, x), scaling=scaling, scene={"keep": 3}))


@pytest.mark.parametrize("normalise", ["none", "total"])
def test_log_offsets(reproduce, tmp_path, normalise):
    x = values() / 1000
    x[3, 0] = x[5, 2] = 0
    assert reproduce(snapshot_of(numbers(tmp_path, x), log=True, normalization=normalise))


def test_varimax_on_two_pairs_of_items(reproduce, tmp_path):
    snapshot = snapshot_of(
        numbers(tmp_path, two_pairs(0)), scene={"rotation": RotationMethod.VARIMAX, "keep": 2}
    )
    assert snapshot.components.rotation.plain and reproduce(snapshot)


def test_varimax_from_another_start(reproduce, tmp_path):
    noise = (np.random.default_rng(seed).normal(size=(40, 14)) for seed in range(50))
    frames = (
        snapshot_of(numbers(tmp_path, x), scene={"rotation": RotationMethod.VARIMAX, "keep": 6})
        for x in noise
    )
    assert reproduce(
        next(snapshot for snapshot in frames if not snapshot.components.rotation.plain)
    )


def numbers(folder, x):
    (folder / "tables").mkdir(exist_ok=True)
    table = pd.DataFrame(x, columns=[f"v{at}" for at in range(x.shape[1])])
    table.to_csv(path := folder / "tables" / "numbers.csv", index=False)
    return path


@needs_r
@pytest.mark.slow
def test_an_r_script_finds_its_table_after_a_move_and_from_any_folder(tmp_path):
    (before := tmp_path / "before").mkdir()
    save_script(snapshot_of(numbers(before, values())), before / "a.R")
    script = before.rename(tmp_path / "moved away") / "a.R"
    for arguments in ([script], ["-e", f"source('{script}')"]):
        subprocess.run(["Rscript", *arguments], cwd=tmp_path, check=True, capture_output=True)


def test_a_script_outside_the_home_folder_does_not_name_it(tmp_path, monkeypatch):
    (home := tmp_path / "alice").mkdir()
    monkeypatch.setenv("HOME", str(home))
    assert "a-data.csv" in save_script(snapshot_of(numbers(home, values())), tmp_path / "a.py")
    assert "alice" not in (tmp_path / "a.py").read_text("utf-8")


def test_a_wide_table(reproduce, tmp_path):
    path = write_table(tmp_path / "wide.csv", [f"gene {at}" for at in range(30)], rows=8)
    assert reproduce(snapshot_of(path))


@pytest.mark.parametrize("names", [AWKWARD[:4], AWKWARD], ids=["one line", "line break"])
@pytest.mark.parametrize("filter_", ["", "name != s1"])
def test_names_never_become_code(reproduce, tmp_path, names, filter_):
    path = write_table(tmp_path / 'it\'s "a" {table}.csv', names, GROUPS)
    reproduce(snapshot_of(path, filter=filter_))


def test_a_european_file_is_read_in_one_call(reproduce, tmp_path):
    path = write_table(tmp_path / "e.csv", ["größe", "b", "c"], holes=2, delimiter=";")
    text = path.read_text("utf-8").replace(".", ",").replace(";;", ";-;")
    path.write_text(f"Messungen\n\n{text}", "cp1252")
    assert reproduce(snapshot_of(path))


def test_a_byte_order_mark(reproduce, tmp_path):
    path = tmp_path / "marked.csv"
    pd.DataFrame(values(), columns=list("abcde")).to_csv(path, index=False, encoding="utf-8-sig")
    assert reproduce(snapshot_of(path))


@pytest.mark.filterwarnings("ignore:The default load_merged_cells")
def test_a_workbook_is_read_by_pandas_alone(reproduce, tmp_path):
    pd.DataFrame(values(), columns=list("abcde")).to_excel(path := tmp_path / "w.xlsx", index=False)
    assert reproduce(snapshot_of(path)) != reproduce.is_r


def test_an_untidy_file_gets_a_tidy_copy(reproduce, tmp_path):
    rows = (f"s{at},{a} kg,{b:.1%},{c}" for at, (a, b, c) in enumerate(values(30, 3)))
    (path := tmp_path / "u.csv").write_text("name,mass,fat,c\n" + "\n".join(rows) + "\n\nA note\n")
    assert not reproduce(snapshot_of(path))


def test_the_table_beside_takes_no_other_file(tmp_path):
    (precious := tmp_path / "a-data.csv").write_text("precious")
    for _ in range(2):
        assert "a-data-2.csv" in save_script(snapshot_of("iris"), tmp_path / "a.py")
    assert precious.read_text() == "precious"


def test_the_notebook_runs(tmp_path):
    save_script(snapshot := snapshot_of("iris"), path := tmp_path / "a.ipynb")
    cells = json.loads(path.read_text("utf-8"))["cells"]
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    assert "__file__" not in code
    wanted = snapshot.components.scores(2).ravel("F")
    np.testing.assert_allclose(run_python(code, path)("scores"), wanted, atol=1e-9)


@pytest.mark.slow
@pytest.mark.parametrize("color", [None, "=A1+A2"])
def test_the_plot_is_drawn_from_any_folder(tmp_path, color):
    pytest.importorskip("matplotlib")
    snapshot = snapshot_of(write_table(tmp_path / "t.csv", AWKWARD, GROUPS), scene={"color": color})
    save_script(snapshot, path := tmp_path / "a.py")
    path.write_text(f"{path.read_text('utf-8')}fig.savefig({str(tmp_path / 'a.png')!r})", "utf-8")
    subprocess.run([sys.executable, path], env=os.environ | {"MPLBACKEND": "agg"}, check=True)
    assert (tmp_path / "a.png").stat().st_size > 5000
