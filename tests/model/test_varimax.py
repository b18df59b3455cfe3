import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition._factor_analysis import _ortho_rotation

from pcaview.core.pca import fit
from pcaview.core.rotation import RotationMethod, varimax
from pcaview.core.scaling import Scaling
from pcaview.export.methods import methods
from pcaview.model.findings import findings
from tests.model.made import changed, factors, sample, two_pairs


@pytest.mark.parametrize("scaling", [Scaling.STANDARD, Scaling.CENTER])
def test_rotated_scores_are_uncorrelated_and_rebuild_the_same_rows(scaling):
    snapshot = changed(sample("wine", keep=4, rotation=RotationMethod.VARIMAX), scaling=scaling)
    components, pca, x = snapshot.components, snapshot.analysis.pca, snapshot.analysis.data.x
    scores, variances = components.scores(4), components.variances[:4]
    assert_allclose(np.cov((scores / np.sqrt(variances)).T), np.eye(4), atol=1e-9)
    assert_allclose(
        scores @ components.loadings[:4], pca.transform(x, 4) @ pca.components[:4], atol=1e-8
    )
    assert_allclose(components.correlations([0, 1, 2, 3]), np.corrcoef(scores.T, x.T)[:4, 4:])
    assert (np.diff(variances) <= 0).all()
    assert (components.loadings.max(axis=1) == np.abs(components.loadings).max(axis=1)).all()


def test_the_rotation_is_scikit_learns_on_normalised_loadings():
    plain = sample("wine", keep=3).components.correlations([0, 1, 2]).T
    reach = np.linalg.norm(plain, axis=1)
    theirs = _ortho_rotation(plain / reach[:, None], tol=1e-12, max_iter=1000) * reach
    theirs = theirs[np.argsort(-np.linalg.norm(theirs, axis=1))]
    ours = sample("wine", keep=3, rotation=RotationMethod.VARIMAX).components.correlations(
        [0, 1, 2]
    )
    assert_allclose(np.abs(ours), np.abs(theirs), atol=1e-5)


def criterion(transposed):
    return (transposed**2).var(axis=-1).sum(axis=-1)


def rotation(x, k):
    pca = fit(x)
    first = pca.components[:k], pca.eigenvalues[:k]
    return varimax.varimax(*first), varimax.normalised_loadings(*first)


@pytest.mark.parametrize("seed", range(20))
def test_no_angle_is_better_for_two_components(seed):
    found, unit = rotation(two_pairs(seed) if seed % 2 else factors(50, 7, seed % 3, seed), 2)
    cos, sin = (each(np.linspace(0, np.pi / 2, 2000)) for each in (np.cos, np.sin))
    turns = np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1)
    assert found[1]
    assert criterion(found[0] @ unit) >= criterion(turns @ unit).max() - 1e-12


@pytest.mark.parametrize("seed", range(10))
def test_no_other_start_is_better(seed):
    found, unit = rotation(factors(40, 12, 0, seed), 5)
    for start in np.linalg.qr(np.random.default_rng(seed + 1).normal(size=(8, 5, 5))).Q:
        other = varimax.svd_iteration(start @ unit) @ start
        assert criterion(found[0] @ unit) >= criterion(other @ unit) - 1e-9


def test_a_large_rotation_converges_to_the_same(monkeypatch):
    small, _ = rotation(two_pairs(0), 2)
    monkeypatch.setattr(varimax, "_SMALL", 0)
    large, _ = rotation(two_pairs(0), 2)
    assert large[1]
    assert_allclose(np.abs(small[0] @ large[0].T).max(axis=1), 1)


def test_a_rotation_that_is_cut_short_says_so(monkeypatch):
    monkeypatch.setattr(varimax, "_MOST_SWEEPS", 1)
    snapshot = sample("wine", keep=5, rotation=RotationMethod.VARIMAX)
    assert "did not converge" in findings(snapshot)[0].text
    assert "did not converge" in " ".join(methods(snapshot))
