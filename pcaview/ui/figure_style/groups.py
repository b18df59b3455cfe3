"""The menu that changes one group's colour, marker, name and place in the legend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QColorDialog, QInputDialog, QMenu, QWidget

from pcaview.data.table import Table
from pcaview.live.workspace import Workspace
from pcaview.model.display.point_mapping import Grouping
from pcaview.model.document import Document
from pcaview.model.document.figure_style import MARKERS, GroupColor
from pcaview.model.editing import group_style
from pcaview.plotting.points.markers import MISSING_COLOR, Marker, marker_color, paint_marker
from pcaview.plotting.theme import Theme
from pcaview.runtime.errors import UserError
from pcaview.ui.dialogs.edit_dialogs import apply_edit

_ICON = 48  # pixels, for any screen's density


def marker_icon(theme: Theme, marker: Marker) -> QIcon:
    pixmap = QPixmap(_ICON, _ICON)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_marker(painter, theme, QPointF(_ICON, _ICON) / 2, _ICON * 0.3, marker)
    return QIcon(pixmap)


class GroupEditor:
    def __init__(
        self, parent: QWidget, workspace: Workspace, theme: Theme, groups: Grouping, code: int
    ) -> None:
        self._parent, self._workspace, self._theme = parent, workspace, theme
        self._groups, self._code, self.name = groups, code, groups.name(code)
        mapping = workspace.snapshot.mapping
        self.has_color, self.has_marker = groups is mapping.color, groups is mapping.shape
        self.has_name = code >= 0
        self.marker = Marker(
            groups.color(code) if self.has_color else MISSING_COLOR,
            groups.marker(code) if self.has_marker else 0,
        )

    def fill(self, menu: QMenu) -> None:
        if self.has_color:
            self.fill_colors(menu.addMenu("&Colour"))
        if self.has_marker:
            self.fill_markers(menu.addMenu("&Marker"))
        menu.addAction("&Rename…", self.rename).setEnabled(self.has_name)
        for text, by in (("Move &earlier", -1), ("Move &later", 1)):
            menu.addAction(text, partial(self.move, by)).setEnabled(self.can_move(by))

    def fill_colors(self, menu: QMenu) -> None:
        for place in range(len(set(self._theme.groups))):
            icon = marker_icon(self._theme, self.marker._replace(color=place))
            menu.addAction(icon, f"Colour {place + 1}", partial(self._set_color, place))
        menu.addSeparator()
        menu.addAction("&Another colour…", self._ask_for_color)

    def fill_markers(self, menu: QMenu) -> None:
        for shape, name in enumerate(MARKERS):
            icon = marker_icon(self._theme, self.marker._replace(shape=shape))
            menu.addAction(icon, name, partial(self._set_marker, shape))

    def rename(self) -> None:
        name, accepted = QInputDialog.getText(
            self._parent, "Rename the group", "Name of the group:", text=self.name
        )
        if accepted:
            column = self._groups.column
            self._edit(partial(group_style.rename_group, column=column, old=self.name, new=name))

    def can_move(self, by: int) -> bool:
        return self.has_name and self._neighbour(by) >= 0

    def move(self, by: int) -> None:
        a, b = self._code, self._neighbour(by)
        self._edit(partial(group_style.swap_groups, groups=self._groups, a=a, b=b))

    def _neighbour(self, by: int) -> int:
        codes = self._groups.present.tolist()
        at = codes.index(self._code) + by
        return codes[at] if 0 <= at < len(codes) else -1

    def _ask_for_color(self) -> None:
        current = QColor(marker_color(self._theme, self.marker.color))
        if (color := QColorDialog.getColor(current, self._parent, "Choose a colour")).isValid():
            self._set_color(color.name())

    def _set_color(self, color: GroupColor) -> None:
        column = self._groups.column
        self._workspace.change(lambda it: group_style.set_colors(it, column, {self.name: color}))

    def _set_marker(self, marker: int) -> None:
        column = self._groups.column
        self._workspace.change(lambda it: group_style.set_markers(it, column, {self.name: marker}))

    def _edit(self, edit: Callable[[Document, Table], Document]) -> None:
        try:
            apply_edit(self._workspace, edit)
        except UserError as error:
            self._workspace.failed.emit(str(error), None)
