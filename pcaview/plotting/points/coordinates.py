"""Where the points are. A drawing only describes that, so it costs the same for any number."""

from dataclasses import dataclass, field, replace

import numpy as np

from pcaview.core.arrays import Indices, Matrix, Vector


@dataclass(frozen=True, eq=False)
class Points:
    """`matrix @ array + offset`, whose rows are right, up and, in 3D, towards the eye."""

    array: Matrix  # (2 or 3, rows)
    matrix: Matrix = field(default_factory=lambda: np.eye(2))
    offset: Vector | float = 0
    start: Matrix | None = None  # while the points move: the array that they are coming from
    share: float = 1  # of the way from `start`

    def __len__(self) -> int:
        return self.array.shape[1]

    def __getitem__(self, rows: Indices | list[int] | slice) -> Matrix:
        some = self.array[:, rows]
        if self.start is not None:
            some = some + (self.start[:, rows] - some) * np.float32(1 - self.share)
        some = self.matrix.astype(some.dtype) @ some
        some += np.asarray(self.offset, some.dtype).reshape(-1, 1)
        return some

    @property
    def key(self) -> tuple[object, ...]:
        """For a Memo."""
        numbers = self.matrix.tobytes(), np.asarray(self.offset).tobytes(), self.share
        return self.array, self.start, *numbers

    def mapped(self, matrix: Matrix, offset: Vector | float = 0) -> "Points":
        moved = matrix @ np.broadcast_to(self.offset, len(self.matrix)) + offset
        return replace(self, matrix=matrix @ self.matrix, offset=moved)

    def scaled(self, scale: Vector, offset: Vector) -> "Points":
        """The first two coordinates, as from data to pixels."""
        return self.mapped(np.eye(2, len(self.matrix)) * scale[:, None], offset)
