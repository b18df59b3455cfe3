"""The Analyse menu: transposing, normalising, and rows that the fit has not seen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from pcaview.data.source import Source
from pcaview.live.workspace import Workspace
from pcaview.model.document import OPTIONS, Document
from pcaview.model.hold_out import random_rows, with_hold_out, with_new_rows, without_new_rows
from pcaview.ui.menus.action import Action, Menu, Submenu
from pcaview.ui.persistence.exports import Exporter
from pcaview.ui.persistence.files import FileChooser

T = TypeVar("T")


def menu(workspace: Workspace, files: FileChooser, exporter: Exporter) -> Menu:
    ready = workspace.has_table

    def transpose() -> None:
        workspace.change(lambda _: workspace.snapshot.transposed())

    def transposable() -> bool:
        return ready() and not workspace.snapshot.table.reading.picture_size

    def normalization(name: str, text: str) -> Action:
        def chosen() -> bool:
            return ready() and workspace.document.recipe.normalization == name

        choose = partial(workspace.set_options, normalise=name)
        return Action(f"normalise {name}", text, choose, "", ready, chosen)

    def show_in_score_plot(edit: Callable[[Document, T], Document], rows: T) -> None:
        view = "map" if workspace.document.scene.view == "map" else "overview"
        workspace.change(lambda document: edit(document, rows).with_scene(view=view))

    def has_new_rows() -> bool:
        return ready() and bool(workspace.snapshot.new)

    def open_new_rows() -> None:
        if path := files.choose("Open new rows"):
            show_in_score_plot(with_new_rows, Source(path))

    def hold_out(share: float) -> None:
        draw = partial(random_rows, workspace.document, workspace.snapshot, share)
        workspace.run_task("hold out", draw, lambda rows: show_in_score_plot(with_hold_out, rows))

    normalizations = OPTIONS["normalise"].declared.choices
    return [
        Action("transpose", "&Transpose the table", transpose, "", transposable),
        Submenu("Normalise &rows", [normalization(*each) for each in normalizations.items()]),
        None,
        Action("new_rows", "Project &new rows from a file…", open_new_rows, "Ctrl+Shift+N", ready),
        Action(
            "hold_out", "&Hold out 20% of the rows as a test set", partial(hold_out, 0.2), "", ready
        ),
        Action(
            "hold_out_half",
            "Hold out 50% of the rows as &a test set",
            partial(hold_out, 0.5),
            "",
            ready,
        ),
        Action(
            "new_scores",
            "&Export the scores of the new rows…",
            exporter.new_scores,
            "",
            has_new_rows,
        ),
        Action(
            "forget_new_rows",
            "Re&move the new or held-out rows",
            lambda: workspace.change(without_new_rows),
            "",
            has_new_rows,
        ),
        None,
        Action(
            "forget_clusters",
            "Remove the column of &clusters",
            lambda: workspace.change(lambda document: replace(document, clusters={})),
            "",
            lambda: ready() and workspace.document.clusters,
        ),
    ]
