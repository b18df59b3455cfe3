"""The ways to normalise the rows. The window, the command line and projects offer all of these."""

from pcaview.model.preprocessing.normalizations.base import Normalization
from pcaview.model.preprocessing.normalizations.snv import StandardNormalVariate
from pcaview.model.preprocessing.normalizations.total import DivideByTotal

NORMALIZATIONS: dict[str, type[Normalization]] = {
    "total": DivideByTotal,
    "snv": StandardNormalVariate,
}
