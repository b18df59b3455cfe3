"""The 3D spin, the grand tour and the rotating line as a GIF that loops without a jump."""

import io
import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from PySide6.QtCore import QRectF

from pcaview.core import projection_plane
from pcaview.export.figure import Figure
from pcaview.export.files import kind_of, save_bytes
from pcaview.export.offscreen import on_gui_thread
from pcaview.export.rendering import INCH, PAGE_SIZES, PageSize, as_image
from pcaview.live.workspace import UndoStep
from pcaview.model.document.scene import Plane
from pcaview.model.snapshot import Snapshot
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.theme import LIGHT, Theme
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError
from pcaview.views.score_plot import ScorePlotView, tour_space

FRAMES, _FRAME_MILLISECONDS = 250, 40  # a GIF counts in hundredths of a second
_TOUR_SECONDS = 6  # of the window's tour, which the GIF plays forwards and then backwards
_WIDTH = 800  # pixels
_MOST_PIXELS = 1920 * 1080  # Pillow holds every frame in memory until it has the last
_PALETTE_FRAMES = 6

Motion = Callable[[float], dict[str, Any]]  # from an angle round the loop to the frame's options


def _spin(snapshot: Snapshot) -> Motion:
    if len(snapshot.axes) < 3:
        raise UserError("The 3D view needs three components, and this table has only two.")
    azimuth, elevation = snapshot.scene.scatter_3d.camera
    return lambda angle: {"camera": (azimuth + angle, elevation)}


def _rotating_line(snapshot: Snapshot) -> Motion:
    # A whole rotation, because after half of one the projections are mirrored.
    return lambda angle: {"angle": (snapshot.scene.axis.angle or 0) + angle}


def _tour(snapshot: Snapshot) -> Motion:
    space = tour_space(snapshot)

    def plane(angle: float) -> dict[str, Any]:
        basis = projection_plane.tour(space, _TOUR_SECONDS * (1 - math.cos(angle)) / 2)
        return {"plane": Plane(snapshot.features, basis)}

    return plane


_MOTIONS = {"3d": _spin, "axis": _rotating_line, "map": _tour, "overview": _tour}


@dataclass(frozen=True)
class _Animation(Figure):
    @property
    def subject(self) -> str:
        return "Grand tour of the scores" if _MOTIONS[self.view] is _tour else super().subject

    def draw_frame(self, options: dict[str, Any], canvas: Canvas, area: QRectF) -> None:
        self.renderer.workspace.set_options(UndoStep.QUIET, **options)
        self.draw(canvas, area)


def gif_size(page_size: PageSize = PAGE_SIZES["page"]) -> PageSize:
    """At a resolution that suits a screen."""
    return replace(page_size, dpi=max(round(_WIDTH / page_size.width * INCH), 1))


def save_animation(figure: Figure, path: Path, page_size: PageSize, theme: Theme = LIGHT) -> None:
    kind_of(path, "An animation", [".gif"])
    if figure.view not in _MOTIONS:
        raise UserError("Only the views 3d, map, overview and axis can be saved as a GIF.")
    width, height = page_size.pixels.width(), page_size.pixels.height()
    if width * height > _MOST_PIXELS:
        raise UserError(
            f"A GIF of {width:,} × {height:,} pixels is too large. The most is 1,920 × 1,080, so "
            "lower the size or the resolution."
        )
    animation = _Animation(figure.snapshot, figure.captioned, figure.footnoted)
    frame = _frame_maker(animation, figure.page(page_size), theme)
    samples = [frame(at * FRAMES // _PALETTE_FRAMES) for at in range(_PALETTE_FRAMES)]

    def frames() -> Iterator[Image.Image]:
        for at in range(FRAMES):
            progress.report("Drawing the frames", at / FRAMES)
            yield frame(at)

    save_bytes(figure.snapshot, path, as_gif(frames(), samples, _FRAME_MILLISECONDS))


def as_gif(frames: Iterable[Image.Image], samples: list[Image.Image], milliseconds: int) -> bytes:
    """All frames have the colours of the `samples`, since a palette for each would flicker."""
    palette, file = _palette(samples), _ReportingBuffer()
    indexed = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    next(indexed).save(
        file, "GIF", save_all=True, append_images=indexed, duration=milliseconds, loop=0
    )
    return file.getvalue()


def _frame_maker(
    animation: _Animation, page_size: PageSize, theme: Theme
) -> Callable[[int], Image.Image]:
    motion = _MOTIONS[animation.view](animation.snapshot)
    options = [motion(math.tau * at / FRAMES) for at in range(FRAMES)]
    view = on_gui_thread(lambda: animation.renderer)
    if isinstance(view, ScorePlotView):
        view.tour_planes = [each["plane"].basis for each in options[: FRAMES // 2 + 1 : 5]]

    def frame(at: int) -> Image.Image:
        image = as_image(page_size, partial(animation.draw_frame, options[at]), theme)
        animation.workspace.forget_unused()
        size = image.width(), image.height()
        return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "BGRX")

    return frame


def _palette(samples: list[Image.Image]) -> Image.Image:
    # Fewer than 256, since Pillow needs a spare colour for the pixels that do not change.
    sheet = Image.fromarray(np.vstack([*map(np.asarray, samples)]))
    palette = sheet.quantize(160, Image.Quantize.FASTOCTREE)
    # Pillow matches colours only roughly, which would turn a white background grey.
    corner, colors = samples[0].crop((0, 0, 1, 1)), palette.getpalette() or []
    index = corner.quantize(palette=palette, dither=Image.Dither.NONE).tobytes()[0]
    colors[3 * index : 3 * index + 3] = corner.tobytes()
    palette.putpalette(colors)
    return palette


class _ReportingBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        progress.report("Writing")
        return super().write(data)
