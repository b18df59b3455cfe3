"""A script that gives the window's numbers without pcaview."""

import json
from itertools import count
from pathlib import Path

from pcaview.export.delimited import delimited
from pcaview.export.files import kind_of, save_bytes
from pcaview.export.script import python, r
from pcaview.export.script.plan import DATA, ScriptSection, plan_of
from pcaview.model.project.location import relative_path
from pcaview.model.snapshot import Snapshot
from pcaview.runtime.formatting import listed


def save_script(snapshot: Snapshot, path: Path) -> str:
    """Returns a sentence about the tables that were written beside it, if any had to be."""
    kind, folder = kind_of(path, "A script", [".py", ".ipynb", ".R"]), path.resolve().parent
    source = None if snapshot.table.reading.picture_size else snapshot.document.source.path
    original = (
        relative_path(source, folder) if source and not snapshot.document.recipe.edits else None
    )
    plan = plan_of(snapshot, for_r=kind == ".R", may_read_original=original is not None)
    written = {}
    for name, table in {**({} if plan.file else {DATA: plan.beside}), **plan.more}.items():
        contents = "".join(delimited(table)).encode(errors="replace")
        beside = _free_name(folder, f"{path.stem[:100]}-{name}", contents)
        if not beside.exists():
            save_bytes(snapshot, beside, contents)
        written[name] = beside.name
    paths = {DATA: original or "", **written}
    if kind == ".R":
        text = _commented(r.sections(plan, paths))
    elif kind == ".py":
        text = _commented(python.sections(plan, paths, notebook=False))
    else:
        text = _notebook(python.sections(plan, paths, notebook=True))
    save_bytes(snapshot, path, text.encode(errors="replace"))
    names, were = listed(list(written.values())), "were" if len(written) > 1 else "was"
    return f"It reads {names}, which {were} written beside it." * bool(written)


def _free_name(folder: Path, stem: str, contents: bytes) -> Path:
    """The user did not choose this name, so no other file may be lost to it."""

    def usable(path: Path) -> bool:
        try:
            return path.stat().st_size == len(contents) and path.read_bytes() == contents
        except OSError:
            return not path.exists()

    names = (folder / f"{stem}{f'-{at}' * (at > 1)}.csv" for at in count(1))
    return next(filter(usable, names))


def _commented(sections: list[ScriptSection]) -> str:
    return "\n".join(
        "".join(f"{line}\n" for line in (*(f"# {words}" for words in each.lines), *each.code))
        for each in sections
    )


def _notebook(sections: list[ScriptSection]) -> str:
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
