import itertools

import numpy as np
import pytest

from pcaview.data.load import load
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role


class Tidy:
    """Twelve rows of three measurements, for a test to spoil."""

    names = ("length", "width", "mass")
    values = np.random.default_rng(3).normal([20, 50, 90], 4, (12, 3)).round(2)

    def lines(self, separator=",", labelled=False, header=True):
        rows = [list(self.names), *([f"{value:.2f}" for value in row] for row in self.values)]
        if labelled:
            rows = [[f"s{at}" if at else "name", *row] for at, row in enumerate(rows)]
        return [separator.join(row) for row in rows[not header :]]

    def check(self, table, names=names):
        features = [name for name in table.names if table.roles[name] is Role.FEATURE]
        assert features == list(names)
        np.testing.assert_allclose(np.transpose([table.values(n) for n in features]), self.values)


@pytest.fixture
def tidy():
    return Tidy()


@pytest.fixture
def write(tmp_path):
    count = itertools.count()

    def write(content):
        if isinstance(content, list):
            content = "".join(f"{line}\n" for line in content)
        path = tmp_path / f"table{next(count)}.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    """Loads bytes, text or a list of lines. The file is always called .csv."""

    def read(content, joined=None, **reading):
        return load(
            Source(write(content), reading=Reading(**reading), joined=joined and write(joined))
        )

    return read
