"""The point of each lesson, its words, and every slide by clicker and by mouse."""

import re
from functools import partial
from types import SimpleNamespace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, QRectF, Qt

from pcaview.export.offscreen import record_drawing
from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.layout import draw_slide
from pcaview.lessons.slide_show import SlideShow
from pcaview.lessons.text import SlideKind, read_text
from pcaview.model.glossary import glossary, terms_in
from pcaview.plotting.theme import LIGHT, TextStyle
from pcaview.ui.presenter import lesson_page

# Given the readouts of each slide, by its key: one dictionary for each click on it.
POINTS = {
    "first-look": lambda s: [each["Variance in this view"] for each in s["answer"]] == [50, 88],
    "best-line": lambda s: (
        s["answer"][-1] == {"Variance kept": 93.4, "Answer": 45}
        and s["rotate"][0]["Variance kept"] == 50
        and s["score"][0] == {"Area, z₁": 1.564, "Rooms, z₂": 0.911}
    ),
    "kept-and-lost": lambda s: (
        all(e["Kept, a²"] + e["Lost, b²"] == e["Total, c²"] for e in s["pythagoras"])
        and s["answer"][-1] == {"Variance kept": 120, "Variance lost": 22, "Answer": 63}
        and s["regression"][-1] == {"Angle of PC1": 63, "Angle of regression": 43}
    ),
    "covariance": lambda s: (
        [each["Covariance"] for each in s["answer"]] == [4.8, -1.2]
        and s["answer"][-1]["Answer"] == "It becomes negative."
        and s["correlation"][-1]["Correlation"] == 1
    ),
    "eigenvectors": lambda s: (
        s["eigenvalue"][0]["Angle from v to Cv"] > 10
        and s["eigenvalue"][-1] == {"Angle from v to Cv": 0, "Length of Cv": 2.42}
    ),
    "recipe": lambda s: (
        s["rotate"][-1]["Answer"] == 0 and sum(s["eigenvectors"][-1].values()) == pytest.approx(2)
    ),
    "best-shadow": lambda s: (
        s["answer"][-1]["Variance kept"] > 90 > max(e["Variance kept"] for e in s["rotate"])
        and s["answer"][-1]["Answer"] == "C, from the side"
    ),
    "reading-components": lambda s: (
        s["selection"][0] == {"Two components": 63.2, "Best two features": 58.6}
    ),
    "how-many": lambda s: (
        s["answer"][-1] == {"Explained by k = 21": 90, "Answer": 21}
        and s["noise"][-1]["Error"] < 0.5 * s["noise"][0]["Error"]
    ),
    "units-and-codes": lambda s: (
        s["answer"][-1]["Answer"] == 99.8
        and [e["Largest loading on PC1"] for e in s["unit"]][::3] == ["proline", "magnesium"]
    ),
    "outliers": lambda s: (
        s["answer"][-1] == {"PC1 has rotated by": 30, "Answer": 30}
        and [e["T², along PC1"] > e["Q, away from PC1"] for e in s["distances"]][::2]
        == [True, False]
        and [each["Variance kept"] for each in s["small"]] == [86, 14]
    ),
    "flat-pictures": lambda s: (
        s["answer"][-1]["Answer"] > 97 and s["other"][0]["Accuracy with PC1 and PC2"] < 65
    ),
    "curved": lambda s: (
        s["tsne"][-1]["Accuracy with t-SNE"] > s["tsne"][-1]["Accuracy with PCA"] + 30
    ),
    "leakage": lambda s: (
        s["answer"][-1]["Answer"] == 100
        and s["fresh"][-1]["Accuracy on new rows"] < 58
        and np.ptp([*s["scaling"][-1].values()]) < 2
    ),
    "many-dimensions": lambda s: (
        s["distances"][0]["Accuracy"]
        > s["pca"][-1]["With PC1 and PC2"]
        > s["answer"][-1]["Answer"] + 8
        and s["clusters"][1]["Adjusted Rand index"] > s["clusters"][0]["Adjusted Rand index"] + 0.1
    ),
    "images": lambda s: (
        s["answer"][-1]
        == {"Variance explained": 95, "Size, compared with the original": 14, "Answer": 27}
    ),
    "checklist": lambda s: (
        [s[f"{key}-answer"][-1]["Answer"] for key in ("hidden", "town", "pair")]
        == [7, "Town C", "Rain"]
    ),
}
SLOW_TO_PREPARE = ("curved", "leakage", "many-dimensions", "how-many", "images")
REQUIRED_TERMS = (
    *("dimensionality reduction", "unsupervised", "feature extraction", "covariance"),
    *("eigenvector", "eigenvalue", "score", "loading", "curse of dimensionality"),
    *("feature", "variance", "projection", "residual", "biplot", "scree plot", "cross-validation"),
)


def each_lesson(slow=LESSONS):
    marks = {name: [pytest.mark.slow] * (name in slow) for name in LESSONS}
    return pytest.mark.parametrize("name", [pytest.param(n, marks=marks[n]) for n in LESSONS])


def prepared(name):
    lesson = LESSONS[name]()
    lesson.prepare()
    return lesson


def readouts(show):
    written = {name: value for name, value, *_ in show.text.readouts}
    if hasattr(question := show.slide.control, "answer"):
        written["Answer"] = show.lesson.written(question, question.answer)
    numbers = {name: re.match(r"−?[\d.]+", value) for name, value in written.items()}
    return written | {name: float(n[0].replace("−", "-")) for name, n in numbers.items() if n}


@each_lesson(SLOW_TO_PREPARE)
def test_the_clicker_alone_makes_the_point(qapp, name):
    show, seen = SlideShow(prepared(name), None, lambda: None), {}
    while True:
        seen.setdefault(show.slide.key, []).append(readouts(show))
        if show.playing and not show.question:
            show.advance(SimpleNamespace(animated=False, dragging=False))
        elif show.is_last:
            break
        else:
            show.click(1)
    assert POINTS[name](seen), seen
    assert not show.lesson.guesses
    assert [*seen] == [key for key in read_text(name) if key not in ("labels", "your-data")]


def test_the_pictures_show_what_the_captions_say():
    codes = prepared("units-and-codes")
    assert np.abs(np.diff([data.angle for data in codes.by_order])).min() > 5
    digits = prepared("flat-pictures").pair
    assert digits.data.neighbor_accuracy(digits.points(1)) > 0.95 > 0.7 > digits.in_plot
    recipe = prepared("recipe")
    assert np.linalg.det(np.linalg.lstsq(recipe.data.z.T, recipe.scores.T)[0]) == pytest.approx(1)
    signs = np.sign(prepared("reading-components").penguins.pca.components[0])
    assert signs.tolist() == [1, -1, 1, 1]


@pytest.mark.slow
def test_the_slow_pictures_show_what_the_captions_say():
    assert prepared("leakage").honest == pytest.approx(0.5, abs=0.05)
    curved = prepared("curved")
    for data, points in ((curved.data, curved.kernel), (curved.spiral, curved.isomap)):
        assert data.neighbor_accuracy(points[:1]) > 0.95 > data.neighbor_accuracy(data.scores[:1])


def slides_of(name):
    return [slide for key, slide in read_text(name).items() if key != "labels"]


def test_every_lesson_predicts_tries_and_reveals():
    for name in LESSONS:
        kinds = [slide["kind"] for slide in slides_of(name)]
        assert {"Predict", "Try", "Reveal"} < set(kinds), name
        assert kinds[-2:] == ["Your data", "Takeaway"], name


@pytest.mark.parametrize("term", REQUIRED_TERMS)
def test_a_term_is_defined_where_the_course_first_uses_it(term):
    captions = (slide["caption"].lower() for name in LESSONS for slide in slides_of(name))
    first = next(text for text in captions if re.search(rf"\b{term}", re.sub("{.*?}", "", text)))
    assert f"*{term}*" in first
    assert term in map(str.lower, glossary())


def test_the_glossary_links_the_methods_by_their_short_names():
    for name in ("CLR", "MSC", "SNV", "VST", "MCA", "FAMD", "Savitzky–Golay", "UMAP", "DBSCAN"):
        assert name in terms_in(f"after {name}.")[0][2]


@pytest.mark.parametrize("size", [(1280, 720), pytest.param((1024, 768), marks=pytest.mark.slow)])
@each_lesson(set(LESSONS) - {"recipe"})
def test_every_slide_fits_a_projector(penguins, monkeypatch, name, size):
    free = {}

    def measure(canvas, area, show):
        free[show.slide.key] = min(draw_slide(canvas, area, show), free.get(show.slide.key, 0))

    monkeypatch.setattr(lesson_page, "draw_slide", measure)
    show = penguins.act(f"lesson {name}").act("present").window.lesson_page.slide_show
    penguins.window.presenter.audience.setFixedSize(*size)
    assert penguins.settle().board.magnification * TextStyle.BODY.value[0] >= 28
    while not show.is_last:
        drawn = penguins.texts().replace(" ", "")
        assert all(
            re.sub(r"[\s*]", "", each) in drawn for each in (show.text.title, show.text.caption)
        )
        penguins.key(Qt.Key.Key_PageDown)
    assert free == dict.fromkeys((slide.key for slide in show.slides), 0)


@pytest.mark.parametrize("size", [(1280, 720), (1024, 768)])
def test_a_reconstruction_on_a_slide_has_whole_feature_names(penguins, size):
    show = penguins.act("lesson images").act("present").window.lesson_page.slide_show
    penguins.window.presenter.audience.setFixedSize(*size)
    show.go(len(show.slides) - 2)
    drawn = " ".join(penguins.settle().texts().split())
    assert all(name in drawn for name in penguins.snapshot.features)


def test_four_loadings_fill_a_slide(penguins):
    show = penguins.act("lesson units-and-codes").act("present").window.lesson_page.slide_show
    penguins.window.presenter.audience.setFixedSize(1280, 720)
    show.go(len(show.slides) - 2)
    board = penguins.settle().board
    bars = [each.region for each in board.handles if each.key[0] == "bar"]
    assert sum(bar.height() for bar in bars) > 0.7 * board.range.height()


@each_lesson()
def test_every_slide_can_be_drawn_for_a_file_at_any_size(qapp, name):
    show = SlideShow(prepared(name), None, lambda: None)
    for _ in show.slides:
        show.finish()
        for size in ((404, 286), (300, 700), (1500, 400)):
            draw = partial(draw_slide, show=show)
            assert len(record_drawing(draw, QRectF(0, 0, *size), LIGHT)) > 10
        show.go(1)


@each_lesson()
def test_the_mouse_can_do_every_slide(penguins, name):
    page = penguins.act(f"lesson {name}").window.lesson_page
    show, work = page.slide_show, penguins.snapshot

    def use_the_mouse():
        handles = {
            each.key[0] if isinstance(each.key, tuple) else each.key: each.key
            for each in penguins.board.handles
        }
        if "choice" in handles:
            return penguins.click(handles["choice"])
        key = next(
            handles[kind] for kind in ("line", "slider", "point", "orbit") if kind in handles
        )
        start = penguins.place(key)
        return penguins.drag(
            key,
            start + QPointF(-120 if start.x() > penguins.board.range.width() - 60 else 150, -40),
        )

    while not show.is_last:
        if show.kind in (SlideKind.PREDICT, SlideKind.TRY):
            before = penguins.texts()
            moved = use_the_mouse().board.grab().toImage()
            assert not show.question or show.slide.key in show.lesson.guesses
            assert moved != penguins.press(page.reset).board.grab().toImage()
            assert penguins.hover(QPointF(1, 1)) is None and penguins.texts() == before
        penguins.press(page.next)
    assert name in page.finished
    assert penguins.press(page.leave_button).snapshot is work
