"""Every view, by name, in the order of the tabs."""

from pcaview.views.axis import AxisView
from pcaview.views.base import View
from pcaview.views.cluster import ClusterView
from pcaview.views.compare import CompareView
from pcaview.views.groups import GroupsView
from pcaview.views.loadings import LoadingsView
from pcaview.views.outliers import OutliersView
from pcaview.views.overview import OverviewView
from pcaview.views.pairs import PairsView
from pcaview.views.predict import PredictView
from pcaview.views.reconstruction import ReconstructionView
from pcaview.views.scatter_3d import Scatter3DView
from pcaview.views.score_plot import ScorePlotView
from pcaview.views.scree import ScreeView

VIEWS: dict[str, type[View]] = {
    view.name: view
    for view in (
        *(
            OverviewView,
            ScorePlotView,
            Scatter3DView,
            AxisView,
            PairsView,
            LoadingsView,
            ScreeView,
            ReconstructionView,
            GroupsView,
            OutliersView,
        ),
        *(ClusterView, PredictView, CompareView),
    )
}
