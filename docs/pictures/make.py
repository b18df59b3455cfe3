"""Remake the pictures in this folder, from the project's root.

xvfb-run -s "-screen 0 1920x1080x24" .venv/bin/python -m docs.pictures.make
"""

import math
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd
from PIL import Image, ImageDraw, ImageQt
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from benchmarks.window import open_window
from pcaview.core.rotation import RotationMethod
from pcaview.core.scaling import Scaling
from pcaview.data.table import Role
from pcaview.export.animation import as_gif
from pcaview.export.figure import Figure, save_figure
from pcaview.export.panels import figure_of, tall_enough
from pcaview.export.rendering import PAGE_SIZES
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import Outline, ScorePlotState
from pcaview.model.pins import pin_of, with_slide
from pcaview.ui.persistence.table_dialog import TableDialog
from tests.driver import LEFT, PLAIN, Driver
from tests.model import made_kinds

HERE = Path(__file__).parent


def rotating(app: Driver) -> list[Image.Image]:
    start, frames = app.place(("arrow", "bill depth (mm)")), []
    QTest.mousePress(app.board.viewport(), LEFT, PLAIN, start.toPoint())
    for step in range(1, 41):
        angle = 2 * math.pi * step / 40
        offset = QPointF(52 * math.sin(angle), 70 * (1 - math.cos(angle)))
        QTest.mouseMove(app.board.viewport(), (start + offset).toPoint())
        frames.append(ImageQt.fromqpixmap(app.settle().board.grab()).convert("RGB"))
    QTest.mouseRelease(app.board.viewport(), LEFT, PLAIN, start.toPoint())
    return frames


def learning(app: Driver) -> None:
    app.window.resize(1280, 700)
    app.open("wine", "cluster").workspace.update(Scene, keep=2)
    app.settle().board.grab().save(str(HERE / "cluster.png"))
    app.open("penguins", "predict").board.grab().save(str(HERE / "predict.png"))
    column = replace(PAGE_SIZES["column"], dpi=160)
    save_figure(Figure.of(app.snapshot, "map"), HERE / "figure.png", column)
    panels = figure_of(app.snapshot, ["map", "variance"], captioned=True)
    save_figure(panels, HERE / "panels.png", tall_enough(replace(PAGE_SIZES["page"], dpi=140), 2))


def spectra(app: Driver) -> None:
    """Simulated, with noise at the long wavelengths."""
    random, x = np.random.default_rng(0), np.arange(900, 1701, 4)
    grain = np.arange(60) // 20
    peaks = np.exp(-(((x - np.array([[1200], [1450]])) / 45) ** 2))
    heights = np.column_stack([random.normal(0.12, 0.02, 60), 0.25 + 0.06 * grain])
    values = (0.4 + x / 3000 + heights @ peaks) * random.normal(1, 0.08, (60, 1))
    values += random.normal(0, 0.002, values.shape) * np.where(x > 1630, 9, 1)
    table = pd.DataFrame(values.round(4), columns=[f"{at} nm" for at in x])
    table.insert(0, "grain", np.array(["barley", "rye", "wheat"])[grain])
    with TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder, "grain.csv"), index=False)
        app.open(path, "table").workspace.set_options(normalise="snv", range=(1000.0, 1600.0))
        app.settle().window.view_host.grab().save(str(HERE / "data-tab.png"))
        app.window.autosave.discard_all()


def kinds(app: Driver) -> None:
    app.window.resize(1100, 700)
    app.open("penguins", "groups").board.grab().save(str(HERE / "groups.png"))
    roles = dict.fromkeys(("island", "sex"), Role.FEATURE)
    app.tab("map").workspace.change(lambda document: document.with_roles(roles))
    app.settle().board.grab().save(str(HERE / "categories.png"))
    table = made_kinds.counts(features=4000)
    table.index = [f"{('control', 'treated')[at % 2]}_{at // 2 + 1}" for at in table.index]
    with TemporaryDirectory() as folder:
        (path := Path(folder, "experiment", "counts.csv")).parent.mkdir()
        table.T.rename_axis("gene").to_csv(path)
        app.act("panels").open(path, "overview").window.grab().save(str(HERE / "counts.png"))
        app.window.autosave.discard_all()


def shapes(app: Driver) -> None:
    """Drawn pictures of three shapes, in many sizes and colours."""
    random = np.random.default_rng(0)
    with TemporaryDirectory() as folder:
        for at in range(150):
            name, sides = (("triangles", 3), ("squares", 4), ("circles", 60))[at % 3]
            image = Image.new("RGB", (128, 128), "white")
            circle, color = (64, 64, random.uniform(30, 62)), f"hsl({random.integers(240)},70%,50%)"
            ImageDraw.Draw(image).regular_polygon(circle, sides, fill=color)
            Path(folder, name).mkdir(exist_ok=True)
            image.save(Path(folder, name, f"{at}.png"))
        app.window.resize(1000, 680)
        app.open(Path(folder), "overview").workspace.set_options(shape="")
        app.settle().window.view_host.grab().save(str(HERE / "shapes.png"))
        app.window.autosave.discard_all()


def loading_table(app: Driver) -> None:
    app.window.resize(1000, 680)
    app.open("wine", "loadings").workspace.set_options(keep=3, rotation=RotationMethod.VARIMAX)
    dialog = app.settle().press("Correlations").press("Table…").window.findChild(TableDialog)
    while dialog.busy:
        app.settle()
    dialog.grab().save(str(HERE / "table.png"))
    dialog.reject()


def lesson(app: Driver) -> None:
    show = app.act("lesson best-line").act("present").window.lesson_page.slide_show
    app.window.presenter.audience.setFixedSize(960, 540)
    while show.slide.key != "score":
        show.go(1)
    app.settle().board.grab().save(str(HERE / "lesson.png"))
    app.window.presenter.stop()
    app.act("leave_lesson")


def pinned(app: Driver) -> None:
    app.window.resize(1180, 640)
    app.open("wine", "map").workspace.update(ScorePlotState, arrows=3)
    scaled = pin_of(app.settle().snapshot, "Standardised", "Every feature counts equally.")
    app.workspace.set_options(scaling=Scaling.CENTER)
    centred = pin_of(app.settle().snapshot, "Centred only", "PC1 is almost only proline.")
    app.workspace.change(lambda document: with_slide(document, 0, (scaled, centred)))
    app.window.pin_page.open(0)
    app.settle().window.grab().save(str(HERE / "pinned.png"))
    app.act("undo")


def walk_throughs() -> None:
    panels = "--view map,predict --predict-plots predicted --size 180x85 --dpi 130"
    for name, options in {
        "counts": "counts.csv --join samples.csv --color treatment --size column --dpi 160",
        "spectra": f"grain.csv --normalise snv --components 3 {panels}",
    }.items():
        command = [
            sys.executable,
            "-m",
            "pcaview",
            "plot",
            *options.split(),
            "-o",
            HERE / f"walk-{name}.png",
        ]
        subprocess.run(
            command,
            cwd=HERE.parent / "examples",
            check=True,
            env=os.environ | {"PYTHONPATH": str(HERE.parents[1])},
        )


def main() -> None:
    app = open_window()
    pinned(app)
    learning(app)
    lesson(app)
    app.tab("overview")
    app.window.resize(1280, 760)
    app.workspace.update(ScorePlotState, outline=Outline.DATA)
    app.settle().window.grab().save(str(HERE / "overview.png"))
    app.act("dark").open("wine").window.grab().save(str(HERE / "dark.png"))
    app.act("light").open("penguins").act("panels").window.resize(840, 720)
    app.workspace.change(lambda old: old.with_roles({"bill length (mm)": Role.IGNORED}))
    app.settle().tab("3d").press("Original features").board.grab().save(str(HERE / "3d.png"))
    app.open("penguins", "overview").window.resize(840, 600)
    frames = rotating(app.settle())
    (HERE / "rotating.gif").write_bytes(as_gif(frames, frames[::10], 70))
    kinds(app)
    app.act("panels").window.resize(900, 760)
    spectra(app)
    shapes(app)
    loading_table(app)
    app.close()
    walk_throughs()


if __name__ == "__main__":
    main()
