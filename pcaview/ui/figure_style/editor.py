"""The menus of a right-click on the plot, and saving and loading a style."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QInputDialog, QMenu

from pcaview.live.workspace import Workspace
from pcaview.model.document.figure_style import FigureStyle
from pcaview.model.document.rows import NO_ROWS
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import PointState
from pcaview.model.editing.labels import label_selection, toggle_label
from pcaview.plotting.interaction.handle import GroupSubject, RowSubject, Subject, TitleSubject
from pcaview.plotting.palettes import with_palette
from pcaview.runtime.errors import UserError
from pcaview.ui.figure_style.dialog import AXIS_TITLE_HELP, StyleDialog, with_axis_title
from pcaview.ui.figure_style.groups import GroupEditor
from pcaview.ui.panels.view_host import ViewHost
from pcaview.ui.persistence.files import FileChooser
from pcaview.ui.style import Style
from pcaview.ui.widgets import caption


class FigureEditor:
    def __init__(
        self, view_host: ViewHost, workspace: Workspace, style: Style, files: FileChooser
    ) -> None:
        self._host, self._workspace, self._style, self._files = view_host, workspace, style, files

    def show_dialog(self) -> None:
        plot = self._host.plot_widget
        dialog = plot.window().findChild(StyleDialog) or StyleDialog(
            plot, self._workspace, self._style, self.save_style, self.load_style
        )
        dialog.show()
        dialog.activateWindow()

    def close_dialog(self) -> None:
        if dialog := self._host.window().findChild(StyleDialog):
            dialog.close()

    def show_menu(self, subject: Subject, at: QPoint) -> None:
        if not self._workspace.has_table():
            return
        menu, snapshot = QMenu(self._host), self._workspace.snapshot
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        match subject:
            case GroupSubject(column, code):
                theme = with_palette(self._style.theme, snapshot.scene.style.palette)
                # The Cluster view's own legend lists groups that are not in the table.
                for groups in snapshot.mapping.groupings:
                    if groups.column == column and code < len(groups.levels):
                        GroupEditor(self._host, self._workspace, theme, groups, code).fill(menu)
                        break
            case TitleSubject(axis):
                menu.addAction("&Change this title…", partial(self._ask_for_title, axis))
            case RowSubject(row):
                self._add_label_actions(menu, row)
        menu.addSeparator()
        menu.addAction("Figure &style…", self.show_dialog)
        menu.popup(at)

    def save_style(self) -> None:
        from pcaview.export.files import save_bytes
        from pcaview.model.project.style_file import style_as_json

        if path := self._files.choose_target("Save the style", "style", {".json": "Figure style"}):
            data = style_as_json(self._workspace.document.scene.style)
            try:
                save_bytes(self._workspace.snapshot, path, data)
            except UserError as error:
                self._workspace.failed.emit(str(error), None)

    def load_style(self) -> None:
        from pcaview.model.project.style_file import read_style

        if path := self._files.choose("Load a style", "Figure styles (*.json)"):
            try:
                style = read_style(path, self._workspace.document.scene.style)
            except UserError as error:
                self._workspace.failed.emit(str(error), None)
            else:
                self._workspace.update(Scene, style=style)

    def _add_label_actions(self, menu: QMenu, row: int | None) -> None:
        workspace, snapshot, view = self._workspace, self._workspace.snapshot, self._host.view
        if not view or "labels" not in view.options:
            return
        labeled = snapshot.scene.points.labeled
        if row is not None:
            verb = "Remove the label" if row in labeled.rows else "Label"
            toggle = partial(toggle_label, table=snapshot.table, row=row)
            text = caption(f"{verb} “{snapshot.row_name(row)}”")
            menu.addAction(text, lambda: workspace.change(toggle))
        if snapshot.scene.selection:
            menu.addAction("&Label the selected rows", lambda: workspace.change(label_selection))
        if labeled:
            clear = partial(workspace.update, PointState, labeled=NO_ROWS)
            menu.addAction("&Remove all the chosen labels", clear)

    def _ask_for_title(self, axis: str) -> None:
        workspace, style = self._workspace, self._workspace.document.scene.style
        text, accepted = QInputDialog.getText(
            self._host,
            "Change the title",
            f"Title of the axis. Leave it empty for the usual one.\n{AXIS_TITLE_HELP}"
            if axis
            else "Title of the figure:",
            text=style.axis_titles.get(axis, axis) if axis else style.title,
        )
        if accepted and axis:
            workspace.change(lambda document: with_axis_title(document, axis, text))
        elif accepted:
            workspace.update(FigureStyle, title=text.strip())
