import threading

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from pcaview.core.arrays import block_slices
from pcaview.core.pca import fit
from pcaview.runtime import progress, threads
from pcaview.runtime.threads import for_each, parallel_map


def blas_threads():
    return next(each["num_threads"] for each in threadpool_info() if "numpy" in each["filepath"])


@given(st.integers(0, 10**6), st.integers(0, 10**5), st.integers(50, 5000))
def test_cuts_are_even_and_cover_every_row_once(rows, columns, least):
    parts = block_slices(rows, columns, least)
    assert [0, *(part.stop for part in parts)] == [*(part.start for part in parts), rows]
    sizes = {part.stop - part.start for part in parts}
    assert 0 not in sizes and max(sizes, default=0) - min(sizes, default=0) <= 1


@pytest.mark.parametrize("shape", [(60_000, 8), (40, 12_000)])
def test_a_fit_is_the_same_on_any_number_of_cores(monkeypatch, shape):
    x, fits = np.random.default_rng(0).normal(size=shape), []
    for count in (1, 5):
        monkeypatch.setattr(threads, "CORES", count)
        fits.append(fit(x).eigenvalues)
    assert np.array_equal(*fits)


def test_cancelling_drops_the_parts_not_begun():
    done = []

    def cancel(doing, fraction):
        if fraction:
            raise progress.Cancelled

    with progress.watched_by(cancel), pytest.raises(progress.Cancelled):
        for_each(lambda part: done.append(threading.Event().wait(0.01)), range(1000), "Testing")
    assert len(done) < 500


def test_blas_gets_its_threads_back_from_the_last_to_finish():
    if not any("numpy" in each["filepath"] for each in threadpool_info()):
        pytest.skip("this numpy has no BLAS of its own")
    with threadpool_limits(2):
        first, second = (parallel_map(lambda part: 1 / part, [1, 2, 0], "") for _ in range(2))
        assert (next(first), next(second)) == (1, 1)
        first.close()
        assert blas_threads() == 1
        with pytest.raises(ZeroDivisionError):
            list(second)
        assert blas_threads() == 2
