"""A single photograph, put together again from the reconstructions of its patches."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from pcaview.core.arrays import Matrix
from pcaview.model.display.feature_layout import ImageFeatures
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.reconstruction import reconstructor
from pcaview.runtime.formatting import counted, number


@dataclass(frozen=True, eq=False)
class Compression:
    k: int
    picture: NDArray[np.uint8]  # (height, width, channels)
    stored: int  # numbers: the scores, the components, and the mean of each feature
    cells: int  # numbers in the original
    error: float  # root mean squared, on a scale of 0 to 255

    @property
    def ratio(self) -> float:
        return self.cells / self.stored

    @property
    def sentences(self) -> str:
        needs = f"With {counted(self.k, 'component')}, the picture needs {self.stored:,} numbers"
        ratio = (
            f"the compression ratio is {number(self.ratio, 2)} to 1"
            if self.ratio > 1
            else "it is not compressed at all"
        )
        return (
            f"{needs} instead of {self.cells:,}, so {ratio}. The root mean squared error of a "
            f"pixel value is {self.error:.1f}, on a scale from 0 to 255."
        )


def original(snapshot: Snapshot, pixels: ImageFeatures) -> NDArray[np.uint8]:
    return _assembled(snapshot, pixels, snapshot.table.numbers[:, pixels.positions])


def compressed(snapshot: Snapshot, pixels: ImageFeatures, whole: NDArray[np.uint8]) -> Compression:
    """From k components. `whole` is the original. Patches that a filter left out are black."""
    analysis, k = snapshot.analysis, snapshot.k
    pca, data = analysis.pca, analysis.data
    patches = np.zeros((snapshot.table.rows, len(pixels.background)), np.float32)
    patches[data.rows] = pixels.flat(
        data.inverse_transform(pca.inverse_transform(pca.transform(data.x, k)))
    )
    picture = _assembled(snapshot, pixels, patches)
    error = np.sqrt(np.square(picture.astype(np.int32) - whole).mean())
    return Compression(k, picture, reconstructor(analysis, 0).stored(k), whole.size, float(error))


def _assembled(
    snapshot: Snapshot, pixels: ImageFeatures, patches: Matrix | NDArray[np.float32]
) -> NDArray[np.uint8]:
    assert snapshot.table.reading.photograph
    (width, height), side = snapshot.table.reading.photograph, pixels.width
    low, high = pixels.levels
    values = np.nan_to_num((patches.astype(np.float32) - low) * (255 / (high - low)), copy=False)
    lines = values.clip(0, 255).round().astype(np.uint8)
    lines = lines.reshape(-1, -(-width // side), side, side * pixels.channels).swapaxes(1, 2)
    picture = lines.reshape(len(lines) * side, -1, pixels.channels)
    return np.ascontiguousarray(picture[:height, :width])
