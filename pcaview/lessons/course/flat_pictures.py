from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.learning.embedding import Embedded, Embedder, embed, evaluate_embedding
from pcaview.data.table import Role
from pcaview.lessons.lesson import Figures, Knob, Lesson, Slide, SlideKind, percent_guess
from pcaview.lessons.tables import classes, made_up, neighbour_accuracy, sample, scaled
from pcaview.model.document import Document
from pcaview.model.document.learning_states import EmbeddingOptions
from pcaview.model.snapshot import Snapshot, resolve
from pcaview.plotting.canvas import Canvas
from pcaview.runtime.child_process import run_in_subprocess
from pcaview.runtime.formatting import fixed, percent

_DIGITS = 500  # for t-SNE, which is slow
_PAIRS = ((8, 9), (0, 1), (2, 3), (5, 8))
_CURVES = (
    "No straight axis parts two rings. Slide on to kernel PCA, whose axes can bend.",
    "Kernel PCA parts the rings along its first axis. Slide on to a spiral.",
    "PCA can only turn the spiral, so it stays rolled up.",
    "Kernel PCA bends it, but does not unroll it.",
    "Isomap measures distances along the spiral, and unrolls it.",
)


@dataclass(frozen=True, eq=False)
class _Map:
    name: str
    table: Document
    points: Matrix
    titles: tuple[str, str]
    figures: Figures


def _pair(digits: Snapshot, pair: tuple[int, int]) -> tuple[_Map, float]:
    rows = np.isin(classes(digits), pair)
    scores, labels = digits.components.scores(2)[rows], classes(digits)[rows]
    flat, whole = (neighbour_accuracy(x, labels) for x in (scores, scaled(digits)[rows]))
    table = made_up(
        {"x": scores[:, 0], "y": scores[:, 1], "digit": labels}, roles={"digit": Role.GROUP}
    )
    figures = [("On the map", percent(flat)), ("With all pixels", percent(whole))]
    return _Map(f"{pair[0]} and {pair[1]}", table, scores.T, ("PC1", "PC2"), figures), whole


def _by_cuts(found: Embedded, labels: Indices) -> Figures:
    x = found.points[:, 0]
    means = np.bincount(labels, x) / np.bincount(labels)
    right = np.abs(x[:, None] - means).argmin(axis=1) == labels
    return [
        ("Told apart by x", percent(right.mean(), 0)),
        ("By chance", percent(1 / len(means), 0)),
    ]


def _by_neighbours(found: Embedded, labels: Indices) -> Figures:
    right = neighbour_accuracy(found.points, labels)
    return [("Told apart", percent(right, 0)), ("Distances kept", fixed(found.distances))]


def _compared(
    table: Document,
    methods: dict[str, EmbeddingOptions],
    judge: Callable[[Embedded, Indices], Figures],
) -> list[_Map]:
    """PCA's map, then each method's."""
    snapshot = resolve(table)
    maps = {"PCA": evaluate_embedding(scaled(snapshot), snapshot.components.scores(2))}
    maps |= {name: run_in_subprocess(embed, scaled(snapshot), how) for name, how in methods.items()}
    return [
        _Map(
            name,
            table,
            each.points.T / np.abs(each.points).max(),
            ("x", "y"),
            judge(each, classes(snapshot)),
        )
        for name, each in maps.items()
    ]


class FlatPictures(Lesson):
    name, title = "flat-pictures", "What a map hides"
    question = "Do groups that overlap really overlap?"
    yours = ("pairs", "More sides of your table. Groups that mix on one pair may part on another.")

    def prepare(self) -> None:
        digits = resolve(sample("digits"))
        pairs = [_pair(digits, pair) for pair in _PAIRS]
        self.pairs, self.answer = [each for each, _ in pairs], pairs[0][1]
        kernel = {"Kernel PCA": EmbeddingOptions(Embedder.KERNEL, gamma=3)}
        self.curves = _compared(sample("rings"), kernel, _by_cuts)
        self.curves += _compared(
            sample("spiral"), kernel | {"Isomap": EmbeddingOptions(Embedder.ISOMAP)}, _by_cuts
        )
        pixels = {f"pixel {at}": each for at, each in enumerate(digits.analysis.data.x[:_DIGITS].T)}
        some = made_up({**pixels, "digit": classes(digits)[:_DIGITS]}, roles={"digit": Role.GROUP})
        self.seeded = _compared(
            some, {f"t-SNE, seed {n}": EmbeddingOptions(seed=n) for n in (1, 2)}, _by_neighbours
        )

    def steps(self) -> list[Slide]:
        guess, first = percent_guess(low=0.5), self.pairs[0]
        return [
            Slide(
                SlideKind.PREDICT,
                f"On the digits' map, {first.name} overlap. With all the pixels, how often can "
                "they be told apart?",
                lambda canvas, area: self.draw(canvas, area, first),
                "Each digit is judged by its five nearest neighbours. Guessing gives 50%.",
                lambda: first.figures[:1],
                knob=guess,
                enter=lambda: self.use(first.table),
            ),
            Slide(
                SlideKind.REVEAL,
                "Almost always. Far apart on a PCA map is truly far; close on the map may not be "
                "close.",
                lambda canvas, area: self.draw(canvas, area, first),
                "A shadow can only shorten distances. This map holds about a fifth of the "
                "variance.",
                lambda: first.figures[:1],
                knob=guess.beside(self.answer),
            ),
            self.slide(
                self.pairs,
                [
                    "Pick other pairs. However much they mix on the map, all the pixels tell "
                    "them apart."
                ],
                "Overlap on two components is no evidence that groups are alike.",
            ),
            self.slide(
                self.curves,
                _CURVES,
                "“Told apart by x” is how often straight cuts across the first axis name the "
                "group. Each method suits its own shapes.",
            ),
            self.slide(
                self.seeded,
                [
                    "t-SNE parts the ten digits better, but distorts distances and changes with "
                    "its seed."
                ],
                "“Distances kept” is the rank correlation with the true distances. Gaps in t-SNE "
                "mean little.",
            ),
        ]

    def draw(self, canvas: Canvas, area: QRectF, shown: _Map) -> None:
        self.plot(canvas, area, shown.points, shown.titles)

    def slide(self, maps: list[_Map], captions: Sequence[str], notes: str) -> Slide:
        def at() -> int:
            return int(self.values["map"])

        def use(_: float = 0) -> None:
            self.use(maps[at()].table)

        last = len(maps) - 1
        return Slide(
            SlideKind.TRY,
            lambda: captions[at() % len(captions)],
            lambda canvas, area: self.draw(canvas, area, maps[at()]),
            notes,
            lambda: maps[at()].figures,
            knob=Knob("map", 0, last, 1, lambda value: maps[int(value)].name, use),
            enter=use,
        )
