"""Hovering the name of a component says what it is."""

import numpy as np
import pytest

from pcaview.model.document.scene import Scene
from pcaview.views.parts.component_tooltip import describe_component

PC1 = "PC1 explains 68.8% of the variance."


def text(tip):
    return " ".join(tip.paragraphs)


def titles(app):
    """The tooltip of everything that names a component."""
    keys = [each.key for each in app.board.handles if isinstance(each.key, tuple)]
    return [app.hover(key) for key in keys if key[0] in ("flip", "title", "component")]


def test_it_gives_the_share_the_eigenvalue_and_the_loadings(penguins):
    tip = penguins.hover(("flip", 0))
    assert tip.title == PC1
    assert text(tip).startswith(
        "Its eigenvalue (the variance of its scores) is 2.762. Its largest positive loadings are "
        "on flipper length (mm) (0.58), body mass (g) (0.55) and bill length (mm) (0.46). "
        "Its only negative loading is on bill depth (mm) (−0.4)."
    )
    flipped = penguins.click(("flip", 0)).hover(("flip", 0))
    assert "only positive loading is on bill depth" in text(flipped)


@pytest.mark.parametrize("view", ["map", "3d", "pairs", "loadings", "rebuild", "cluster"])
def test_every_view_has_it(penguins, view):
    penguins.workspace.update(Scene, view=view)
    found = {tip.title for tip in titles(penguins.settle())}
    assert {PC1, "PC2 explains 19.3% of the variance."} <= found


def test_the_axis_view_describes_its_own_components(penguins):
    first, second = titles(penguins.tab("axis").press("Find PC1"))
    share = penguins.view.pair.variances[0] / penguins.view.pair.variances.sum()
    assert first.title == f"PC1 explains {share:.1%} of the variance."
    assert "bill length" in text(second) and "body mass" not in text(second)


def test_a_rotated_component_has_no_eigenvalue():
    tip = describe_component("RC1", 0.5, 2, "abc", np.array([0.6, 0, 0.8]), rotated=True)
    assert text(tip) == (
        "It is a rotated component with a variance of 2. Its largest positive loadings are on "
        "c (0.8) and a (0.6). It has no negative loadings."
    )
