"""Images: each row is a picture, and each column is one of its pixels."""

from functools import cached_property
from typing import Any

from pcaview.core.scaling import Scaling
from pcaview.data.pixels import is_pixel, shape_of
from pcaview.model.kinds.kind import Evidence, Kind

_FEWEST_COLUMNS, _LEAST_SHARE = 64, 0.9
_GLANCE = 50  # names: if none of these is a pixel's, the rest need not be read
_SMOOTH = 0.3  # the correlation between neighbouring pixels
_PHOTOGRAPH_COMPONENTS = 10


class Images(Kind):
    label = "Images"
    because = "its columns are pixels, which all have the same unit"
    treatment = "centred but not standardised"
    other_columns = "not a pixel"

    def evidence(self) -> Evidence:
        if self.profile.table.reading.picture_size:
            return Evidence.STRONG
        if len(self._pixels) < _FEWEST_COLUMNS:
            return Evidence.NONE
        # Names such as r1c1 are also given to the wells of a plate, or the items of a survey.
        named = self._pixels[0].lower().startswith("p")
        smooth = named or self.profile.neighbour_correlation(self._pixels) >= _SMOOTH
        return Evidence.STRONG if smooth else Evidence.WEAK

    def features(self) -> list[str]:
        return self._pixels or self.profile.numbers

    def defaults(self) -> dict[str, Any]:
        defaults = {"scaling": Scaling.CENTER, "arrows": 0}  # the loadings are drawn as images
        if self.profile.table.reading.photograph:
            return defaults | {"view": "rebuild", "keep": _PHOTOGRAPH_COMPONENTS}
        return defaults

    @cached_property
    def _pixels(self) -> list[str]:
        """The columns that are named as the pixels of a whole image, if nearly all are."""
        names = self.profile.numbers
        pixels = list(filter(is_pixel, names)) if any(map(is_pixel, names[:_GLANCE])) else []
        return pixels if len(pixels) >= _LEAST_SHARE * len(names) and shape_of(pixels) else []
