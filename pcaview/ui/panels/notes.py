"""Under the plots: what they show, what to be careful of, and what was inferred."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from pcaview.data.phrases import MinorNote
from pcaview.live.workspace import Workspace
from pcaview.model.findings import Finding, findings
from pcaview.plotting.theme import GAP, ROOM, TIGHT
from pcaview.ui.style import Style, icon
from pcaview.ui.widgets import button, clear, column, frame, label, row, scroll_area
from pcaview.views.base import View
from pcaview.views.score_plot import ScorePlotView

_COLLAPSED, _EXPANDED, _MOST = 100, 230, 3
_BUTTON = 56


class NotesPanel(QWidget):
    """Its height does not follow its text, so the plot above it never jumps."""

    def __init__(
        self, workspace: Workspace, style: Style, current_view: Callable[[], View | None]
    ) -> None:
        super().__init__()
        self._current_view = current_view
        self._workspace, self._style, self._open = workspace, style, False
        self.shown: list[tuple[str, Finding]] = []  # with the name of each one's icon
        self._lines = column(gap=TIGHT)
        self._lines.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._area = scroll_area(frame(self._lines))
        self.more = button("", lambda: self.set_open(not self._open), "link")
        self.more.setFixedWidth(_BUTTON)
        self.setLayout(layout := row(self._area, column(None, self.more), gap=0))
        layout.setContentsMargins(ROOM, GAP, GAP, TIGHT)
        self.setFixedHeight(_COLLAPSED)
        workspace.redraw.connect(self._follow)
        style.changed.connect(self._fill)
        self._fill()

    def set_open(self, open_: bool) -> None:
        self._open = open_
        self.setFixedHeight(_EXPANDED if open_ else _COLLAPSED)
        self._hide_overflow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._hide_overflow()

    def _follow(self) -> None:
        if not self._workspace.ready:
            return
        snapshot = self._workspace.snapshot
        if snapshot.scene.plane and not isinstance(self._current_view(), ScorePlotView):
            snapshot = replace(snapshot, document=snapshot.document.with_scene(plane=None))
        key = (
            snapshot.components,
            snapshot.mapping,
            snapshot.axes[:2],
            snapshot.custom_plane is None,
            snapshot.scene.resamples and (snapshot.scene.resamples, snapshot.k),
        )
        found = self._workspace.cached(
            "findings", snapshot.analysis, key, partial(findings, snapshot), self._follow
        ).value
        said = [("caution" if each.caution else "insight", each) for each in found or ()]
        if (view := self._current_view()) and (remarks := view.remarks()) is not None:
            cautions = [each for each in said if each[0] == "caution"]
            said = [*(("insight", Finding(text, False)) for text in remarks), *cautions]
        notes = [("note", Finding(note, False)) for note in snapshot.analysis.notes]
        # A cell that was not taken at its word matters more than what the components mean.
        first = (
            len(notes)
            if snapshot.scene.view == "table"
            else int(bool(snapshot.table.original_texts or snapshot.document.source.joined))
        )
        if snapshot.table.reading.picture_size:  # which were skipped, and how they were resized
            first = max(first, sum(not isinstance(it, MinorNote) for it in snapshot.table.notes))
        shown = notes[:first] + said[:2] + notes[first:] + said[2:]
        if (found is not None or self._workspace.stopped) and shown != self.shown:
            self.shown = shown
            self._fill()

    def _fill(self) -> None:
        clear(self._lines)
        theme, workspace = self._style.theme, self._workspace
        colors = {"caution": theme.caution, "insight": theme.accent, "note": theme.muted}
        for kind, finding in self.shown:
            sign, words = QLabel(), label(finding.text, "muted" * (kind == "note"), wrap=True)
            sign.setPixmap(icon(kind, colors[kind]).pixmap(16))
            words.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            line = row(sign, words)
            line.setAlignment(sign, Qt.AlignmentFlag.AlignTop)
            line.setStretch(1, 1)
            if suggested := finding.fix:
                fix = button(suggested.label, partial(workspace.change, suggested.apply), "link")
                line.addWidget(fix, 0, Qt.AlignmentFlag.AlignTop)
            self._lines.addWidget(frame(line))
        self._hide_overflow()

    def _hide_overflow(self) -> None:
        """Show whole sentences only."""
        room, hidden, width = self.height() - GAP, 0, self.width() - ROOM - GAP - _BUTTON
        for at in range(self._lines.count()):
            if (item := self._lines.itemAt(at)) and (line := item.widget()):
                line.ensurePolished()
                room -= line.heightForWidth(width) + TIGHT
                fits = self._open or at == 0 or (room >= 0 and at < _MOST)
                line.setVisible(fits)
                hidden += not fits
        self.more.setText("Fewer" if self._open else f"{hidden} more")
        self.more.setToolTip("Show fewer notes." if self._open else "Show all the notes.")
        self.more.setVisible(self._open or hidden > 0)
