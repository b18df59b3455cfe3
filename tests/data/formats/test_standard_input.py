import gzip
import io
import json
import subprocess
import sys
from pathlib import Path

import pytest

from pcaview.cli.arguments import parse
from pcaview.cli.document import first_document, snapshot_of
from pcaview.data.formats.standard_input import read_standard_input
from pcaview.data.load import load
from pcaview.model.project import read_project
from pcaview.runtime.errors import UserError


@pytest.fixture
def pipe(monkeypatch):
    yield lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
    read_standard_input.cache_clear()


def test_a_project_holds_the_piped_table(tidy, tmp_path):
    command = [sys.executable, "-m", "pcaview", "save", "-", "-o", tmp_path / "p.pcaview"]
    data = "\n".join(tidy.lines()).encode()
    subprocess.run(command, input=data, check=True, cwd=Path(__file__).parents[3])
    tidy.check(load(read_project(tmp_path / "p.pcaview").source))


def test_the_window_can_ask_twice_for_compressed_json(pipe, tidy):
    pipe(gzip.compress(json.dumps([tidy.names, *tidy.values.tolist()]).encode()))
    options = parse(["-"])
    assert first_document(options).source == snapshot_of(options).document.source
    tidy.check(snapshot_of(options).table)


def test_the_encoding_can_be_given(pipe, tidy):
    pipe("\n".join(["я,b,c", *tidy.lines(header=False)]).encode("cp1251"))
    assert snapshot_of(parse(["analyze", "-", "--encoding", "cp1251"])).table.names[0] == "я"


@pytest.mark.parametrize(
    ("data", "cause"), [(b"", "no table came"), (b"$FL2", "SPSS file instead")]
)
def test_refusals(pipe, data, cause):
    pipe(data)
    with pytest.raises(UserError, match=cause):
        first_document(parse(["analyze", "-"]))
