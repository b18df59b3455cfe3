"""A script that gives the window's numbers without pcaview."""

import json
from itertools import count
from pathlib import Path

from pcaview.export.delimited import delimited
from pcaview.export.files import kind_of, save_bytes
from pcaview.export.script import python, r
from pcaview.export.script.plan import Section, plan_of
from pcaview.model.frame import Frame


def save_script(frame: Frame, path: Path) -> str:
    """Returns a sentence about the table that was written beside it, if one had to be."""
    kind = kind_of(path, "A script", [".py", ".ipynb", ".R"])
    plan, folder, remark = plan_of(frame, for_r=kind == ".R"), path.absolute().parent, ""
    if plan.file:
        data = plan.file.path
    else:
        table = "".join(delimited(plan.beside)).encode(errors="replace")
        data = _free_name(folder, path.stem, table)
        if not data.exists():
            save_bytes(frame, data, table)
        remark = f"It reads {data.name}, which was written beside it."
    if kind == ".R":
        text = _commented(r.sections(plan, data))
    elif kind == ".py":
        text = _commented(python.sections(plan, data, folder, notebook=False))
    else:
        text = _notebook(python.sections(plan, data, folder, notebook=True))
    save_bytes(frame, path, text.encode(errors="replace"))
    return remark


def _free_name(folder: Path, stem: str, contents: bytes) -> Path:
    """The user did not choose this name, so no other file may be lost to it."""

    def usable(path: Path) -> bool:
        try:
            return path.stat().st_size == len(contents) and path.read_bytes() == contents
        except OSError:
            return not path.exists()

    names = (folder / f"{stem[:100]}-data{f'-{at}' * (at > 1)}.csv" for at in count(1))
    return next(filter(usable, names))


def _commented(sections: list[Section]) -> str:
    return "\n".join(
        "".join(f"{line}\n" for line in (*(f"# {words}" for words in each.lines), *each.code))
        for each in sections
    )


def _notebook(sections: list[Section]) -> str:
    cells: list[dict[str, object]] = []
    for each in sections:
        cells.append({"cell_type": "markdown", "source": each.words})
        code = "\n".join(each.code).strip()
        cells.append({"cell_type": "code", "source": code, "outputs": [], "execution_count": None})
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [{**cell, "id": f"cell-{at}", "metadata": {}} for at, cell in enumerate(cells)],
    }
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"
