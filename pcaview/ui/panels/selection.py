"""Find rows, see the values of the selected ones, and act on them."""

from PySide6.QtCore import QPointF, QRectF, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QWidget

from pcaview.live.workspace import Workspace
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.query import matching
from pcaview.model.statistics.mean_differences import MeanDifference, mean_differences
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Handle
from pcaview.plotting.theme import GAP, TextStyle, faded
from pcaview.plotting.widget import PlotWidget
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted, fixed, number
from pcaview.ui.style import Style
from pcaview.ui.widgets import (
    ElidedLabel,
    button,
    column,
    frame,
    icon_button,
    label,
    row,
    search_box,
    separator,
    tooltip,
)

_LINES = 6


class SelectionPanel(QWidget):
    def __init__(self, workspace: Workspace, style: Style, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._workspace, self._style, self._first = workspace, style, 0
        self.search = search_box("Find rows")
        self.search.setToolTip(
            tooltip("Type a name, or a condition such as: mass > 4000 and sex = female")
        )
        self._typing = QTimer(self, singleShot=True, interval=300)
        self._typing.timeout.connect(self._search)
        self.search.textEdited.connect(lambda: self._typing.start())
        self.search.returnPressed.connect(self._search)
        self.message, self.title = label(style="muted", wrap=True), ElidedLabel("heading")
        self.details = PlotWidget(self._draw)
        self.details.setAccessibleName("The values of the selected rows")
        self.details.setFixedHeight((_LINES + 2) * LINE + 18)
        self.leave_out = button("Leave out", actions["leave_out"].trigger)
        self.bring_back = button("Bring back", actions["bring_back"].trigger)
        self.group = button("Make group", actions["group"].trigger)
        self.leave_out.setToolTip(
            tooltip("Fit the PCA without these rows. They stay in the plot as supplementary rows.")
        )
        self.bring_back.setToolTip(tooltip("Use these rows in the fit again."))
        self.group.setToolTip(tooltip("Give these rows a name and a colour of their own."))
        self.restore = button("", actions["bring_back_all"].trigger, "link")
        close = icon_button("close", "Clear the selection", actions["deselect"].trigger)
        buttons = row(self.leave_out, self.bring_back, self.group, gap=4)
        self._card = frame(
            column(separator(), row(self.title, close), self.details, buttons, gap=6)
        )
        self.setLayout(
            column(self._card, self.restore, self.message, self.search, margin=GAP, gap=6)
        )
        for each in (self._card, self.restore, self.message):
            each.hide()
        self._shown: object = None
        self._opening = ""
        workspace.redraw.connect(self._follow)
        style.changed.connect(self._follow)

    def _follow(self) -> None:
        if not self._workspace.ready:
            return
        snapshot, self.details.theme = self._workspace.snapshot, self._style.theme
        selection, left_out = snapshot.scene.selection, snapshot.document.recipe.left_out
        self.details.refresh()
        if self._opening != (opening := snapshot.document.source.opening):
            self._opening = opening
            self.search.clear()
            self.message.hide()
        if self._shown == (selection, left_out, snapshot.label_column):
            return
        self._shown, self._first = (selection, left_out, snapshot.label_column), 0
        self._card.setVisible(bool(selection))
        self.restore.setVisible(bool(left_out))
        self.restore.setText(f"Bring back {counted(len(left_out), 'left-out row')}")
        if selection:
            one = len(selection) == 1
            self.title.set_text(
                snapshot.row_name(selection.rows[0]) if one else f"{len(selection):,} rows selected"
            )
            supplementary = bool(left_out) and not selection - left_out
            self.leave_out.setVisible(not supplementary)
            self.bring_back.setVisible(supplementary)

    def _search(self) -> None:
        self._typing.stop()
        if not self._workspace.ready:
            return
        table, query = self._workspace.snapshot.table, self.search.text().strip()

        def search() -> tuple[RowSet, str]:
            try:
                rows = RowSet.where(matching(table, query), table) if query else NO_ROWS
            except UserError as error:
                return NO_ROWS, str(error)
            return (
                rows,
                ""
                if rows or not query
                else "No row matches. Type a name, or a condition such as: column > 5",
            )

        def show(found: tuple[RowSet, str]) -> None:
            self.message.setText(found[1])
            self.message.setVisible(bool(found[1]))
            self._workspace.update(Scene, selection=found[0])

        self._workspace.run_task("find", search, show)

    def _draw(self, canvas: Canvas, area: QRectF) -> None:
        area = area.adjusted(-GAP, -6, GAP, 2)
        selection = self._workspace.snapshot.scene.selection
        if len(selection) == 1:
            self._draw_row(canvas, area, int(selection.rows[0]))
        elif selection:
            self._draw_contrasts(canvas, area)

    def _draw_row(self, canvas: Canvas, area: QRectF, row: int) -> None:
        table, theme = self._workspace.snapshot.table, canvas.theme
        count = len(table.names)
        fit = count if count <= _LINES + 2 else _LINES + 1
        for line, name in enumerate(table.names[self._first : self._first + fit]):
            y, text = area.top() + (line + 0.5) * LINE, table.cell(row, name)
            text = number(float(text), 6) if text and name in table.positions else text
            _draw_pair(canvas, area, y, name, text or "missing", theme.muted)
        if count > fit:
            more = f"{self._first + 1:,}–{self._first + fit:,} of {count:,} (scroll for more)"
            at = QPointF(area.center().x(), area.top() + (fit + 0.5) * LINE)
            canvas.text(at, more, theme.accent, TextStyle.SMALL, 0.5, area.width())

        def scroll(_: QPointF, notches: float) -> None:
            self._first = min(max(self._first - round(3 * notches), 0), count - fit)

        canvas.add_handle(Handle("values", area, wheel=scroll, anchor=area.center()))

    def _draw_contrasts(self, canvas: Canvas, area: QRectF) -> None:
        snapshot = self._workspace.snapshot

        def work() -> tuple[MeanDifference, ...]:
            assert snapshot.selected is not None
            return mean_differences(snapshot, snapshot.selected, _LINES)

        found = self._workspace.cached(
            "contrasts", snapshot.analysis, snapshot.scene.selection, work, self.details.refresh
        ).value
        if found:
            title = "Difference from the other rows, in standard deviations"
            top = area.top() + canvas.paragraph(area, title, type_=TextStyle.SMALL) + 4
            largest, theme = max(abs(each.gap) for each in found) or 1, canvas.theme
            # The bars are behind the names, because the panel is too narrow for both side by side.
            for line, each in enumerate(found):
                bar = QRectF(area.left() - 3, top + line * LINE + 1, 0, LINE - 2)
                bar.setWidth((area.width() + 6) * abs(each.gap) / largest)
                color = theme.accent if each.gap > 0 else theme.contrast
                canvas.box(bar, faded(color, 0.25), radius=2)
                value = "+" * (each.gap > 0) + fixed(each.gap, 1)
                _draw_pair(canvas, area, bar.center().y(), each.feature, value, theme.foreground)
        elif found is not None:
            canvas.paragraph(
                area, "There are no analysed rows to compare these with.", centred=True
            )


def _draw_pair(canvas: Canvas, area: QRectF, y: float, name: str, value: str, color: str) -> None:
    """A name on the left and its value on the right."""
    at, small = QPointF(area.right(), y), TextStyle.SMALL
    room = canvas.text(at, value, None, small, 1, area.width() * 0.55).left() - area.left() - GAP
    canvas.text(QPointF(area.left(), y), name, color, small, 0, room)
