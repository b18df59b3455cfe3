"""What was done, in the words of a paper: a methods paragraph, and a figure's caption."""

import numpy as np

from pcaview import __version__
from pcaview.core.scaling import Convention, Scaling
from pcaview.core.words import counted, listed, percent
from pcaview.model.analysis import SCALED
from pcaview.model.document import Missing, Normalise
from pcaview.model.frame import Frame
from pcaview.model.missing import FILLED_BY
from pcaview.model.prepare import log_formula

_SCALED = {
    Scaling.STANDARD: "centred and divided by its standard deviation",
    Scaling.CENTER: "centred but not scaled",
    Scaling.PARETO: "centred and divided by the square root of its standard deviation (Pareto)",
    Scaling.ROBUST: "centred and divided by its interquartile range",
}
_CONVENTIONS = {
    Convention.SKLEARN: "As in scikit-learn, standard deviations use n and component variances "
    "use n − 1.",
    Convention.R: "As in R's prcomp, standard deviations and component variances use n − 1.",
    Convention.FACTOMINER: "As in FactoMineR, standard deviations and component variances use n.",
}
_NORMALISED = {
    Normalise.TOTAL: "divided by its total",
    Normalise.SNV: "centred and divided by its standard deviation (standard normal variate)",
}


def methods(frame: Frame) -> list[str]:
    """Sentences."""
    analysis, components, k = frame.analysis, frame.components, frame.k
    recipe, offset = analysis.recipe, analysis.data.log_offset
    said = [
        f"Principal component analysis was carried out in pcaview {__version__} on "
        f"{counted(analysis.pca.rows, 'observation')} of {counted(len(frame.features), 'variable')}"
        + (f": {listed(frame.features, 12)}." if len(frame.features) <= 12 else "."),
        *_rows(frame),
    ]
    if recipe.normalise in _NORMALISED:
        said.append(f"Each observation was {_NORMALISED[recipe.normalise]}.")
    logged = "" if offset is None else f"transformed to {log_formula(offset)}, then "
    said += [
        f"Each variable was {logged}{_SCALED[recipe.scaling]}.",
        _CONVENTIONS[recipe.convention],
    ]

    keep = frame.scene.keep
    reaches = isinstance(keep, float) and analysis.pca.cumulative[k - 1] >= keep - 1e-12
    rule = f", the fewest to reach {keep * 100:g}%" if reaches else ""
    shares = [f"{components.name(at)} {percent(components.shares[at])}" for at in range(min(k, 3))]
    said.append(
        f"The first {f'{k} components were' if k > 1 else 'component was'} retained{rule}, "
        f"explaining {percent(float(components.shares[:k].sum()))} of the variance"
        + (f" ({', '.join(shares)})." if k > 1 else ".")
    )
    if components.rotation:
        said.append(
            f"The first {components.rotated} were rotated by varimax with Kaiser normalisation"
            + ("." if components.rotation.converged else ", which did not converge.")
        )
    flipped = [components.name(at) for at in sorted(components.flips) if at < max(k, 2)]
    return [
        *said,
        "Loadings are directions of unit length, signed so that the largest entry of each is "
        + (
            f"positive; the sign of {listed(flipped)} was then reversed."
            if flipped
            else "positive."
        ),
    ]


def method_in_brief(frame: Frame) -> str:
    analysis, recipe, rotated = frame.analysis, frame.analysis.recipe, frame.components.rotated
    used, rows = analysis.pca.rows, analysis.table.rows
    steps = [
        *["row-normalised"] * (recipe.normalise is not Normalise.NONE),
        *["log-transformed"] * recipe.log,
        SCALED[recipe.scaling],
    ]
    parts = [
        f"{'Robust PCA' if recipe.robust else 'PCA'} of {counted(len(frame.features), 'feature')}, "
        f"{listed(steps)}, on {f'{used:,} of ' * (used < rows)}{counted(rows, 'row')}",
        *[f"{rotated} components rotated by varimax"] * bool(rotated),
    ]
    if analysis.data.missing and analysis.data.filled.any():
        parts.append(f"missing cells filled by {FILLED_BY[analysis.data.missing]}")
    return "; ".join(parts) + "."


def _rows(frame: Frame) -> list[str]:
    analysis, data, recipe = frame.analysis, frame.analysis.data, frame.analysis.recipe
    said = []
    if recipe.filter.strip():
        said.append(f"Only observations matching “{recipe.filter}” were analysed.")
    if data.incomplete:
        said.append(f"Because of missing values, {_observations(data.incomplete)} excluded.")
    if filled := int(np.count_nonzero(data.filled)):
        iterative = f"regularised iterative PCA (Josse and Husson) of rank {recipe.fill_rank}"
        how = "the variable's mean" if data.missing is Missing.MEAN else iterative
        if data.uncertainty:
            how = f"their expected values under {data.uncertainty.model}"
        said.append(f"Missing values in {counted(filled, 'observation')} were imputed by {how}.")
        if data.uncertainty:
            said.append("The variances and covariances include the uncertainty of these values.")
    if ghosts := int(np.count_nonzero(~data.fitted)):
        said.append(
            f"A further {_observations(ghosts)} left out of the fit and projected afterwards."
        )
    if aside := int(data.fitted.sum()) - analysis.pca.rows:
        said.append(f"For a robust fit, {_observations(aside)} set aside as outlying.")
    return said


def _observations(count: int) -> str:
    return f"{counted(count, 'observation')} {'was' if count == 1 else 'were'}"
