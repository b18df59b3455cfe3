"""The File menu."""

from collections.abc import Callable
from functools import partial

from pcaview.live.workspace import Workspace
from pcaview.ui.menus.action import Action, Menu, Submenu
from pcaview.ui.persistence.exports import TABLES, Exporter
from pcaview.ui.persistence.files import FileChooser
from pcaview.ui.persistence.saving import ProjectSaver
from pcaview.ui.persistence.teaching_exports import TeachingExporter
from pcaview.ui.persistence.unsaved_work import UnsavedWorkPrompts


def menu(
    workspace: Workspace,
    in_lesson: Callable[[], bool],
    on_slide: Callable[[], bool],
    files: FileChooser,
    saver: ProjectSaver,
    exporter: Exporter,
    teaching: TeachingExporter,
    unsaved_work: UnsavedWorkPrompts,
    close: Callable[[], object],
) -> Menu:
    def savable() -> bool:
        return workspace.has_document() and not in_lesson()

    def ready() -> bool:
        return savable() and not on_slide() and not workspace.snapshot.provisional

    exported = (
        Action(f"export_{name}", f"&{title}…", partial(exporter.tables, name), "", ready)
        for name, title in TABLES.items()
    )
    copied = (
        Action(f"copy_{name}", f"&{title}", partial(exporter.copy_table, name), "", ready)
        for name, title in TABLES.items()
    )
    workbook = Action("export_tables", "&All tables in one workbook…", exporter.tables, "", ready)
    figure = Action("copy_figure", "&Figure", exporter.copy_figure, "Ctrl+Shift+C", ready)
    return [
        Action("open", "&Open a table or project…", files.open, "Ctrl+O"),
        Action("open_folder", "Open a fol&der of pictures…", files.open_folder),
        Action("paste", "&Paste a table", files.paste, "Ctrl+V"),
        Action(
            "reload",
            "&Reload the file",
            files.reload,
            "Ctrl+R",
            lambda: workspace.has_table() and ((s := workspace.document.source).path or s.joined),
        ),
        Action("unsaved", "&Unsaved work…", unsaved_work.show_list, "", unsaved_work.has_drafts),
        None,
        Action("save", "&Save the project", saver.save, "Ctrl+S", savable),
        Action("save_as", "Save the project &as…", saver.save_as, "Ctrl+Shift+S", savable),
        None,
        Action(
            "export_figure",
            "Export the &figure…",
            lambda: teaching.slide() if on_slide() else exporter.figure(),
            "Ctrl+E",
            lambda: ready() or (workspace.ready and teaching.has_slide()),
        ),
        Action(
            "export_animation",
            "Export the animation as a &GIF…",
            exporter.animation,
            "",
            lambda: ready() and exporter.can_animate(),
        ),
        Action(
            "paper_table", "Copy a ta&ble for a paper…", exporter.paper_table, "Ctrl+Shift+T", ready
        ),
        Submenu("Export &tables", [workbook, None, *exported]),
        Action("export_report", "&Export a report…", exporter.report, "", ready),
        Action("export_script", "Export a P&ython or R script…", exporter.script, "", ready),
        Action(
            "export_pins",
            "Export the pinned views as a &handout…",
            teaching.pins_handout,
            "",
            lambda: workspace.has_table() and workspace.document.pins,
        ),
        Submenu("&Copy", [figure, None, *copied]),
        None,
        Action("join", "&Join sample information…", files.join, "", workspace.has_table),
        Action(
            "unjoin",
            "Remove the joined table",
            lambda: workspace.submit(workspace.document.with_source(joined=None)),
            "",
            lambda: workspace.has_table() and workspace.document.source.joined,
        ),
        None,
        Action("quit", "&Quit", close, "Ctrl+Q"),
    ]
