"""Made-up tables, fair timing, and one way to print a result."""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

from pcaview.core.arrays import Matrix

FOLDER = Path(tempfile.gettempdir(), "pcaview-benchmarks")


def numbers(rows: int, columns: int, seed: int = 0) -> Matrix:
    """Twelve factors of falling strength, with noise, in unequal units."""
    random, factors = np.random.default_rng(seed), min(12, columns // 2)
    mixing = random.normal(size=(factors, columns)) * 0.85 ** np.arange(factors)[:, None]
    x = random.normal(size=(rows, factors)) @ mixing
    x += 0.5 * random.standard_normal(x.shape, np.float32)
    x *= random.uniform(0.5, 5, columns)
    x += random.uniform(-20, 20, columns)
    return x


def table_file(
    rows: int, columns: int, groups: int = 3, missing: float = 0, labels: bool = False
) -> Path:
    """A CSV file with a column of groups. It is kept for the next run."""
    path = FOLDER / f"{rows}x{columns}-{groups}-{missing}-{labels:d}.csv"
    if not path.exists():
        FOLDER.mkdir(exist_ok=True)
        part, random = min(rows, 100_000), np.random.default_rng(1)
        x, codes = numbers(part, columns), random.integers(groups, size=part)
        x[:, : columns // 2] += 4 * (codes % 3)[:, None]
        x[random.random(x.shape) < missing] = np.nan
        table = (
            pd.DataFrame(x.round(4)).add_prefix("x").assign(group=[f"g{code}" for code in codes])
        )
        header, *lines = table.to_csv(index=False).splitlines(keepends=True)
        with (draft := path.with_suffix(".part")).open("w") as file:
            file.write("name," * labels + header)
            for start in range(0, rows, part):  # the same rows again: only their count matters here
                file.writelines(
                    f"row {start + at}," * labels + line for at, line in enumerate(lines)
                )
        draft.rename(path)
    return path


def best_times(*works: Callable[[], object], repeats: int = 5) -> list[float]:
    """Taken in turns, so that a busy moment is no kinder to one than to another."""
    times = np.zeros((repeats, len(works)))
    for turn, at in np.ndindex(times.shape):
        # After a product, BLAS's threads spin for a while on the cores that the next one needs.
        time.sleep(0.15 * (times.sum() > 0.02 * (turn + 1)))
        start = time.perf_counter()
        works[at]()
        times[turn, at] = time.perf_counter() - start
    return times.min(axis=0).tolist()


def heading(*titles: str) -> None:
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}", flush=True)


def line(*cells: object) -> None:
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def duration(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.{int(seconds < 0.02)}f} ms"


def shape(rows: int, columns: int) -> str:
    return f"{rows:,} × {columns:,}"


def verdict(target: str, met: bool) -> str:
    return target if met else f"{target}: **missed**"


def race(title: str, ours: float, theirs: float, target: float | None) -> None:
    """A line for a table headed: what, pcaview, the peer, speed-up, target."""
    aim = verdict(f"{target:g}×", theirs / ours >= target) if target else ""
    line(title, duration(ours), duration(theirs), f"{theirs / ours:.1f}×", aim)
