"""Each lesson: opening it, its slowest step, and its last, on a large table of one's own."""

from functools import partial

from benchmarks.common import heading, line, table_file
from benchmarks.window import cell, open_window, timed
from pcaview.lessons.catalogue import LESSONS


def main() -> None:
    app = open_window().open(table_file(1_000_000, 20))
    lesson_page, titles = app.window.lesson_page, ("Open", "Slowest step", "On 1,000,000 × 20")
    heading("Result / longest stall, in ms", *titles)
    for name in LESSONS:
        opening, steps = timed(app, partial(lesson_page.open, name)), []
        while not lesson_page.player.is_last:
            steps.append(timed(app, partial(lesson_page.step, 1)))
        *usual, own = steps
        line(f"`{name}`", cell(*opening), cell(*map(max, zip(*usual, strict=True))), cell(*own))
    app.close()


if __name__ == "__main__":
    main()
