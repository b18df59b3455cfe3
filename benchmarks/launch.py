"""From a CSV file to a picture, as whole processes, beside the script one would write instead."""

import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from benchmarks.common import FOLDER, duration, heading, line, shape, table_file, verdict

TARGETS = {(2000, 20): 2, (100_000, 50): 3, (1_000_000, 20): 8, (500, 20_000): 2}
TARGETS |= dict.fromkeys([(40_000, 30), (20_000, 200), (10_000, 784), (3000, 3000)], 2)
TABLES = [
    *((shape(*size), size, target) for size, target in TARGETS.items()),
    ("1,000,000 × 20 with labels", (1_000_000, 20, 3, 0, True), 2),
    ("300,000 × 30 untidy", (300_000, 30, 500, 0.05, True), 2),
]

SCRIPT = """
import sys
import matplotlib.pyplot as plt
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.preprocessing import StandardScaler

table = pd.read_csv(sys.argv[1])
x = table.select_dtypes("number")
x = x.fillna(x.mean()) if "untidy" in sys.argv[3] else x
scores = PCA(2).fit_transform(StandardScaler().fit_transform(x))
plt.scatter(*scores.T, c=table["group"].astype("category").cat.codes, s=9)
plt.savefig(sys.argv[2])
"""
# The real start-up, which ends itself when the table has been painted.
WINDOW = """
import os
import pcaview.ui.system as system

def load_qt(load=system.load_qt, **options):
    load(**options)
    from PySide6.QtWidgets import QApplication

    def watch(application, run=QApplication.exec):
        window = next(each for each in application.topLevelWidgets() if hasattr(each, "view_host"))
        board = window.view_host.plot_widget
        board.painted.connect(
            lambda: board.handle("map") and not board.rasteriser.busy and os._exit(0)
        )
        return run()

    QApplication.exec = watch

system.load_qt = load_qt
from pcaview.cli import main
main()
"""


def run(*arguments: object, **environment: str) -> tuple[float, float]:
    """Seconds, and the peak of resident memory in MiB."""
    start = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, arguments)], env=os.environ | environment)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, arguments
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def main() -> None:
    heading("CSV to picture", "Script", "`plot`", "Window", "Speed-up", "Target", "Peak memory")
    for title, arguments, target in TABLES:
        with ProcessPoolExecutor(1) as pool:  # a process inherits its parent's peak of memory
            path, picture = pool.submit(table_file, *arguments).result(), FOLDER / "picture.png"
        runs = [
            (
                run("-c", SCRIPT, path, picture, title, MPLBACKEND="agg"),
                run("-m", "pcaview", "plot", path, "-o", picture),
                run("-c", WINDOW, path),
            )
            for _ in range(2 if path.stat().st_size > 1e8 else 5)
        ]
        script, plot, window = map(min, zip(*runs, strict=True))
        ratios = script[0] / plot[0], script[0] / window[0]
        line(
            title,
            *(duration(each[0]) for each in (script, plot, window)),
            "{:.1f}×, {:.1f}×".format(*ratios),
            verdict(f"{target}×", min(ratios) >= target),
            f"{max(plot[1], window[1]):,.0f} MiB (script {script[1]:,.0f})",
        )


if __name__ == "__main__":
    main()
