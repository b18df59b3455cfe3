"""Page sizes, and a drawing as the bytes of a PNG, a TIFF, an SVG or a PDF."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from html import escape
from io import BytesIO

from PySide6.QtCore import QBuffer, QMarginsF, QRectF, QSize, QSizeF
from PySide6.QtGui import QFontInfo, QImage, QPageSize, QPaintDevice, QPainter, QPdfWriter

from pcaview.export.offscreen import record_drawing
from pcaview.plotting.canvas import Drawing
from pcaview.plotting.rendering.recording import replay
from pcaview.plotting.theme import LIGHT, TextStyle, Theme, font
from pcaview.runtime.errors import UserError

INCH = 25.4  # millimetres
_TIGHT = 0.56  # of the room that a drawing likes, in which it can still be read
_MOST_PIXELS = 150e6
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_PIECE = re.compile(rb"(?s).{1,1000000}.*?(?:/>\s*</g>|\Z)")

Page = Sequence[Drawing]  # each is recorded by itself, in order


@dataclass(frozen=True)
class PageSize:
    width: float  # millimetres
    height: float
    dpi: int  # of a PNG or a TIFF
    points: float  # the size of ordinary text; smaller, if the drawing would not fit otherwise
    least: tuple[float, float] = (420, 340)  # of our pixels, in which any view lays out well

    @property
    def area(self) -> QRectF:
        """In the pixels that views lay themselves out in."""
        wanted = TextStyle.BODY.value[0] / (self.points / 72 * INCH)
        scale = max(wanted, self.least[0] / self.width, self.least[1] / self.height)
        return QRectF(0, 0, self.width * scale, self.height * scale)

    @property
    def actual_points(self) -> float:
        return TextStyle.BODY.value[0] * self.width / self.area.width() * 72 / INCH

    def with_font_size(self, points: float) -> "PageSize":
        """With text of exactly this size. Raises UserError if that leaves no room for a plot."""
        tight = replace(self, points=points, least=(self.least[0] * _TIGHT, self.least[1] * _TIGHT))
        if (largest := tight.actual_points) < points - 1e-6:
            raise UserError(
                f"Text of {points:g} pt does not fit in a figure of {self.width:.0f} × "
                f"{self.height:.0f} mm. The largest size that fits is "
                f"{math.floor(largest * 2) / 2:g} pt. Make the figure larger or the text smaller."
            )
        return tight

    @property
    def pixels(self) -> QSize:
        return (QSizeF(self.width, self.height) * (self.dpi / INCH)).toSize()


PAGE_SIZES = {
    "column": PageSize(85, 85, 600, 6.5),
    "page": PageSize(170, 127, 300, 8),
    "slide": PageSize(1920 / 144 * INCH, 1080 / 144 * INCH, 144, 13),
}


def as_image(page_size: PageSize, draw: Drawing, theme: Theme = LIGHT) -> QImage:
    width, height = page_size.pixels.width(), page_size.pixels.height()
    if width * height > _MOST_PIXELS or max(width, height) > 32_000:
        raise UserError(
            f"An image of {width:,} × {height:,} pixels is too large. Lower the size or the "
            "resolution."
        )
    image = QImage(page_size.pixels, QImage.Format.Format_RGB32)
    if image.isNull():
        raise MemoryError
    image.fill(theme.background)
    _print(image, width, page_size, [[draw]], theme)
    image.setDotsPerMeterX(round(page_size.dpi / INCH * 1000))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    return image


def as_png(page_size: PageSize, draw: Drawing, theme: Theme = LIGHT) -> bytes:
    buffer = _buffer()
    as_image(page_size, draw, theme).save(buffer, "PNG", 80)  # type: ignore[call-overload]
    return bytes(buffer.data().data())


def as_tiff(page_size: PageSize, draw: Drawing, theme: Theme = LIGHT) -> bytes:
    """RGB with LZW compression, which is what journals ask for."""
    from PIL import Image

    image, file = as_image(page_size, draw, theme), BytesIO()
    pixels = Image.frombytes(
        "RGB", (image.width(), image.height()), image.constBits(), "raw", "BGRX"
    )
    pixels.save(file, "TIFF", compression="tiff_lzw", dpi=(page_size.dpi, page_size.dpi))
    return file.getvalue()


def as_svg(page_size: PageSize, draw: Drawing, theme: Theme = LIGHT) -> bytes:
    from PySide6.QtSvg import QSvgGenerator

    buffer, svg = _buffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # Tiny cannot clip
    svg.setOutputDevice(buffer)
    svg.setResolution(round(10 * INCH))
    svg.setSize((QSizeF(page_size.width, page_size.height) * 10).toSize())
    svg.setViewBox(page_size.area)
    _print(svg, page_size.area.width(), page_size, [[draw]], theme)
    return b"".join(_tidied(buffer.data().data()))


def as_pdf(page_size: PageSize, draw: Drawing, theme: Theme = LIGHT) -> bytes:
    return as_pages(page_size, [[draw]], theme)


def as_pages(page_size: PageSize, pages: Sequence[Page], theme: Theme = LIGHT) -> bytes:
    buffer = _buffer()
    pdf, size = QPdfWriter(buffer), QSizeF(page_size.width, page_size.height)
    pdf.setCreator("pcaview")
    pdf.setPageSize(
        QPageSize(size, QPageSize.Unit.Millimeter, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    pdf.setPageMargins(QMarginsF())
    _print(pdf, pdf.width(), page_size, pages, theme)
    return bytes(buffer.data().data())


def _print(
    device: QPaintDevice, width: float, page_size: PageSize, pages: Sequence[Page], theme: Theme
) -> None:
    """`width` is the page's, in the device's own units."""
    painter, scale = QPainter(device), width / page_size.area.width()
    try:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for number, page in enumerate(pages):
            if number and isinstance(device, QPdfWriter):
                device.newPage()
            painter.resetTransform()
            painter.scale(scale, scale)
            painter.fillRect(page_size.area.adjusted(-1, -1, 1, 1), theme.background)
            for draw in page:
                replay(record_drawing(draw, page_size.area, theme), painter)
    except BaseException:
        painter.end()
        raise
    del painter  # which finishes the file as `end` would, but lets go of the GIL meanwhile


def _tidied(svg: bytes | bytearray | memoryview) -> Iterator[bytes]:
    """Qt repeats the font and the clip for every mark, and names no real font nor a fallback."""
    # In pieces that end with a mark, since a pattern holds the GIL while it searches.
    pieces = [_without_repeats(found[0].decode(errors="replace")) for found in _PIECE.finditer(svg)]
    used = {name for piece in pieces for name in re.findall(r'clip-path="url\(#(\w+)', piece)}
    body = font(TextStyle.BODY)
    real = escape(QFontInfo(body).family())
    for piece in pieces:
        piece = re.sub(
            r'(?s)<clipPath id="(\w+)">.*?</clipPath>\s*', lambda m: m[0] * (m[1] in used), piece
        )
        piece = piece.replace(f'font-family="{body.family()}"', f'font-family="{real}"')
        yield re.sub(r'(<text [^>]*font-family="[^"]*)"', r'\1, sans-serif"', piece).encode()


def _without_repeats(svg: str) -> str:
    svg = re.sub(r"(<g [^>]*?)\s+font-family=[^>]*>", r"\1>", _NOT_XML.sub("", svg))
    svg = svg.replace(' transform="matrix(1,0,0,1,0,0)"', "")
    for _ in range(2):  # an empty group, then the clip around it
        svg = re.sub(r"<g [^>]*>\s*</g>\s*", "", svg)
    return svg


def _buffer() -> QBuffer:
    # Made in memory and written by Python, since Qt does not say when a disk is full.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer
