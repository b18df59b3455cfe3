"""The Figure style dialog. It stays open beside the plot, which shows each change at once."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem, QMenu, QPushButton, QWidget

from pcaview.live.workspace import Workspace
from pcaview.model.document import OPTIONS, Document
from pcaview.model.document.figure_style import FigureStyle, Palette
from pcaview.model.document.scene import Scene
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.palettes import with_palette
from pcaview.plotting.theme import ROOM
from pcaview.plotting.widget import PlotWidget
from pcaview.ui.figure_style.groups import GroupEditor, marker_icon
from pcaview.ui.panels.fields import Field, Form
from pcaview.ui.panels.option_fields import field_of
from pcaview.ui.style import Style
from pcaview.ui.widgets import button, column, frame, label, row, scroll_area
from pcaview.ui.widgets.controls import ComboBox, Items, LineEdit, SpinBox
from pcaview.ui.widgets.font_sizes import font_sizes

AXIS_TITLE_HELP = (
    "A component's share of the variance is added to your title, unless that has a % sign."
)
_MOST_AXES, _MOST_GROUPS = 4, 200
_SIZE, _LIST_HEIGHT = (256, 690), 130


def with_axis_title(document: Document, axis: str, title: str) -> Document:
    """An empty `title` brings back the usual one."""
    titles = {**document.scene.style.axis_titles, axis: title.strip()}
    return document.with_changes(FigureStyle, axis_titles={k: v for k, v in titles.items() if v})


class StyleDialog(QDialog):
    def __init__(
        self,
        plot: PlotWidget,
        workspace: Workspace,
        style: Style,
        save: Callable[[], None],
        load: Callable[[], None],
    ) -> None:
        super().__init__(plot.window())
        self._plot, self._workspace, self._style = plot, workspace, style
        self._axes: list[str] = []
        self._listed: object = None
        self._editors: list[GroupEditor] = []
        axes = {f"axis {at}": self._axis_field(at) for at in range(_MOST_AXES)}
        text = {"title": _fields()["title"], **axes}
        self._forms = [
            Form(workspace, fields)
            for fields in (
                text | {key: _fields()[key] for key in ("font", "font_size", "grid", "legend")},
                {key: _fields()[key] for key in ("palette", "marker_size", "opacity")},
            )
        ]
        self.controls = self._forms[0].controls | self._forms[1].controls
        self.groups = QListWidget()
        self.groups.setObjectName("choices")
        self.groups.setAccessibleName("The groups in the legend")
        self.groups.setFixedHeight(_LIST_HEIGHT)
        self.groups.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.groups.currentRowChanged.connect(self._enable_buttons)
        self.color = self._menu_button("Colour", GroupEditor.fill_colors)
        self.marker = self._menu_button("Marker", GroupEditor.fill_markers)
        self.rename = button("Rename…", lambda: self._editor.rename())
        self.up, self.down = (
            button("Move up", partial(self._move, -1)),
            button("Move down", partial(self._move, 1)),
        )
        self.groups.itemDoubleClicked.connect(lambda _: self.rename.click())
        editing = row(self.color, self.marker, self.rename, gap=4), row(self.up, self.down, gap=4)
        self._group_box = frame(column(self.groups, *editing, gap=4))
        self.reset = button("Reset", lambda: workspace.update(Scene, style=FigureStyle()))
        parts = label("Text and layout", "heading"), self._forms[0], label("Points", "heading")
        self._content = frame(column(*parts, self._forms[1], self._group_box, None, gap=6))
        kept = row(button("Save style…", save), button("Load style…", load), gap=4)
        answers = row(self.reset, None, button("Close", self.close))
        self.setLayout(column(scroll_area(self._content), kept, answers, margin=ROOM - 4))
        for keys, by in ((QKeySequence.StandardKey.Undo, -1), (QKeySequence.StandardKey.Redo, 1)):
            QShortcut(keys, self).activated.connect(partial(workspace.step_history, by))
        for each in self.findChildren(QPushButton):
            each.setAutoDefault(False)  # Enter applies the text that was typed, and no more
        self.setWindowTitle("Figure style")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._place()
        workspace.changed.connect(self._refresh)
        style.changed.connect(self._refresh)
        plot.painted.connect(self._follow_axes)
        self._follow_axes()
        self._refresh()

    @property
    def _editor(self) -> GroupEditor:
        return self._editors[self.groups.currentRow()]

    def _place(self) -> None:
        """Over the options panel, so that the plot stays in sight."""
        window = self._plot.window().geometry()
        width = max(
            _SIZE[0], window.width() // 7, self._content.minimumSizeHint().width() + 2 * ROOM
        )
        self.resize(width, min(_SIZE[1], window.height() - 4 * ROOM))
        self.move(window.right() - self.width(), window.top() + 2 * ROOM)

    def _axis_field(self, at: int) -> Field:
        return Field(
            "Axis titles" if at == 0 else " ",
            partial(LineEdit, ""),
            lambda _, document: document.scene.style.axis_titles.get(self._axes[at], ""),
            lambda _, document, text: with_axis_title(document, self._axes[at], text),
            AXIS_TITLE_HELP,
            applies=lambda _: at < len(self._axes),
        )

    def _menu_button(self, text: str, fill: Callable[[GroupEditor, QMenu], None]) -> QPushButton:
        def pop_up() -> None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            fill(self._editor, menu)
            menu.popup(made.mapToGlobal(made.rect().bottomLeft()))

        return (made := button(text, pop_up))

    def _move(self, by: int) -> None:
        self._editor.move(by)

    def _follow_axes(self) -> None:
        axes = [*dict.fromkeys(self._plot.axis_names)][:_MOST_AXES]
        if axes != self._axes:
            self._axes = axes
            for at, name in enumerate(axes):
                box = self.controls[f"axis {at}"]
                assert isinstance(box, LineEdit)
                box.setPlaceholderText(name)
                box.setAccessibleName(f"Title for {name}")
            self._refresh()

    def _refresh(self) -> None:
        self._content.setEnabled(self._workspace.has_document())
        if self._workspace.ready:
            for form in self._forms:
                form.refresh(self.controls)
            self._list_groups(self._workspace.snapshot)

    def _list_groups(self, snapshot: Snapshot) -> None:
        theme = with_palette(self._style.theme, snapshot.scene.style.palette)
        if self._listed == (listed := (snapshot.mapping, theme)):
            return
        self._listed, groupings = listed, snapshot.mapping.groupings
        at, current = self.groups.currentRow(), self.groups.currentItem()
        before = current.text() if current else ""
        self.groups.clear()
        self._editors, names = [], []
        for groups in groupings:
            for code in groups.present[:_MOST_GROUPS].tolist():
                self._editors.append(
                    each := GroupEditor(self, self._workspace, theme, groups, code)
                )
                names.append(f"{groups.column}: " * (len(groupings) > 1) + each.name[:200])
                self.groups.addItem(QListWidgetItem(marker_icon(theme, each.marker), names[-1]))
        self._group_box.setVisible(bool(names))
        at = names.index(before) if before in names else min(max(at, 0), len(names) - 1)
        self.groups.setCurrentRow(at)

    def _enable_buttons(self, at: int) -> None:
        if at >= 0:
            editor = self._editors[at]
            self.color.setEnabled(editor.has_color)
            self.marker.setEnabled(editor.has_marker)
            self.rename.setEnabled(editor.has_name)
            self.up.setEnabled(editor.can_move(-1))
            self.down.setEnabled(editor.can_move(1))


def _percent_box(key: str) -> QWidget:
    low, high = OPTIONS[key].declared.limits or (0, 100)
    box = SpinBox(int(low), int(high))
    box.setSuffix("%")
    box.setSingleStep(10)
    return box


def _fonts(snapshot: Snapshot) -> Items:
    names = {*QFontDatabase.families(), snapshot.scene.style.font} - {""}
    usable = (name for name in sorted(names) if not QFontDatabase.isPrivateFamily(name))
    return [("System font", ""), *((name, name) for name in usable)]


def _put_palette(_: Snapshot, document: Document, palette: Palette) -> Document:
    """A colour from outside the palette would spoil it, above all in greyscale."""
    colors = {
        name: {level: color for level, color in levels.items() if isinstance(color, int)}
        for name, levels in document.scene.style.group_colors.items()
    }
    return document.with_changes(FigureStyle, palette=palette, group_colors=colors)


@cache
def _fields() -> dict[str, Field]:
    adjusted: dict[str, dict[str, object]] = {
        "title": {"make": partial(LineEdit, "None")},
        "font": {"make": ComboBox, "items": _fonts, "basis": lambda it: it.scene.style.font},
        "font_size": {
            "items": lambda it: font_sizes(it.scene.style),
            "basis": lambda it: [it.scene.style.font_size],
        },
        "grid": {},
        "legend": {},
        "palette": {"put": _put_palette},
        "marker_size": {"make": partial(_percent_box, "marker_size")},
        "opacity": {"make": partial(_percent_box, "opacity")},
    }
    return {key: replace(field_of(OPTIONS[key]), **it) for key, it in adjusted.items()}  # type: ignore[arg-type]
