"""One picture file as an array: upright, opaque, of a given size, and on a scale of 0 to 255."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import Lock

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from pcaview.data.pixels import Shape

MOST_PIXELS = 120_000_000
_TOO_LARGE = f"it has more than {MOST_PIXELS // 10**6} million pixels, which is the limit"
# Some of Pillow's other formats start another program.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "TIFF", "WEBP", "AVIF")
_DEEP = ("I", "F")  # the first letter of the modes with more than 8 bits
_GREY = ("1", "L", "LA", "La")
_LARGE = 25_000_000  # pixels; such pictures are decoded one at a time, to bound the memory
_one_large_picture = Lock()

Image.MAX_IMAGE_PIXELS = MOST_PIXELS
# Pillow warns of damaged metadata, and of sizes that `_opened` checks for itself.
warnings.filterwarnings("ignore", module=r"PIL\.")


class Unreadable(Exception):
    """Its text gives the reason, and follows "because" and begins with "it"."""


def shape_in_header(path: Path) -> Shape:
    with _opened(path) as image:
        width, height = image.size[::-1] if _lies_on_its_side(image) else image.size
        return Shape(height, width, 1 if image.mode in _GREY or image.mode[0] in _DEEP else 3)


def decoded(path: Path, shape: Shape) -> NDArray[np.float32]:
    """(height, width, channels). A picture with other proportions is cropped about its centre."""
    with _opened(path) as image:
        # A JPEG can be decoded at a half, a quarter or an eighth of its size, which is far quicker.
        wanted = shape.width, shape.height
        image.draft(None, wanted[::-1] if _lies_on_its_side(image) else wanted)
        with _one_large_picture if image.width * image.height > _LARGE else nullcontext():
            ImageOps.exif_transpose(image, in_place=True)
            small = _fitted(_opaque(image), shape)
    if small.mode != "F":
        small = small.convert("RGB" if shape.channels > 1 else "L")
    return np.broadcast_to(np.atleast_3d(np.asarray(small, np.float32)), shape)


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    """Only the header has been read."""
    try:
        if not path.is_file():
            raise Unreadable("it could not be opened")
        with Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Unreadable(_TOO_LARGE)
            yield image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise Unreadable(_TOO_LARGE) from None
    except PermissionError:
        raise Unreadable("it could not be opened") from None
    except (Unreadable, MemoryError):
        raise
    except Exception:  # Pillow's decoders raise errors of many types for a damaged file
        raise Unreadable("it is damaged or in a format that pcaview does not read") from None


def _lies_on_its_side(image: Image.Image) -> bool:
    """Whether the EXIF orientation swaps the width and the height that Pillow reports."""
    if image.format == "TIFF":  # whose size Pillow has already corrected
        return False
    # The base class's method reads the header alone, but that of a PNG decodes the whole picture.
    return Image.Image.getexif(image).get(ExifTags.Base.Orientation) in (5, 6, 7, 8)


def _opaque(image: Image.Image) -> Image.Image:
    """In the mode L, RGB or F. Transparent parts are white."""
    if image.mode[0] in _DEEP:
        values = np.nan_to_num(np.asarray(image, np.float32), posinf=1, neginf=0)
        if "transparency" in image.info:
            values[values == image.info["transparency"]] = 65535
        return Image.fromarray(values * 255 if image.mode == "F" else values / 257)
    if image.has_transparency_data:
        white = Image.new("RGBA", image.size, "white")
        return Image.alpha_composite(white, image.convert("RGBA")).convert("RGB")
    mode = "L" if image.mode in _GREY else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _fitted(image: Image.Image, shape: Shape) -> Image.Image:
    scale = min(image.width / shape.width, image.height / shape.height)
    left = max(image.width - scale * shape.width, 0) / 2
    top = max(image.height - scale * shape.height, 0) / 2
    box = left, top, image.width - left, image.height - top
    # Unlike Lanczos and bicubic filters, this one gives no values outside the range.
    return image.resize((shape.width, shape.height), Image.Resampling.HAMMING, box, reducing_gap=3)
