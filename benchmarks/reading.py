"""Times reading against pandas, and prints each figure beside its peer and its target.

Run from the project's root: python -m benchmarks.reading
"""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from pcaview.data.load import load
from pcaview.data.source import Source

REPEATS = 5


def table(rows: int, columns: int) -> str:
    values = 10 * np.random.default_rng(0).normal(size=(rows // 10, columns))
    header = ",".join(f"x{column}" for column in range(columns))
    body = pd.DataFrame(values).to_csv(index=False, header=False, float_format="%.4f")
    return f"{header}\n{body * 10}"


def untidy(text: str) -> str:
    """With semicolons, decimal commas, a title, and a word far down."""
    text = text.replace(",", ";").replace(".", ",")
    line = text.index("\n", len(text) * 3 // 4) + 1
    return f"Field measurements\n\n{text[:line]}broken{text[text.index(';', line) :]}"


def labelled(text: str) -> str:
    header, *lines = text.splitlines()
    rows = (f"s{row},{'abc'[row % 3]},{line}\n" for row, line in enumerate(lines))
    return f"name,group,{header}\n{''.join(rows)}"


def best_times(*works: Callable[[], object]) -> list[float]:
    """Taken in turns, so that a busy moment is no kinder to one than to another."""
    times = np.empty((REPEATS, len(works)))
    for turn, at in np.ndindex(times.shape):
        start = time.perf_counter()
        works[at]()
        times[turn, at] = time.perf_counter() - start
    return times.min(axis=0).tolist()


def peak_memory(path: Path) -> float:
    """As a multiple of the numbers' own size."""
    tracemalloc.start()
    size = load(Source(path)).numbers.nbytes
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / size


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small, tall, messy, named, wide = (Path(name, f"{at}.csv") for at in range(5))
        text = table(1_000_000, 20)
        tall.write_text(text)
        messy.write_text(untidy(text))
        named.write_text(labelled(text))
        small.write_text(table(2_000, 20))
        wide.write_text(table(500, 20_000))
        print(f"{'Table':34}{'pcaview':>10}{'read_csv':>10}{'Ratio':>8}{'Target':>8}")
        for title, path, peer, target in (
            ("2,000 × 20", small, partial(pd.read_csv, small), ""),
            ("1,000,000 × 20", tall, partial(pd.read_csv, tall), "1.3×"),
            ("  untidy, against the clean file", messy, partial(pd.read_csv, tall), "2.5×"),
            ("  with labels and groups", named, partial(pd.read_csv, named), ""),
            ("500 × 20,000", wide, partial(pd.read_csv, wide, low_memory=False), ""),
        ):
            ours, theirs = best_times(partial(load, Source(path)), peer)
            print(f"{title:34}{ours:9.3f}s{theirs:9.3f}s{ours / theirs:7.2f}×{target:>8}")
        print(f"Peak memory at 1,000,000 × 20: {peak_memory(tall):.1f}× the numbers; target 2×")


if __name__ == "__main__":
    main()
