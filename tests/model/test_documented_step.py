"""The worked example of docs/architecture.md: one new file and one new line are enough."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IN_THE_WINDOW = """
from PySide6.QtWidgets import QApplication
from pcaview.ui.panels.option_fields import FIELDS
application = QApplication([])
print(FIELDS["normalise"].make().findText("Divide by row maximum") > 0)
"""


@pytest.mark.slow
def test_a_new_normalisation_appears_everywhere(tmp_path):
    for name in ("pcaview", "resources"):
        shutil.copytree(ROOT / name, tmp_path / name)
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    folder = tmp_path / "pcaview/model/preprocessing/normalizations"
    (folder / "maximum.py").write_text(
        re.search(r"(?s)maximum.py`:\s+```python\n(.*?)```", page)[1]
    )
    listing = (folder / "__init__.py").read_text("utf-8")
    listing = listing.replace(
        "NORMALIZATIONS:", "from .maximum import DivideByMaximum\nNORMALIZATIONS:"
    )
    (folder / "__init__.py").write_text(
        listing.replace("= {", '= {"maximum": DivideByMaximum,'), "utf-8"
    )

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, *arguments], cwd=tmp_path, capture_output=True, check=True
        )
        return done.stdout.decode()

    assert run("-c", IN_THE_WINDOW).strip() == "True"
    run("-m", "pcaview", "save", "digits", "--normalise", "maximum", "-o", "p.pcaview")
    assert "divided by row maxima" in run("-m", "pcaview", "analyze", "p.pcaview")
    for command, file, words in (
        ("report", "r.html", "divided by its largest value"),
        ("script", "s.py", "X.max(axis=1)"),
        ("script", "s.R", "apply(x, 1, max)"),
    ):
        run("-m", "pcaview", command, "p.pcaview", "-o", file)
        assert words in (tmp_path / file).read_text("utf-8")
