"""Reading a CSV file, beside a bare `read_csv`."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.common import best_times, duration, heading, line, verdict
from pcaview.data.load import load
from pcaview.data.source import Source


def table(rows: int, columns: int) -> str:
    values = 10 * np.random.default_rng(0).normal(size=(rows // 10, columns))
    header = ",".join(f"x{column}" for column in range(columns))
    body = pd.DataFrame(values).to_csv(index=False, header=False, float_format="%.4f")
    return f"{header}\n{body * 10}"


def untidy(text: str) -> str:
    """With semicolons, decimal commas, a title, and a word far down."""
    text = text.replace(",", ";").replace(".", ",")
    at = text.index("\n", len(text) * 3 // 4) + 1
    return f"Field measurements\n\n{text[:at]}broken{text[text.index(';', at) :]}"


def labelled(text: str) -> str:
    header, *lines = text.splitlines()
    rows = (f"s{row},{'abc'[row % 3]},{rest}\n" for row, rest in enumerate(lines))
    return f"name,group,{header}\n{''.join(rows)}"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        small, tall, messy, named, wide = (Path(name, f"{at}.csv") for at in range(5))
        text = table(1_000_000, 20)
        tall.write_text(text)
        messy.write_text(untidy(text))
        named.write_text(labelled(text))
        small.write_text(table(2_000, 20))
        wide.write_text(table(500, 20_000))
        heading("Reading", "pcaview", "`read_csv`", "Ratio", "Target")
        for title, path, peer, target in (
            ("2,000 × 20", small, partial(pd.read_csv, small), None),
            ("1,000,000 × 20", tall, partial(pd.read_csv, tall), 1.3),
            ("The same, untidy, against the clean file", messy, partial(pd.read_csv, tall), 2.5),
            ("The same, with labels and groups", named, partial(pd.read_csv, named), None),
            ("500 × 20,000", wide, partial(pd.read_csv, wide, low_memory=False), None),
        ):
            ours, theirs = best_times(partial(load, Source(path)), peer)
            aim = verdict(f"{target}×", ours / theirs <= target) if target else ""
            line(title, duration(ours), duration(theirs), f"{ours / theirs:.2f}×", aim)


if __name__ == "__main__":
    main()
