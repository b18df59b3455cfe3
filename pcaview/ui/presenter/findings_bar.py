"""The findings of a slide's plots, which the presenter shows one at a time."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from pcaview.live.workspace import Workspace
from pcaview.model.findings import Finding, findings
from pcaview.plotting.annotations.text import LINE, wrapped
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import GAP, TIGHT, blend

_NUMBER = 36  # room for “2/5”
_NONE, _WAITING = "There are no findings for this slide.", "Checking the result…"


class FindingsBar:
    def __init__(self) -> None:
        self.index: int | None = None  # None while the bar is hidden
        self._found: list[Finding] = []

    def step(self) -> None:
        """To the first finding, to the next, or after the last to none."""
        following = 0 if self.index is None else self.index + 1
        self.index = following if following < max(len(self._found), 1) else None

    def reserve(self, area: QRectF, workspaces: Sequence[Workspace]) -> QRectF:
        """Look up the findings of one plot, or of two side by side. Returns the room above."""
        if self.index is None:
            return area
        sides = ("Left: ", "Right: ") if len(workspaces) == 2 else ("",)
        self._found = [
            replace(each, text=side + "Warning: " * each.caution + each.text)
            for side, workspace in zip(sides, workspaces, strict=False)
            for each in _findings(workspace)
        ] or [Finding(_NONE, False)]
        self.index = min(self.index, len(self._found) - 1)
        return area.adjusted(0, 0, 0, -self._bar(area).height() - TIGHT)

    def draw(self, canvas: Canvas, area: QRectF) -> None:
        if self.index is None:
            return
        theme, bar, finding = canvas.theme, self._bar(area), self._found[self.index]
        color = theme.caution if finding.caution else theme.accent
        canvas.box(bar, blend(theme.background, color, 0.1), color, 6)
        words = bar.adjusted(GAP, TIGHT, -GAP - _NUMBER, 0)
        canvas.paragraph(words, finding.text, theme.foreground)
        at = QPointF(bar.right() - GAP, words.top() + LINE / 2)
        canvas.text(at, f"{self.index + 1}/{len(self._found)}", theme.muted, align=1)

    def _bar(self, area: QRectF) -> QRectF:
        """As high as the longest finding, so that the plot keeps still from one to the next."""
        width = area.width() - 2 * GAP - _NUMBER
        lines = max(len(wrapped(each.text, width)) for each in self._found)
        return area.adjusted(0, area.height() - lines * LINE - 2 * TIGHT, 0, 0)


def _findings(workspace: Workspace) -> Sequence[Finding]:
    snapshot = workspace.snapshot
    key = snapshot.components, snapshot.mapping, snapshot.axes[:2], snapshot.custom_plane is None
    work = partial(findings, snapshot)
    outcome = workspace.cached("presented findings", snapshot.analysis, key, work)
    return [Finding(outcome.error or _WAITING, False)] if outcome.value is None else outcome.value
