"""How time and memory grow with the rows and with use, and what an idle window costs."""

import gc
import time

import psutil
from PySide6.QtCore import QEventLoop, QTimer

from benchmarks.common import duration, heading, line, table_file, verdict
from benchmarks.launch import WINDOW, run
from benchmarks.window import open_window

VIEWS = ("overview", "3d", "axis", "pairs", "loadings", "variance", "rebuild", "outliers", "table")


def main() -> None:
    heading("Endurance", "Measured", "Target")
    (short, little), (long, much) = (
        min(run("-c", WINDOW, table_file(rows, 20)) for _ in range(2)) for rows in (10**6, 10**7)
    )
    growth = f"{long / short:.1f}× the time ({duration(long)}), {much / little:.1f}× the memory"
    line(
        "10,000,000 × 20 against 1,000,000",
        growth,
        verdict("12×", max(long / short, much / little) <= 12),
    )
    multiple = much * 2**20 / (10**7 * 20 * 8)
    line("Its peak memory", f"{multiple:.1f}× its numbers", verdict("2.5×", multiple <= 2.5))

    app, sizes = open_window(), []
    for turn in range(344):
        app.open(("digits", table_file(100_000, 50), "penguins", "wine")[turn % 4], VIEWS[turn % 9])
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss / 2**20)
    growth_ = max(sizes[-72:]) - max(sizes[72:144])  # the first rounds fill the caches
    line(
        "200 more rounds of tables and views",
        f"{growth_:+.0f} MiB",
        verdict("no growth", growth_ < 10),
    )

    app.tab("overview")
    for seconds in (3, 5):  # the first wait lets the last timers run out
        loop, start = QEventLoop(), time.process_time()
        QTimer.singleShot(1000 * seconds, loop.quit)
        loop.exec()
    share = (time.process_time() - start) / seconds
    line("An idle window", f"{share:.2%} of a core", verdict("none", share < 0.001))
    app.close()


if __name__ == "__main__":
    main()
