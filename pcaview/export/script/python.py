"""A Plan in Python, with pandas, scikit-learn and matplotlib."""

from pcaview.core.scaling import Convention, Scaling
from pcaview.export.script.plan import COMPLETE, DATA, IN_FIT, ROTATED, Plan, ScriptSection
from pcaview.model.preprocessing.source_code import literal, packed

_VARIMAX = """\
r = {rotated}
spreads = np.sqrt(variances[:r])
stretched = eigenvectors[:, :r] * spreads
{search}
sizes = ((stretched @ rotation) ** 2).sum(axis=0).round(12)
rotation = rotation[:, np.argsort(-sizes, kind="stable")]
variances[:r] = ((stretched @ rotation) ** 2).sum(axis=0)
eigenvectors[:, :r] = stretched @ rotation / np.sqrt(variances[:r])
points[:, :r] = points[:, :r] / spreads @ np.linalg.inv(rotation).T * np.sqrt(variances[:r])"""

_SWEEPS = """\
unit = stretched / np.linalg.norm(stretched, axis=1, keepdims=True).clip(1e-14 * spreads[0])
rotation = np.eye(r)
pairs = sorted(zip(*np.triu_indices(r, 1)), key=lambda pair: sum(pair) % r)
for _ in range(2000):
    before = rotation.copy()
    for i, j in pairs:
        w = (unit @ rotation[:, i] + 1j * (unit @ rotation[:, j])) ** 2
        gain = (w**2).mean() - w.mean() ** 2
        a = np.angle(gain) / 4 if abs(gain) > 1e-12 else 0
        rotation[:, [i, j]] @= [[np.cos(a), -np.sin(a)], [np.sin(a), np.cos(a)]]
    if abs(rotation - before).max() < 1e-10:
        break"""
_PROCRUSTES = """\
rotated = pd.read_csv({place}).to_numpy()
rotation = (eigenvectors[:, :r] / spreads).T @ rotated"""
_OBLIQUE = {
    "promax": """
simple = stretched @ rotation
further = np.linalg.lstsq(simple, simple * abs(simple) ** 3, rcond=None)[0]
rotation = rotation @ further * np.linalg.norm(np.linalg.inv(further), axis=1)""",
    "oblimin": """
from scipy.optimize import minimize
def oblique(values):
    axes = values.reshape(r, r)
    return rotation @ np.linalg.inv(axes / np.linalg.norm(axes, axis=0)).T
def quartimin(values):
    squares = (unit @ oblique(values)) ** 2
    return (squares.sum(axis=1) ** 2).sum() - (squares**2).sum()
rotation = oblique(minimize(quartimin, np.eye(r).ravel(), jac="3-point", tol=1e-10).x)""",
}
_SHARED_VARIANCE = """\
correlations = np.linalg.inv(rotation.T @ rotation)  # of the components
explained = variances.copy()
explained[:r] = (correlations * (rotation.T * spreads**2 @ rotation)).sum(axis=1)"""
_PERMANOVA = """\
groups = data.loc[X.index, {column}]{fitted}.dropna()
groups = groups[groups.groupby(groups).transform("size") > 1]
scaled = np.asarray({scaled})
scaled = scaled - scaled.mean(axis=0)
members = pd.get_dummies(groups).to_numpy(float)
def pseudo_f(members):
    rows, count = members.shape
    between = ((members.T @ scaled) ** 2).sum(axis=1) @ (1 / members.sum(axis=0))
    return between / (count - 1) / (((scaled**2).sum() - between) / (rows - count))
f, random = pseudo_f(members), np.random.default_rng(0)
shuffled = [pseudo_f(random.permutation(members)) for _ in range(999)]
p = (1 + sum(each >= f - 1e-9 for each in shuffled)) / 1000
print(f"PERMANOVA: F = {{f:.4g}}, p = {{p}}")"""


def sections(plan: Plan, paths: dict[str, str], notebook: bool) -> list[ScriptSection]:
    """`paths` are those of the tables to read, from the script's folder."""
    # A notebook runs in its own folder.
    places = {name: "folder / " * (not notebook) + literal(path) for name, path in paths.items()}
    search = _PROCRUSTES.format(place=places[ROTATED]) if ROTATED in places else _SWEEPS
    search += _OBLIQUE.get(plan.oblique, "")
    (scaler, scaling), rotated = _scaler(plan), plan.snapshot.components.rotated
    imports = [
        *["from pathlib import Path", ""] * (not notebook),
        "import matplotlib.pyplot as plt",
        "import numpy as np",
        "import pandas as pd",
        "from sklearn.decomposition import PCA",
        "from sklearn.pipeline import Pipeline",
        *[f"from sklearn.preprocessing import {scaler.partition('(')[0]}"] * bool(scaler),
    ]
    steps = {
        "title": ["", *imports],
        "read": ["folder = Path(__file__).resolve().parent"] * (not notebook)
        + _read(plan, places[DATA]),
        "prepare": _prepare(plan),
        "complete": [f"complete = pd.read_csv({places[COMPLETE]})"] if COMPLETE in places else [],
        "fit": [*scaling, *_fit(plan, scaler)],
        "rotate": _VARIMAX.format(rotated=rotated, search=search).splitlines() * bool(rotated),
        "sign": _SHARED_VARIANCE.splitlines() * plan.snapshot.components.is_oblique + _sign(plan),
        "show": [r'print(shares.round(4), loadings.round(3), scores.head(), sep="\n\n")'],
        "test": _test(plan, scaler),
        "plot": _plot(plan),
    }
    return [ScriptSection(plan.explain(step), code) for step, code in steps.items() if code]


def _read(plan: Plan, place: str) -> list[str]:
    arguments = plan.file.arguments if plan.file else {}
    reader = "read_excel" if "sheet_name" in arguments else "read_csv"
    given = [f"{name}={_value(value)}" for name, value in arguments.items()]
    return [
        *packed(f"data = pd.{reader}(", [place, *given], ")"),
        *(
            [f"features = list(data.columns[{at.start}:{at.stop}])"]
            if (at := plan.feature_columns)
            else packed("features = [", list(map(literal, plan.features)), "]")
        ),
        *([f"batch = data[{literal(plan.batch)}]"] if plan.batch else []),
    ]


def _value(value: str | int | list[str]) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(literal, value))}]"
    return literal(value) if isinstance(value, str) else str(value)


def _prepare(plan: Plan) -> list[str]:
    fitted = []
    if plan.supplementary is None:
        fitted = [f"fitted = data.loc[X.index, {literal(IN_FIT)}] == 1"]
    elif plan.supplementary:
        fitted = packed("left_out = [", list(map(str, plan.supplementary)), "]  # from 0")
        fitted.append("fitted = ~X.index.isin(left_out)")
    steps = plan.step_lines(lambda step: step.python(_training(plan)), fitted)
    return ["X = data[features]", *steps]


def _training(plan: Plan) -> str:
    if COMPLETE in plan.more:
        return "complete"
    return "X" if plan.supplementary == [] else "X[fitted]"


def _scaler(plan: Plan) -> tuple[str, list[str]]:
    """The pipeline's first step, and the lines that it needs before it."""
    x, ddof = _training(plan), int(plan.convention is Convention.R)
    deviation, flat = f"{x}.std(ddof={ddof})", plan.has_flat_columns
    match plan.scaling:
        case _ if given := plan.given_spreads:
            code, flat = (packed("spread = [", given, "]  # as pcaview estimated them"), False)
        case Scaling.CENTER:
            return "", []
        case Scaling.STANDARD if not ddof:
            return "StandardScaler()", []
        case Scaling.ROBUST if not flat:
            return "RobustScaler()", []
        case Scaling.STANDARD:
            code = [f"spread = {deviation}  # with n - 1, as in R"]
        case Scaling.PARETO:
            code = [f"spread = np.sqrt({deviation})"]
        case _:
            code = [
                f"spread = {x}.quantile(0.75) - {x}.quantile(0.25)",
                f"spread = spread.where(spread > 0, {deviation})  # where that range is 0",
            ]
    return "FunctionTransformer(lambda x: x / spread)", code + ["spread[spread == 0] = 1"] * flat


def _fit(plan: Plan, scaler: str) -> list[str]:
    stages = [f'("scale", {scaler})'] * bool(scaler)
    stages.append(f'("pca", PCA({plan.count}, svd_solver="full"))')
    by_n = " * (1 - 1 / pca.n_samples_)  # over n" * (plan.convention is Convention.FACTOMINER)
    return [
        *packed("pipeline = Pipeline([", stages, "])"),
        f"points = pipeline.fit({_training(plan)}).transform(X)",
        'pca = pipeline["pca"]',
        "eigenvectors = pca.components_.T.copy()",
        f"variances = pca.explained_variance_{by_n or '.copy()'}",
        "total = variances[0] / pca.explained_variance_ratio_[0]",
    ]


def _sign(plan: Plan) -> list[str]:
    components = plan.snapshot.components
    rotated, explained = components.rotated, "explained" if components.is_oblique else "variances"
    prefix = "PC" if not rotated else "RC" if rotated == plan.count else "{'RC' if i < r else 'PC'}"
    return [
        f'names = [f"{prefix}{{i + 1}}" for i in range({plan.count})]',
        "loadings = pd.DataFrame(eigenvectors, index=X.columns, columns=names)",
        "signs = loadings.apply(lambda each: np.sign(each[each.abs().round(9).idxmax()]))",
        *[f"signs[{_value(plan.flips)}] *= -1"] * bool(plan.flips),
        "loadings = loadings * signs",
        "scores = pd.DataFrame(points, index=X.index, columns=names) * signs",
        f"shares = pd.Series({explained} / total, index=names)",
    ]


def _test(plan: Plan, scaler: str) -> list[str]:
    if not plan.tested:
        return []
    rows = "X.loc[groups.index]"
    scaled = f'pipeline["scale"].transform({rows})' if scaler else rows
    fitted = "[fitted]" * (plan.supplementary != [])
    return _PERMANOVA.format(column=literal(plan.tested), fitted=fitted, scaled=scaled).splitlines()


def _plot(plan: Plan) -> list[str]:
    x, y = (literal(plan.snapshot.components.name(axis)) for axis in plan.snapshot.axes[:2])
    if plan.color is None:
        points = ["ax.scatter(scores[x], scores[y], s=16)"]
    elif plan.grouped:
        points = [
            f"for group, rows in scores.groupby(data[{literal(plan.color)}], dropna=False):",
            "    ax.scatter(rows[x], rows[y], s=16, label=group)",
            "ax.legend()",
        ]
    else:
        points = [
            f"values = data.loc[X.index, {literal(plan.color)}]",
            "fig.colorbar(ax.scatter(scores[x], scores[y], s=16, c=values), label=values.name)",
        ]
    count = plan.snapshot.scene.score_plot.arrows
    marked = "$" in f"{plan.color}{plan.features}"
    arrows = [
        "arrows = loadings[[x, y]] * 0.7 * scores[[x, y]].abs().max().min()",
        f"for name in (arrows**2).sum(axis=1).nlargest({count}).index:",
        '    ax.annotate(name, (0, 0), arrows.loc[name], arrowprops={"arrowstyle": "<-"})',
    ]
    return [
        f"x, y = {x}, {y}",
        *['plt.rcParams["text.parse_math"] = False  # a $ in a name is only a $'] * marked,
        "fig, ax = plt.subplots()",
        *points,
        *arrows * bool(count),
        'ax.set(xlabel=f"{x} ({shares[x]:.1%})", ylabel=f"{y} ({shares[y]:.1%})", aspect="equal")',
        "plt.show()",
    ]
