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
from pcaview.views.reconstruction import Rebuild
from pcaview.views.scatter_3d import Scatter3D
from pcaview.views.score_plot import ScorePlot
from pcaview.views.scree import Variance

VIEWS: dict[str, type[View]] = {
    view.name: view
    for view in (
        *(Overview, ScorePlot, Scatter3D, Axis, Pairs, Loadings, Variance, Rebuild, Outliers),
        *(Cluster, Predict, Compare),
    )
}
