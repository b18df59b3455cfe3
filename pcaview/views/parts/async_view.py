"""A view that waits for a long task, and the metrics that it lists under a plot."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from PySide6.QtCore import QPointF, QRectF

from pcaview.live.cached_result import Outcome
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.annotations.text import LINE, text_width
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.interaction.handle import Handle
from pcaview.plotting.theme import GAP, ROOM, TextStyle, faded
from pcaview.views.base import View, ViewAction, run_again

T = TypeVar("T")

_ROW = LINE + 6


@dataclass(frozen=True)
class Metric:
    """A line under a plot."""

    name: str
    value: str
    tip: str
    share: float | None = None  # of a bar, from 0 to 1


class AsyncView(View, Generic[T]):
    def job(self, snapshot: Snapshot) -> tuple[Hashable, Callable[[Snapshot], T]]:
        """All that the result depends on beside the analysis, and the work that gives it."""
        raise NotImplementedError

    @property
    def outcome(self) -> Outcome[T]:
        snapshot = self.snapshot
        key, work = self.job(snapshot)
        return self.workspace.cached(
            self.name, snapshot.analysis, key, lambda: work(snapshot), long=True
        )

    def commands(self) -> list[ViewAction]:
        return super().commands() + [run_again(self.workspace)] * bool(self.outcome.error)

    def draw_state(self, canvas: Canvas, area: QRectF) -> None:
        """Say why `area` is empty, or fade what is in it while that is out of date."""
        if error := self.outcome.error:
            margin = max(area.width() / 2 - 200, ROOM)
            room = area.adjusted(margin, 0, -margin, 0)
            canvas.paragraph(room, error, canvas.theme.foreground, centred=True)
        elif self.outcome.value is None:
            self.waiting(canvas, area)
        elif self.outcome.working:
            canvas.box(area, faded(canvas.theme.background, 0.45))


def above_metrics(area: QRectF, count: int) -> tuple[QRectF, QRectF]:
    """The room for a plot, and for that many metrics under it."""
    height = count * _ROW
    return area.adjusted(0, 0, 0, -height - GAP), area.adjusted(0, area.height() - height, 0, 0)


def draw_metrics(canvas: Canvas, area: QRectF, key: str, metrics: Sequence[Metric]) -> None:
    theme, width = canvas.theme, min(area.width(), 420)
    longest = max(text_width(metric.name) for metric in metrics) + GAP
    for at, metric in enumerate(metrics):
        line = QRectF(area.center().x() - width / 2, area.top() + at * _ROW, width, _ROW)
        left, right = (QPointF(x, line.center().y()) for x in (line.left(), line.right()))
        said = canvas.text(right, metric.value, None, TextStyle.STRONG, 1)
        canvas.text(left, metric.name, theme.muted, width=said.left() - left.x() - GAP)
        start = max(longest, width * 0.56)
        track = QRectF(line.left() + start, left.y() - 3, width - start - 40, 6)
        if metric.share is not None and track.width() >= 2 * ROOM:
            canvas.box(track, theme.grid, radius=3)
            track.setWidth(track.width() * max(metric.share, 0))
            canvas.box(track, theme.accent, radius=3)
        canvas.add_handle(Handle((key, metric.name), line, tip=metric.tip))


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 0.9995 else f"{float(f'{seconds * 1000:.2g}'):g} ms"
