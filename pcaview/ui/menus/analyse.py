"""The Analyse menu: rows that the fit has not seen, and the column of clusters."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.hold_out import random_rows, with_hold_out, with_new_rows, without_new_rows
from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window

T = TypeVar("T")


def menu(window: "Window") -> Menu:
    space, ready = window.workspace, window.workspace.has_table

    def show_on_the_map(edit: Callable[[Document, T], Document], rows: T) -> None:
        view = "map" if space.document.scene.view == "map" else "overview"
        space.change(lambda document: edit(document, rows).with_scene(view=view))

    def has_new_rows() -> bool:
        return ready() and bool(space.snapshot.new)

    def open_new_rows() -> None:
        if path := window.files.choose("Open new rows"):
            show_on_the_map(with_new_rows, Source(path))

    def hold_out(share: float) -> None:
        draw = partial(random_rows, space.document, space.snapshot, share)
        space.run_task("hold out", draw, lambda rows: show_on_the_map(with_hold_out, rows))

    return [
        Action("new_rows", "Open &new rows…", open_new_rows, "Ctrl+Shift+N", ready),
        Action("hold_out", "&Hold out a fifth of the rows", partial(hold_out, 0.2), "", ready),
        Action("hold_out_half", "Hold out h&alf of the rows", partial(hold_out, 0.5), "", ready),
        Action("new_scores", "&Export their scores…", window.exports.new_scores, "", has_new_rows),
        Action(
            "forget_new_rows",
            "&Forget the new or held-out rows",
            lambda: space.change(without_new_rows),
            "",
            has_new_rows,
        ),
        None,
        Action(
            "forget_clusters",
            "Remove the column of &clusters",
            lambda: space.change(lambda document: replace(document, clusters={})),
            "",
            lambda: ready() and space.document.clusters,
        ),
    ]
