"""Counts, mixed tables and PERMANOVA, beside the tools of their fields.

The peers are optional: R with DESeq2, prince and scikit-bio.
"""

import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from shutil import which

import numpy as np
import pandas as pd

from benchmarks.common import FOLDER, best_times, duration, heading, line, numbers, race
from pcaview.core.inference.permutation import permanova

DESEQ2 = """
suppressMessages(library(DESeq2))
x <- vst(as.matrix(read.csv(commandArgs(TRUE)[1], row.names = 1)))
print(summary(prcomp(t(x[order(-rowVars(x))[1:500], ]))))
"""
PRINCE = """
import sys, pandas, prince
table = pandas.read_csv(sys.argv[1])
print(prince.FAMD(n_components=5).fit(table).eigenvalues_)
"""


def counts_file(genes: int, samples: int) -> Path:
    random, path = np.random.default_rng(genes), FOLDER / f"counts-{genes}x{samples}.csv"
    means = np.exp(random.normal(2.5, 3, (genes, 1))) * random.uniform(0.5, 2, samples)
    x = random.poisson(means * random.gamma(15, 1 / 15, means.shape))
    names = [f"ENSG{at:011}" for at in range(genes)]
    pd.DataFrame(x, pd.Index(names, name="gene")).add_prefix("sample_").to_csv(path)
    return path


def mixed_file(rows: int, columns: int) -> tuple[Path, str]:
    """With the names of its columns."""
    x, path = numbers(rows, 2 * columns, rows), FOLDER / f"mixed-{rows}x{columns}.csv"
    table = pd.DataFrame(x[:, :columns].round(4)).add_prefix("x")
    for at, values in enumerate(x[:, columns:].T):
        table[f"c{at}"] = pd.qcut(values, 3 + at % 4, [*"ABCDEF"][: 3 + at % 4])
    table.to_csv(path, index=False)
    return path, ",".join(table.columns)


def run(*command: object) -> None:
    subprocess.run([*map(str, command)], check=True, capture_output=True)


def compare(title: str, ours: list[object], peer: list[object] | None, target: int) -> None:
    analyze = partial(run, sys.executable, "-m", "pcaview", "analyze", *ours)
    if peer:
        race(title, *best_times(analyze, partial(run, *peer), repeats=3), target)
    else:
        line(title, duration(*best_times(analyze, repeats=3)), "not installed", "", "")


def race_permanova(rows: int, columns: int, groups: int) -> None:
    from scipy.spatial.distance import pdist
    from skbio.stats import distance

    x, codes = numbers(rows, columns), np.arange(rows) % groups
    distances = distance.DistanceMatrix(pdist(x))
    times = best_times(partial(permanova, x, codes), partial(distance.permanova, distances, codes))
    race(f"PERMANOVA, {rows:,} × {columns}, {groups} groups (scikit-bio)", *times, 10)


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    heading("Job", "pcaview", "Peer", "Speed-up", "Target")
    (script := FOLDER / "deseq2.R").write_text(DESEQ2)
    loads = ["Rscript", "-e", "library(DESeq2)"]
    deseq2 = which("Rscript") and not subprocess.run(loads, capture_output=True).returncode
    for genes, samples in ((38_000, 8), (20_000, 100)):
        path = counts_file(genes, samples)
        peer = ["Rscript", script, path] if deseq2 else None
        compare(f"Counts, {genes:,} × {samples} (DESeq2)", [path], peer, 5)
    for rows, columns in ((200_000, 10), (5000, 6)):
        path, names = mixed_file(rows, columns)
        peer = [sys.executable, "-c", PRINCE, path] if find_spec("prince") else None
        title = f"{rows:,} rows, {columns} numbers and {columns} categories (prince)"
        compare(title, [path, "--features", names], peer, 3)
    if find_spec("skbio"):
        race_permanova(2000, 30, 3)
        race_permanova(6000, 100, 5)


if __name__ == "__main__":
    main()
