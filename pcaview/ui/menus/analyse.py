"""The Analyse menu: rows that the fit has not seen, and the column of clusters."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from pcaview.data.source import Source
from pcaview.model.document import Document
from pcaview.model.hold_out import with_hold_out, with_new_rows, without_new_rows
from pcaview.ui.menus.action import Action, Menu

if TYPE_CHECKING:
    from pcaview.ui.window import Window


def menu(window: "Window") -> Menu:
    space, ready = window.workspace, window.workspace.has_table

    def show_on_the_map(document: Document) -> None:
        on_map = document.scene.view in ("overview", "map")
        space.submit(document.with_scene(view=document.scene.view if on_map else "overview"))

    def has_new_rows() -> bool:
        return ready() and bool(space.frame.new)

    def open_new_rows() -> None:
        if path := window.files.choose("Open new rows"):
            show_on_the_map(with_new_rows(space.document, Source(path)))

    def hold_out(share: float) -> None:
        show_on_the_map(with_hold_out(space.document, space.frame, share))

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
