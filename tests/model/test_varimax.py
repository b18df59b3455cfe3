import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition._factor_analysis import _ortho_rotation

from pcaview.core.scaling import Scaling
from tests.model.made import changed, sample


@pytest.mark.parametrize("scaling", [Scaling.STANDARD, Scaling.CENTER])
def test_rotated_scores_are_uncorrelated_and_rebuild_the_same_rows(scaling):
    frame = changed(sample("wine", keep=4, varimax=True), scaling=scaling)
    components, pca, x = frame.components, frame.analysis.pca, frame.analysis.data.x
    scores, variances = components.scores(4), components.variances[:4]
    assert_allclose(np.cov((scores / np.sqrt(variances)).T), np.eye(4), atol=1e-9)
    assert_allclose(
        scores @ components.directions[:4], pca.transform(x, 4) @ pca.directions[:4], atol=1e-8
    )
    assert_allclose(components.correlations([0, 1, 2, 3]), np.corrcoef(scores.T, x.T)[:4, 4:])
    assert (np.diff(variances) <= 0).all()
    assert (components.directions.max(axis=1) == np.abs(components.directions).max(axis=1)).all()


def test_the_rotation_is_scikit_learns_on_normalised_loadings():
    plain = sample("wine", keep=3).components.correlations([0, 1, 2]).T
    reach = np.linalg.norm(plain, axis=1)
    theirs = _ortho_rotation(plain / reach[:, None], tol=1e-12, max_iter=1000) * reach
    theirs = theirs[np.argsort(-np.linalg.norm(theirs, axis=1))]
    ours = sample("wine", keep=3, varimax=True).components.correlations([0, 1, 2])
    assert_allclose(np.abs(ours), np.abs(theirs), atol=1e-5)
