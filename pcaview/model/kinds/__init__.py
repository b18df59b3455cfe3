"""Kinds of table: the evidence for each, and the options that its field would choose."""

from pcaview.model.kinds.categories import Categorical
from pcaview.model.kinds.compositions import Compositions
from pcaview.model.kinds.counts import Counts
from pcaview.model.kinds.images import Images
from pcaview.model.kinds.intensities import Intensities
from pcaview.model.kinds.kind import Kind, Measurements
from pcaview.model.kinds.ratings import Ratings
from pcaview.model.kinds.spectra import Spectra

MEASUREMENTS = "measurements"
# Where the evidence for two is equally strong, the earlier one is chosen.
KINDS: dict[str, type[Kind]] = {
    MEASUREMENTS: Measurements,
    "images": Images,
    "spectra": Spectra,
    "compositions": Compositions,
    "counts": Counts,
    "intensities": Intensities,
    "ratings": Ratings,
    "categories": Categorical,
}
