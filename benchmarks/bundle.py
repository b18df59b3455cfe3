"""Time to the first picture: the bundle against the installed package that it was built from."""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtGui import QGuiApplication, QImage, QScreen

from benchmarks.common import best_times, duration, heading, line, shape, table_file, verdict

PROGRAMS = Path("build/bundle/env/bin/pcaview"), Path("dist/pcaview/pcaview")
TARGET = 1.5


def shows_points(screen: QScreen) -> bool:
    """A bundle cannot be watched from within, so this looks for the second group's orange."""
    image = screen.grabWindow(0, 240, 120, 560, 560).toImage()
    image.convertTo(QImage.Format.Format_RGBX8888)
    red, green, blue, _ = np.frombuffer(image.constBits(), np.uint8).reshape(-1, 4).T
    return np.count_nonzero((red > 220) & (green > 130) & (green < 200) & (blue < 110)) > 100


def first_picture(screen: QScreen, *command: object) -> None:
    with subprocess.Popen(list(map(str, command))) as process:
        deadline = time.monotonic() + 60
        try:
            while not shows_points(screen):
                assert process.poll() is None and time.monotonic() < deadline, command
                time.sleep(0.015)
        finally:
            process.kill()
    while shows_points(screen):
        time.sleep(0.002)


def main() -> None:
    if not all(program.exists() for program in PROGRAMS):
        sys.exit("Build the bundle first: python3 packaging/build.py")
    screen = QGuiApplication(["benchmark"]).primaryScreen()
    heading("First picture", "Installed", "Bundle", "Ratio", "Target")
    for title, source in (("Penguins", "penguins"), (shape(100_000, 50), table_file(100_000, 50))):
        installed, bundled = best_times(
            *(partial(first_picture, screen, program, source) for program in PROGRAMS)
        )
        ratio = bundled / installed
        aim = verdict(f"at most {TARGET}×", ratio <= TARGET)
        line(title, duration(installed), duration(bundled), f"{ratio:.2f}×", aim)


if __name__ == "__main__":
    main()
