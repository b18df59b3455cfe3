#!/usr/bin/env python3
"""Try an installed or bundled pcaview, outside the checkout: smoke.py PROGRAM"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

_PNG, _PDF, _ZIP = b"\x89PNG", b"%PDF", b"PK\x03\x04"
# A command, the file it writes, and something that the file must hold.
_EXPORTS = (
    ("plot", "map.png", _PNG),
    ("plot", "map.svg", b"Gentoo"),
    ("plot", "map.pdf", _PDF),
    ("plot --view outliers", "outliers.png", _PNG),
    # These three are worked out in the child process.
    ("plot --view compare", "compare.svg", b"t-SNE"),
    ("plot --view cluster", "cluster.svg", b"ilhouette"),
    ("plot --view predict", "predict.svg", b"ccuracy"),
    ("tables", "tables.xlsx", _ZIP),
    ("tables --table scores", "scores.csv", b"PC1"),
    ("report", "report.html", b"Gentoo"),
    ("report", "report.pdf", _PDF),
    ("script", "script.py", b"sklearn"),
    ("script", "script.ipynb", b"nbformat"),
    ("script", "script.R", b"prcomp"),
    ("save", "project.pcaview", _ZIP),
)


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"Failed: {what}")
    print(f"ok  {what}", flush=True)


def smoke(program: Path, folder: str) -> None:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*arguments: str) -> bytes:
        command = [str(program), *arguments]
        return subprocess.check_output(command, cwd=folder, env=environment, timeout=120)

    expect(run("--version").startswith(b"pcaview "), "the version")
    expect(b"best-line" in run("lesson"), "the lessons")
    for command, name, sign in _EXPORTS:
        run(*command.split(), "penguins", "-o", name)
        expect(sign in Path(folder, name).read_bytes(), f"{command} -o {name}")
    for source in ("penguins", "project.pcaview"):
        share = json.loads(run("analyze", source, "--json"))["ratios"][0]
        expect(round(share, 3) == 0.688, f"analyze {source}")
    for source in ("scores.csv", "tables.xlsx"):
        expect(json.loads(run("analyze", source, "--json"))["rows"] == 344, f"analyze {source}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        smoke(Path(sys.argv[1]).absolute(), scratch)
