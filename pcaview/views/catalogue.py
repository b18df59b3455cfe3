"""Every view, by name, in the order of the tabs."""

from pcaview.views.axis import Axis
from pcaview.views.base import View
from pcaview.views.cluster import Cluster
from pcaview.views.compare import Compare
from pcaview.views.loadings import Loadings
from pcaview.views.outliers import Outliers
from pcaview.views.overview import Overview
from pcaview.views.pairs import Pairs
from pcaview.views.predict import Predict
from pcaview.views.rebuild import Rebuild
from pcaview.views.score_map import ScoreMap
from pcaview.views.space import Space
from pcaview.views.variance import Variance

VIEWS: dict[str, type[View]] = {
    view.name: view
    for view in (
        *(Overview, ScoreMap, Space, Axis, Pairs, Loadings, Variance, Rebuild, Outliers),
        *(Cluster, Predict, Compare),
    )
}
