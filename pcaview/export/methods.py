"""What was done, in the words of a paper: a methods paragraph, and a figure's caption."""

import numpy as np

from pcaview import __version__
from pcaview.core.inference.bootstrap import Intervals
from pcaview.core.rotation import RotationMethod
from pcaview.core.rotation.oblique import PROMAX_POWER
from pcaview.core.scaling import Convention, Scaling
from pcaview.model.editing.edited_table import describe_edits
from pcaview.model.preprocessing.missing import observations_were
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.group_tests import GroupTests, methods_of_tests, reported_tests
from pcaview.model.statistics.intervals import intervals
from pcaview.runtime.formatting import counted, listed, percent

_SCALED = {
    Scaling.STANDARD: "centred and divided by its standard deviation",
    Scaling.CENTER: "centred but not scaled",
    Scaling.PARETO: "centred and divided by the square root of its standard deviation (Pareto)",
    Scaling.ROBUST: "centred and divided by its interquartile range",
}
_ROTATIONS = {
    RotationMethod.VARIMAX: "varimax with Kaiser normalisation",
    RotationMethod.PROMAX: (
        f"promax of power {PROMAX_POWER}, after varimax with Kaiser normalisation"
    ),
    RotationMethod.OBLIMIN: "direct oblimin (δ = 0) with Kaiser normalisation",
}
_CONVENTIONS = {
    Convention.SKLEARN: "As in scikit-learn, standard deviations use n and component variances "
    "use n − 1.",
    Convention.R: "As in R's prcomp, standard deviations and component variances use n − 1.",
    Convention.FACTOMINER: "As in FactoMineR, standard deviations and component variances use n.",
}


def methods(snapshot: Snapshot, unit_loadings: bool = True) -> list[str]:
    """Sentences. Without `unit_loadings`, the caller is to say what its loadings are."""
    analysis, components, k = snapshot.analysis, snapshot.components, snapshot.k
    recipe, data = analysis.recipe, analysis.data
    features, mixed = [*data.numeric, *data.categories], bool(data.categories)
    said = [
        f"Principal component analysis was carried out in pcaview {__version__} on "
        f"{counted(analysis.pca.rows, 'observation')} of {counted(len(features), 'variable')}"
        + (f": {listed(features, 12)}." if len(features) <= 12 else "."),
        *_pictures(snapshot),
        *describe_edits(recipe.edits),
        *_rows(snapshot),
        *filter(None, (step.methods() for step in analysis.data.steps)),
        *[f"Each {'numeric ' * mixed}variable was {_SCALED[recipe.scaling]}."] * bool(data.numeric),
        _CONVENTIONS[recipe.convention],
    ]

    keep = snapshot.scene.keep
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
            f"The first {components.rotated} were rotated by "
            f"{_ROTATIONS[components.rotation.method]}"
            + ("." if components.rotation.converged else ", which did not converge.")
        )
    if isinstance(intervals(snapshot), Intervals):
        said.append(
            f"95% percentile intervals came from {snapshot.scene.resamples:,} bootstrap "
            "resamples of "
            "the preprocessed observations, matched by Procrustes rotation; those of the explained "
            "variance were centred on the estimate."
        )
    if isinstance(tests := reported_tests(snapshot), GroupTests):
        said.append(methods_of_tests(tests))
    flipped = [components.name(at) for at in sorted(components.flips) if at < max(k, 2)]
    vectors = "vectors" if components.rotated else "eigenvectors"
    signed = (
        f"Loadings are {vectors} of unit length,"
        if unit_loadings
        else f"The {'loading ' * bool(components.rotated)}{vectors} were"
    )
    return [
        *said,
        f"{signed} signed so that the largest entry of each is "
        + (
            f"positive; the sign of {listed(flipped)} was then reversed."
            if flipped
            else "positive."
        ),
    ]


def method_in_brief(snapshot: Snapshot) -> str:
    analysis, rotated = snapshot.analysis, snapshot.components.rotated
    used, rows = analysis.pca.rows, analysis.table.rows
    return (
        f"{'Robust ' * analysis.recipe.robust}PCA of {counted(len(snapshot.features), 'feature')} "
        f"on {f'{used:,} of ' * (used < rows)}{counted(rows, 'row')} "
        f"({'; '.join(analysis.preprocessing)})."
        + f" The first {rotated} components were rotated by {snapshot.scene.rotation}."
        * bool(rotated)
    )


def _pictures(snapshot: Snapshot) -> list[str]:
    reading = snapshot.table.reading
    if not reading.picture_size:
        return []
    what = "a patch of one picture" if reading.photograph else "a picture"
    values = "grey levels" if reading.greyscale else "red, green and blue values"
    width, height = reading.picture_size
    return [
        f"Each observation was {what}, at a size of {width} × {height} pixels, and the variables "
        f"were its {values} on a scale from 0 to 255."
    ]


def _rows(snapshot: Snapshot) -> list[str]:
    analysis, data, recipe = snapshot.analysis, snapshot.analysis.data, snapshot.analysis.recipe
    said = []
    if recipe.filter.strip():
        said.append(f"Only observations matching “{recipe.filter}” were analysed.")
    if supplementary := int(np.count_nonzero(~data.fitted)):
        said.append(
            f"A further {observations_were(supplementary)} left out of the fit "
            "and projected afterwards."
        )
    if aside := int(data.fitted.sum()) - analysis.pca.rows:
        said.append(f"For a robust fit, {observations_were(aside)} set aside as outlying.")
    return said
