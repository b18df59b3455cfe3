"""Each lesson: opening it, its slowest slide, and the slide that shows a large open table."""

from functools import partial

from benchmarks.common import heading, line, table_file
from benchmarks.window import cell, open_window, timed
from pcaview.lessons.catalogue import LESSONS


def main() -> None:
    app = open_window().open(table_file(1_000_000, 20))
    lesson_page, titles = app.window.lesson_page, ("Open", "Slowest slide", "On 1,000,000 × 20")
    heading("Result / longest stall, in ms", *titles)
    for name in LESSONS:
        opening, steps = timed(app, partial(lesson_page.open, name)), []
        while not lesson_page.slide_show.is_last:
            steps.append(timed(app, partial(lesson_page.step, 1)))
        *usual, own, _ = steps  # the takeaway comes last
        line(f"`{name}`", cell(*opening), cell(*map(max, zip(*usual, strict=True))), cell(*own))
    app.close()


if __name__ == "__main__":
    main()
