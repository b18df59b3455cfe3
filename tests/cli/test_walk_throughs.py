import re
import shlex
import shutil
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[2] / "docs"
COMMANDS = re.findall(r"(?m)^pcaview (.* -o .*)$", (DOCS / "walk-throughs.md").read_text("utf-8"))


@pytest.mark.slow
@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_writes_its_file(cli, tmp_path, command):
    shutil.copytree(DOCS / "examples", tmp_path, dirs_exist_ok=True)
    cli(*(arguments := shlex.split(command)))
    assert (tmp_path / arguments[-1]).stat().st_size > 50
