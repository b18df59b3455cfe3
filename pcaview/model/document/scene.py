"""The choices that leave the fit as it is. Each view has its own part."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

import numpy as np

from pcaview.core.arrays import Matrix
from pcaview.core.pca import Keep
from pcaview.core.rotation import RotationMethod
from pcaview.model.document.figure_style import FigureStyle
from pcaview.model.document.learning_states import (
    ClusterState,
    CompareState,
    GroupsState,
    PredictState,
)
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.table_states import LoadingTableState, TopFeaturesState
from pcaview.model.document.view_states import (
    AxisState,
    LoadingsState,
    OutliersState,
    PointState,
    ReconstructionState,
    Scatter3DState,
    ScorePlotState,
    ScreeState,
    within_reach,
)
from pcaview.runtime.options import option

Range = tuple[float, float, float, float]  # left, right, bottom, top


@dataclass(frozen=True, eq=False)
class Plane:
    """A plane of projection that the user has rotated."""

    features: tuple[str, ...]
    basis: Matrix  # (2, features), orthonormal

    @property
    def is_orthonormal(self) -> bool:
        basis = self.basis
        bounded = basis.shape == (2, len(self.features)) and (np.abs(basis) < 2).all()
        return bool(bounded and np.allclose(basis @ basis.T, np.eye(2), atol=1e-4))


def _parse_keep(text: str) -> Keep:
    if text.isdecimal():
        return int(text)
    return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)


def _are_ranges(ranges: Iterable[Range]) -> bool:
    return all(within_reach(each) and each[0] < each[1] and each[2] < each[3] for each in ranges)


@dataclass(frozen=True)
class Scene:
    view: str = option("overview", "view")
    keep: Keep = option(
        0.95,
        "keep",
        "Keep",
        "How many components to keep: either a number, such as 3, or as many as explain a share "
        "of the variance, such as 95%.",
        valid=lambda keep: keep > 0 and (isinstance(keep, int) or keep <= 1),
        flags="--components",
        example="3|0.95",
        parse=_parse_keep,
    )
    # Whether parallel analysis is still to choose `keep`, once there is a fit.
    keep_by_parallel_analysis: bool = option(False, "keep_by_parallel_analysis")
    rotation: RotationMethod = option(
        RotationMethod.NONE,
        "rotation",
        "Rotation",
        "Rotate the kept components so that each has large loadings on fewer features. They are "
        "then called RC1, RC2 and so on. Varimax keeps them uncorrelated. Promax and oblimin are "
        "oblique: they allow the components to be correlated.",
        choices={each: each.capitalize() for each in RotationMethod},
        kinds=("ratings",),
        flags="--rotation",
        shortcuts=("varimax", "promax", "oblimin"),
    )
    resamples: int = option(
        0,
        "bootstrap",
        "Bootstrap",
        "The number of bootstrap resamples. They give 95% intervals for the explained variance "
        "and the loadings, which are drawn as error bars.",
        limits=(0, 100_000),
        advanced=True,
        flags="--bootstrap",
    )
    axes: tuple[int, ...] = option((0, 1, 2), "axes")
    flips: frozenset[int] = option(frozenset(), "flips")  # components whose sign is reversed
    plane: Plane | None = option(None, "plane", valid=lambda it: not it or it.is_orthonormal)
    selection: RowSet = option(NO_ROWS, "selection")
    # A plot's name → the range in sight, as shares of its whole range.
    zoom: Mapping[str, Range] = option({}, "zoom", valid=lambda it: _are_ranges(it.values()))
    # A colour bar's name → the ends of its colours, as shares of the whole range of its values.
    color_limits: Mapping[str, tuple[float, float]] = option(
        {}, "color_limits", valid=lambda it: all(0 <= a < b <= 1 for a, b in it.values())
    )
    # Labels dragged by hand: (plot, a row's number or a feature's name) → offset in pixels.
    moved: Mapping[tuple[str, int | str], tuple[float, float]] = option(
        {}, "moved", valid=lambda it: all(map(within_reach, it.values()))
    )
    data_plot: bool = option(True, "data_plot")  # whether the Data tab has its plot

    style: FigureStyle = field(default_factory=FigureStyle)
    points: PointState = field(default_factory=PointState)
    score_plot: ScorePlotState = field(default_factory=ScorePlotState)
    scatter_3d: Scatter3DState = field(default_factory=Scatter3DState)
    axis: AxisState = field(default_factory=AxisState)
    scree: ScreeState = field(default_factory=ScreeState)
    loadings: LoadingsState = field(default_factory=LoadingsState)
    loading_table: LoadingTableState = field(default_factory=LoadingTableState)
    top_features: TopFeaturesState = field(default_factory=TopFeaturesState)
    outliers: OutliersState = field(default_factory=OutliersState)
    reconstruction: ReconstructionState = field(default_factory=ReconstructionState)
    groups: GroupsState = field(default_factory=GroupsState)
    cluster: ClusterState = field(default_factory=ClusterState)
    predict: PredictState = field(default_factory=PredictState)
    compare: CompareState = field(default_factory=CompareState)
