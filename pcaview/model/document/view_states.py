"""The parts of the Scene that belong to the views of the PCA itself."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import StrEnum

from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.runtime.options import appearance, option

FAR = 1e6  # pixels, radians or standard deviations: further than any gesture reaches


def within_reach(numbers: Iterable[float]) -> bool:
    return all(abs(number) <= FAR for number in numbers)


class Outline(StrEnum):
    NONE = "none"
    HULL = "hull"
    DATA = "data"
    MEAN = "mean"


@dataclass(frozen=True)
class PointState:
    """For all views that draw the rows. For a column, None is automatic and "" is no column."""

    color: str | None = appearance(
        None,
        "color",
        "Colour by",
        "The column whose groups or values colour the points.",
        flags="--color --colour",
        example="COLUMN",
    )
    shape: str | None = appearance(
        None, "shape", "Shape by", "The column whose groups choose the marker.", advanced=True
    )
    size: str = appearance(
        "", "size", "Size by", "The column whose values set the size of the points.", advanced=True
    )
    labels: str | None = appearance(
        None,
        "labels",
        "Point labels",
        "Automatic labels all the rows of a small table, and the selected rows of a large one.",
        advanced=True,
    )
    hidden: frozenset[tuple[str, str]] = option(frozenset(), "hidden")  # (column, group)
    labeled: RowSet = option(NO_ROWS, "labeled")  # the rows that the user has chosen to label
    # The legend's order for the user's own groups and clusters. That of a file's column is an edit.
    orders: Mapping[str, tuple[str, ...]] = option({}, "group_orders")


@dataclass(frozen=True)
class ScorePlotState:
    outline: Outline = appearance(
        Outline.NONE,
        "outline",
        "Group outlines",
        "A convex hull encloses all the rows of a group. A data ellipse contains about 95% of "
        "them. A confidence ellipse shows where the group’s mean probably lies.",
        choices={
            Outline.NONE: "None",
            Outline.HULL: "Convex hulls",
            Outline.DATA: "95% data ellipses",
            Outline.MEAN: "95% confidence ellipses",
        },
        advanced=True,
        flags="--outline",
    )
    arrows: int = appearance(
        6,
        "arrows",
        "Loading arrows",
        "The number of features that get an arrow, starting with the largest loadings. A score "
        "plot with arrows is called a biplot.",
        limits=(0, 50),
        advanced=True,
    )
    equal_aspect: bool = appearance(
        True,
        "equal_aspect",
        "Equal aspect ratio",
        "With the same scale on both axes, the distances and angles in the plot are correct. "
        "Without it, each axis is stretched to fill the plot.",
        advanced=True,
    )
    thumbnails: bool = appearance(
        True,
        "thumbnails",
        "Thumbnails",
        "Show some of the rows as small pictures. Zoom in, or select rows, to see others.",
        applies=lambda snapshot: snapshot.document.recipe.kind == "images",
        flags="--thumbnails",
    )
    pinned: frozenset[str] = option(frozenset(), "pinned")  # features that always have an arrow


@dataclass(frozen=True)
class Scatter3DState:
    # Azimuth and elevation, in radians.
    camera: tuple[float, float] = option((-0.6, 0.4), "camera", valid=within_reach)
    original_space: bool = option(False, "original_space")
    flattened: bool = option(False, "flattened")
    plane_shown: bool = appearance(
        True,
        "plane_shown",
        "Plane",
        "Show the plane of the first two components. The points behind it are fainter.",
        advanced=True,
    )
    projection_lines: bool = appearance(
        True,
        "projection_lines",
        "Projection lines",
        "Draw a line from each point to its projection on the plane. In a large table, only the "
        "selected rows have a line.",
        advanced=True,
    )
    loading_arrows: bool = appearance(
        False,
        "loading_arrows",
        "Loading arrows",
        "Draw an arrow for each of the features with the largest loadings.",
        advanced=True,
    )


@dataclass(frozen=True)
class AxisState:
    pair: tuple[str, str] = option(("", ""), "pair")
    angle: float | None = option(0.0, "angle", limits=(-FAR, FAR))  # radians; None follows PC1
    revealed: bool = option(False, "revealed")
    # Experiments that leave the table as it is. A point is a mapping from feature to value.
    moved_cells: Mapping[tuple[int, str], float] = option({}, "nudged")  # (row, feature) → value
    added: tuple[Mapping[str, float], ...] = option((), "added", valid=lambda it: len(it) <= 10_000)
    removed: frozenset[int] = option(frozenset(), "removed")


@dataclass(frozen=True)
class ScreeState:
    log_scale: bool | None = option(None, "log_scree")  # None: only if there are many components


@dataclass(frozen=True)
class LoadingsState:
    plot: str = option("", "loadings")  # which of its plots the view shows
    correlations: bool = option(
        False,
        "correlations",
        help="Show the loadings as correlations, and not as eigenvectors.",
        flags="--correlations",
    )
    image_width: int | None = appearance(
        None,
        "image_width",
        "Image width",
        "If the columns are pixels, this is the number of pixels in one line of the image. "
        "Use 0 if they are not pixels.",
        limits=(0, 10_000),
        advanced=True,
    )
    pixel_values: str = appearance(
        "auto",
        "pixel_values",
        "Pixel values",
        "In a photograph, a high value is a bright pixel. In handwriting, it is usually ink. If "
        "the pictures look like negatives, choose the other meaning.",
        choices={"auto": "Automatic", "brightness": "Brightness", "ink": "Ink"},
        valid=lambda it: it in ("auto", "brightness", "ink"),
        applies=lambda it: (
            it.table.reading.greyscale is not False
            and (it.document.recipe.kind == "images" or it.scene.loadings.image_width)
        ),
        advanced=True,
        flags="--pixel-values",
    )


@dataclass(frozen=True)
class OutliersState:
    # The one whose contributions are shown while nothing is selected, by its row in its table.
    new_row: int | None = option(None, "outliers.new_row")


@dataclass(frozen=True)
class ReconstructionState:
    noise: float = option(0.0, "noise", limits=(0, 100))  # in standard deviations
    # A point of the score plot, in each component's standard deviations.
    probe: tuple[float, float] = option((1.0, 0.0), "probe", valid=within_reach)
