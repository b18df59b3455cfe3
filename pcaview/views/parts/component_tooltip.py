"""The tooltip that says what a component is, for the axis titles and headings that name one."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QPointF

from pcaview.core.arrays import Vector
from pcaview.model.components import Components
from pcaview.plotting.interaction.handle import Tooltip
from pcaview.runtime.formatting import listed, number, percent

_NAMED = 3  # features on each side


def describe_component(
    name: str,
    share: float,
    variance: float,
    features: Sequence[str],
    loadings: Vector,
    rotated: bool = False,
) -> Tooltip:
    sentences = [
        f"It is a rotated component with a variance of {number(variance)}."
        if rotated
        else f"Its eigenvalue (the variance of its scores) is {number(variance)}."
    ]
    for side, sign in (("positive", 1), ("negative", -1)):
        sizes = (loadings * sign).round(9)  # so that ties keep the file's order, and 0 has no sign
        order = np.argsort(-sizes, kind="stable")[:_NAMED]
        named = [f"{features[at]} ({number(loadings[at], 2)})" for at in order if sizes[at] > 0]
        if len(named) > 1:
            sentences.append(f"Its largest {side} loadings are on {listed(named)}.")
        elif named:
            sentences.append(f"Its only {side} loading is on {named[0]}.")
        else:
            sentences.append(f"It has no {side} loadings.")
    return Tooltip(f"{name} explains {percent(share)} of the variance.", paragraphs=sentences)


def component_tooltip(
    components: Components, index: int, *advice: str
) -> Callable[[QPointF], Tooltip]:
    """It is written only when it is shown."""

    def tooltip(_: QPointF) -> Tooltip:
        made = describe_component(
            components.name(index),
            components.shares[index],
            components.variances[index],
            components.analysis.data.features,
            components.loadings[index],
            index < components.rotated,
        )
        return replace(made, paragraphs=[*made.paragraphs, *advice])

    return tooltip
