"""The ways to normalise the rows. The window, the command line and projects offer all of these."""

from pcaview.model.preprocessing.normalizations.base import Normalization
from pcaview.model.preprocessing.normalizations.clr import CenteredLogRatio
from pcaview.model.preprocessing.normalizations.hellinger import Hellinger
from pcaview.model.preprocessing.normalizations.median import DivideByMedian
from pcaview.model.preprocessing.normalizations.msc import ScatterCorrection
from pcaview.model.preprocessing.normalizations.snv import StandardNormalVariate
from pcaview.model.preprocessing.normalizations.total import DivideByTotal
from pcaview.model.preprocessing.normalizations.vst import SizeFactors

NORMALIZATIONS: dict[str, type[Normalization]] = {
    "total": DivideByTotal,
    "median": DivideByMedian,
    "vst": SizeFactors,
    "clr": CenteredLogRatio,
    "hellinger": Hellinger,
    "snv": StandardNormalVariate,
    "msc": ScatterCorrection,
}
