"""The whole analysis as one document, in HTML or PDF."""

from pathlib import Path

from pcaview.export.files import kind_of, save_bytes
from pcaview.export.report.contents import contents
from pcaview.export.report.html import as_html
from pcaview.export.report.pdf import as_pdf
from pcaview.model.snapshot import Snapshot

_FORMATS = {".html": as_html, ".htm": as_html, ".pdf": as_pdf}


def save_report(snapshot: Snapshot, path: Path) -> None:
    render = _FORMATS[kind_of(path, "A report", _FORMATS)]
    save_bytes(snapshot, path, render(contents(snapshot)))
