"""Every option, declared once."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from pcaview.core.scaling import Convention, Scaling
from pcaview.data.source import Reading
from pcaview.data.table import Role
from pcaview.model.document import Document, Missing, Normalise
from pcaview.model.frame import Frame
from pcaview.ui.fields import Control, Field, KeepControl, Switch, Words
from pcaview.ui.widgets import Choice, Count, Items
from pcaview.views.outlines import NAMES


def _recipe(name: str, label: str, make: Callable[[], Control], tip: str, **more: Any) -> Field:
    return Field(
        label,
        make,
        lambda _, document: getattr(document.recipe, name),
        lambda _, document, value: document.with_recipe(**{name: value}),
        tip,
        **more,
    )


def _scene(name: str, label: str, make: Callable[[], Control], tip: str = "", **more: Any) -> Field:
    return Field(
        label,
        make,
        lambda _, document: getattr(document.scene, name),
        lambda _, document, value: document.with_scene(**{name: value}),
        tip,
        **more,
    )


def _among(items: dict[Any, str]) -> Callable[[], Choice]:
    return partial(Choice, [(text, value) for value, text in items.items()])


def _columns(frame: Frame, *roles: Role, numbers: bool = False) -> Items:
    """Those with these roles, in the order of the roles."""
    names = [name for role in roles for name in frame.document.recipe.columns(frame.table, role)]
    return [(name, name) for name in names if name in frame.table.positions or not numbers]


def _axis(which: int, label: str) -> Field:
    return Field(
        label,
        Choice,
        lambda frame, _: frame.axes[which],
        lambda frame, document, index: document.with_axis(which, index, frame.axes),
        items=lambda frame: [
            (frame.components.title(at), at) for at in range(len(frame.components))
        ],
        basis=lambda frame: frame.components,
        applies=lambda frame: which < len(frame.axes),
    )


def _of_pair(which: int, label: str) -> Field:
    def put(frame: Frame, document: Document, name: str) -> Document:
        pair = [frame.features[at] for at in frame.pair]
        pair = [pair[which] if each == name else each for each in pair]
        pair[which] = name
        return document.with_scene(pair=tuple(pair), zoom={})

    return Field(
        label,
        Choice,
        lambda frame, _: frame.features[frame.pair[which]],
        put,
        items=lambda frame: [(name, name) for name in frame.features],
        basis=lambda frame: frame.features,
    )


def _keep(frame: Frame, document: Document) -> tuple[Any, ...]:
    pca = frame.analysis.pca
    return document.scene.keep, frame.k, float(pca.cumulative[frame.k - 1]), pca.possible


def _offsets(frame: Frame) -> Items:
    offsets = sorted({0.001, 0.01, 0.1, 0.5, 1.0, frame.document.recipe.log_offset or 1.0})
    return [("Automatic", None), *((f"{offset:g}", offset) for offset in offsets)]


_ALL = (Role.GROUP, Role.EXTRA, Role.FEATURE, Role.LABEL, Role.IGNORED)

SHEET = {
    "sheet": Field(
        "Sheet",
        Choice,
        lambda frame, _: frame.table.reading.sheet,
        lambda _, document, sheet: document.afresh(Reading(sheet)),
        items=lambda frame: [(sheet, sheet) for sheet in frame.table.sheets],
        applies=lambda frame: len(frame.table.sheets) > 1,
    )
}
DATA = {
    "scaling": _recipe(
        "scaling",
        "Scaling",
        _among(
            {
                Scaling.STANDARD: "Standardise",
                Scaling.CENTER: "Centre only",
                Scaling.PARETO: "Pareto",
                Scaling.ROBUST: "Robust (IQR)",
            }
        ),
        "Standardising gives every column an equal say, whatever its unit. Centre only suits "
        "columns that share one unit. Pareto lies between the two. Robust resists outliers.",
    ),
    "keep": Field(
        "Keep",
        KeepControl,
        _keep,
        lambda _, document, keep: document.with_scene(keep=keep),
        "How many components to keep: enough for a share of the variance, or a set number.",
    ),
}
MORE_DATA = {
    "missing": _recipe(
        "missing",
        "Missing",
        _among(
            {
                Missing.AUTO: "Automatic",
                Missing.DROP: "Drop the rows",
                Missing.EM: "Estimate (EM)",
                Missing.MEAN: "Fill with means",
                Missing.ITERATIVE: "Iterative PCA",
            }
        ),
        "Automatic drops incomplete rows if that costs at most a tenth of them and no group "
        "loses most of its rows. Otherwise it estimates the missing values by the EM algorithm. "
        "Means make the first components too small, and iterative PCA makes them too large.",
    ),
    "fill_rank": _recipe(
        "fill_rank",
        "Fill rank",
        partial(Count, 1, 50),
        "How many components are used to estimate the missing cells.",
        applies=lambda frame: frame.analysis.data.missing is Missing.ITERATIVE,
    ),
    "filter": _recipe(
        "filter",
        "Only rows",
        partial(Words, "column = value"),
        "Analyse only the rows that match, such as: sex = female and year > 2007",
    ),
    "normalise": _recipe(
        "normalise",
        "Each row",
        _among(
            {Normalise.NONE: "As it is", Normalise.TOTAL: "Over its total", Normalise.SNV: "SNV"}
        ),
        "Dividing by the total suits counts. The standard normal variate (SNV) suits spectra.",
    ),
    "convention": _recipe(
        "convention",
        "Match",
        _among(
            {
                Convention.SKLEARN: "scikit-learn",
                Convention.R: "R's prcomp",
                Convention.FACTOMINER: "FactoMineR",
            }
        ),
        "Programs differ in dividing by n or by n − 1. This gives the same numbers as one of them.",
    ),
    "log": _recipe(
        "log",
        "",
        partial(Switch, "Take logarithms"),
        "log10. If there are zeros, an offset is added first.",
    ),
    "log_offset": _recipe(
        "log_offset",
        "Log offset",
        Choice,
        "The number that is added before the logarithm. Automatic adds nothing unless there are "
        "zeros. Then it adds 1 to counts, and the smallest positive value to other columns.",
        items=_offsets,
        applies=lambda frame: frame.document.recipe.log,
    ),
    "robust": _recipe(
        "robust", "", partial(Switch, "Robust fit"), "Fit without the outlying rows."
    ),
}
DISPLAY = {
    "x": _axis(0, "Across"),
    "y": _axis(1, "Up"),
    "z": _axis(2, "Depth"),
    "across": _of_pair(0, "Across"),
    "up": _of_pair(1, "Up"),
    "color": replace(
        _scene("color", "Colour", Choice, items=lambda f: [("None", ""), *_columns(f, *_ALL)]),
        get=lambda frame, _: frame.marks.color.column if frame.marks.color else "",
    ),
}
MORE_DISPLAY = {
    "shape": _scene(
        "shape",
        "Shape",
        Choice,
        items=lambda f: [("As colour", None), ("Circles", ""), *_columns(f, *_ALL)],
    ),
    "size": _scene(
        "size", "Size", Choice, items=lambda f: [("Equal", ""), *_columns(f, *_ALL, numbers=True)]
    ),
    "labels": _scene(
        "labels",
        "Labels",
        Choice,
        "Automatic names the rows of a small table, and those that are selected.",
        items=lambda f: [("Automatic", None), ("None", ""), *_columns(f, Role.LABEL, *_ALL[:3])],
    ),
    "outline": _scene(
        "outline",
        "Outlines",
        _among(NAMES),
        "A data ellipse holds about 95% of a group's rows. "
        "A confidence ellipse shows where its mean may lie.",
    ),
    "arrows": _scene(
        "arrows", "Arrows", partial(Count, 0, 50, "None"), "How many, strongest first."
    ),
    "equal_aspect": _scene(
        "equal_aspect",
        "",
        partial(Switch, "Equal aspect ratio"),
        "With one scale on both axes, distances and angles on the map are true. "
        "Without it, each axis is stretched to fill the plot.",
    ),
    "plane_shown": _scene(
        "plane_shown",
        "",
        partial(Switch, "Plane"),
        "The plane of the first two components. It dims the points that are behind it.",
    ),
    "projection_lines": _scene(
        "projection_lines",
        "",
        partial(Switch, "Projection lines"),
        "A line from each point to its projection on the plane. "
        "In a large table, select the rows that are to have one.",
    ),
    "loading_arrows": _scene(
        "loading_arrows",
        "",
        partial(Switch, "Loading arrows"),
        "An arrow in the direction of each of the strongest features.",
    ),
    "image_width": replace(
        _scene(
            "image_width",
            "Image width",
            partial(Count, -1, 4096, "Automatic"),
            "If the columns are pixels, how many make one line of the image. 0 if they are not.",
        ),
        get=lambda _, document: -1 if (width := document.scene.image_width) is None else width,
        put=lambda _, document, width: document.with_scene(
            image_width=None if width < 0 else width
        ),
    ),
    "varimax": _scene(
        "varimax",
        "",
        partial(Switch, "Varimax rotation"),
        "Turn the kept components so that each rests on fewer columns. They become RC1, RC2…",
    ),
}
