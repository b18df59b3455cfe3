"""What a class takes away: slides as figures, handouts, and a student's guesses."""

import re
import shutil
import subprocess
import unicodedata
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog

from pcaview.export.teaching.guess_sheet import save_guess_sheet
from pcaview.export.teaching.handouts import save_lesson_handout
from pcaview.lessons.catalogue import LESSONS
from pcaview.lessons.guesses import Guess
from pcaview.views import base
from tests.ui.test_pins import pin


def pages(path):
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")
    text = subprocess.run(["pdftotext", "-raw", path, "-"], check=True, capture_output=True).stdout
    plain = unicodedata.normalize("NFKC", text.decode())  # without ligatures
    return [" ".join(page.split()) for page in plain.split("\f")[:-1]]


def questions_and_answers(path):
    found = pages(path)
    at = next(at for at, page in enumerate(found) if ": answers" in page)
    return " ".join(found[:at]), " ".join(found[at:])


@pytest.fixture
def target(penguins, tmp_path, monkeypatch):
    def answer(name):
        monkeypatch.setattr(penguins.window.files, "choose_target", lambda *_: tmp_path / name)
        return tmp_path / name

    return answer


@pytest.fixture
def question(penguins):
    """The checklist's first slide asks a question, and its second answers it."""
    return penguins.act("lesson checklist")


@pytest.mark.slow
@pytest.mark.parametrize("name", LESSONS)
def test_a_handout_has_every_slide_once_and_the_questions_first(name, qapp, tmp_path):
    save_lesson_handout(name, path := tmp_path / "handout.pdf")
    questions, answers = questions_and_answers(path)
    assert "Predict " in questions
    assert not re.search("Reveal |Takeaway |Answer:", questions)
    numbers = re.findall(
        r"(?:Learn|Predict|Try|Reveal|Takeaway) (\d+)/(\d+)", f"{questions} {answers}"
    )
    assert sorted(int(at) for at, _ in numbers) == list(range(1, int(numbers[0][1]) + 1))


def test_a_lesson_is_exported_from_the_menu_without_the_guess_on_screen(question, target):
    path = target("handout.pdf")
    question.click(("choice", 1)).act("export_lesson")
    questions, answers = questions_and_answers(path)
    assert "Should we scale?" in questions
    assert "Answer: Standardise the features." in answers
    assert "Your guess" not in answers


def test_a_slide_is_exported_as_it_is_on_screen(question, target):
    path = target("slide.svg")
    question.click(("choice", 1)).press(question.window.lesson_page.next).act("export_figure")
    text = " ".join(" ".join(ElementTree.parse(path).getroot().itertext()).split())
    assert "Your guess: Only centre" in text


def test_a_slide_is_exported_only_when_its_plot_has_been_calculated(penguins, target, monkeypatch):
    monkeypatch.setattr(base, "MOST_ROWS", 0)
    path, show = target("slide.svg"), penguins.act("lesson recipe").window.lesson_page.slide_show
    show.go(len(show.slides) - 2)
    penguins.window.teaching.slide()
    assert penguins.settle().error is None
    assert "PC1 (68.8%)" in path.read_text("utf-8")


def test_the_pins_are_questions_and_their_captions_are_answers(penguins, target):
    pin(pin(penguins, "Which <b>differs?", "The Gentoo."), "Again", "The same.", beside=True)
    path = target("pins.pdf")
    penguins.act("export_pins")
    questions, answers = questions_and_answers(path)
    assert "1a. Which <b>differs?" in questions
    assert "The Gentoo." not in questions
    assert "1b. Again The same. PCA of 4 features" in answers
    path = target("slide.pdf")
    penguins.act("export_figure")
    assert "The Gentoo." in pages(path)[0]


def test_the_sheet_has_the_name_and_the_guess_made_before_the_answer(question, target, monkeypatch):
    page = question.window.lesson_page
    assert not question.window.commands["export_guesses"].isEnabled()
    question.click(("choice", 1)).press(page.next).press(page.back).click(("choice", 0))
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("Zoë <i>", True))
    path = target("guesses.pdf")
    question.act("leave_lesson").act("export_guesses")
    (text,) = pages(path)
    assert "Zoë <i>" in text
    assert "Only centre the features. Standardise the features." in text


def test_no_guess_is_recorded_for_a_question_that_was_passed_over(question):
    page, record = question.window.lesson_page, question.window.teaching.record
    question.key(Qt.Key.Key_PageDown).key(Qt.Key.Key_PageDown)
    question.press(page.back).click(("choice", 0)).press(page.next).press(page.next)
    assert record.guesses == []
    page.slide_show.set_value(0.5)
    assert [(each.guess, each.answer) for each in record.guesses] == [("50%", "")]


def test_many_guesses_still_fit_one_page(qapp, tmp_path):
    guesses = [Guess(f"Lesson {at}", "A long question? " * 6, "1", "2") for at in range(40)]
    save_guess_sheet("Ana", guesses, path := tmp_path / "guesses.pdf")
    (text,) = pages(path)
    assert "Lesson 39" in text


def test_the_command_line_needs_no_display(cli, tmp_path):
    without = {"DISPLAY": None, "WAYLAND_DISPLAY": None, "QT_QPA_PLATFORM": None}
    cli("lesson", "best-line", "-o", "handout.pdf", **without)
    assert "Which line is best?" in questions_and_answers(tmp_path / "handout.pdf")[0]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("lesson -o a.pdf", "name of a lesson"),
        ("lesson 2 --slide 1", "needs a file"),
        ("lesson 2 -o a.png", "must end in .pdf"),
        ("lesson 2 --slide 99 -o a.png", "no slide 99"),
        ("report iris --pins -o a.pdf", "no pinned views"),
    ],
)
def test_bad_commands_write_nothing(cli, tmp_path, arguments, message):
    assert message in cli(*arguments.split(), status=2).stderr
    assert not list(tmp_path.iterdir())
