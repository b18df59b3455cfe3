import base64
import io
import re
import shutil
import subprocess
from dataclasses import replace
from unittest import mock
from xml.etree import ElementTree

import numpy as np
import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage

from pcaview.core.rotation import RotationMethod
from pcaview.core.scaling import Scaling
from pcaview.export.figure import Figure, save_figure
from pcaview.export.methods import methods
from pcaview.export.rendering import _PIECE, PAGE_SIZES, as_image, as_svg
from pcaview.export.report import save_report
from pcaview.model.preprocessing.missing import Missing
from pcaview.plotting.points import layer
from pcaview.plotting.rendering.recording import Recorder
from pcaview.runtime.errors import UserError
from pcaview.views.catalogue import VIEWS
from pcaview.views.parts.async_view import AsyncView
from tests.export.made import AWKWARD, GROUPS, snapshot_of, write_table

pytestmark = pytest.mark.usefixtures("qapp")
SMALL = replace(PAGE_SIZES["page"], dpi=100)


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def output(*command):
    return subprocess.run(command, check=True, capture_output=True).stdout


def grey(image):
    image = image.scaled(96, 72, mode=Qt.TransformationMode.SmoothTransformation)
    image = image.convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(image.constBits(), float)


@pytest.fixture
def snapshot(tmp_path):
    names = (*AWKWARD[:3], "bell\a<script>")
    return snapshot_of(write_table(tmp_path / "<i>t.csv", names, GROUPS), scene={"view": "map"})


def test_a_png_has_its_size_resolution_and_white_ground(snapshot, tmp_path):
    save_figure(Figure(snapshot), path := tmp_path / "f.PNG", PAGE_SIZES["column"])
    image = QImage(str(path))
    assert (image.width(), image.dotsPerMeterX()) == (2008, round(600 / 0.0254))
    assert image.pixelColor(2007, 2007).name() == "#ffffff"


@pytest.mark.parametrize("view", ["map", "3d"])
def test_stamped_markers_look_like_stroked_ones(snapshot, view, monkeypatch):
    def drawn():
        image = as_image(PAGE_SIZES["page"], Figure.of(snapshot, view).draw)
        return np.frombuffer(image.constBits(), np.uint8).astype(int)

    stamped = drawn()
    monkeypatch.setattr(layer, "_LARGEST_SHEET", 0)
    assert 0 < np.abs(drawn() - stamped).mean() < 0.1


def test_an_svg_has_vectors_and_text_that_stays_text(snapshot, tmp_path):
    save_figure(Figure(snapshot), path := tmp_path / "f.svg")
    root = ElementTree.parse(path).getroot()
    text = "".join(each.text for each in root.findall(".//{*}text"))
    for words in (*AWKWARD[:3], *GROUPS, "Biplot. PCA of 4 features on 60 rows (standardised)."):
        assert words in text
    assert root.get("width") == "170mm"
    assert not root.findall(".//{*}image") + root.findall(".//{*}script")


def test_an_svg_is_the_same_tidied_in_pieces(snapshot, monkeypatch):
    whole = as_svg(PAGE_SIZES["page"], Figure(snapshot).draw)
    small = re.compile(_PIECE.pattern.replace(b"0000", b""))
    monkeypatch.setattr("pcaview.export.rendering._PIECE", small)
    assert as_svg(PAGE_SIZES["page"], Figure(snapshot).draw) == whole


def test_many_points_alone_become_an_image(snapshot, tmp_path, monkeypatch):
    monkeypatch.setattr(layer, "_MOST_PRINTED", 50)
    save_figure(Figure(snapshot), path := tmp_path / "f.svg")
    root = ElementTree.parse(path).getroot()
    assert len(root.findall(".//{*}image")) == 1
    assert "<5" in [each.text for each in root.findall(".//{*}text")]


@pytest.mark.parametrize(
    ("name", "renderer"),
    [
        pytest.param("f.svg", ("rsvg-convert", "-w", "669"), marks=needs("rsvg-convert")),
        pytest.param("f.pdf", ("pdftoppm", "-png", "-r", "100"), marks=needs("pdftoppm")),
    ],
)
def test_other_programs_draw_the_same_picture(snapshot, tmp_path, name, renderer):
    zoomed = snapshot.document.with_scene(
        zoom={"map": (0.3, 0.7, 0.3, 0.7)}
    )  # so that clipping matters
    figure = Figure(replace(snapshot, document=zoomed))
    save_figure(figure, tmp_path / name, SMALL)
    theirs = QImage.fromData(output(*renderer, tmp_path / name))
    assert np.corrcoef(grey(theirs), grey(as_image(SMALL, figure.draw)))[0, 1] > 0.95


@needs("pdftotext")
def test_a_pdf_has_real_text_and_no_bitmap(snapshot, tmp_path):
    save_figure(Figure(snapshot), path := tmp_path / "f.pdf")
    text = output("pdftotext", path, "-").decode()
    assert all(words in text for words in ("<b>mass</b>", "R&D {0} é", "PC1 (", "standardised"))
    assert b"/Subtype /Image" not in path.read_bytes()


@pytest.mark.parametrize(
    "view",
    [
        pytest.param(name, marks=[pytest.mark.slow] * issubclass(view, AsyncView))
        for name, view in VIEWS.items()
    ],
)
def test_no_preset_cuts_off_any_text(view):
    figure, real = Figure.of(snapshot_of("iris"), view), Recorder.drawTextItem
    for paper in PAGE_SIZES.values():
        cut = []

        def text(recorder, at, item, page=paper.area, cut=cut):
            area = QRectF(at.x(), at.y() - item.ascent(), item.width(), item.ascent())
            area, painter = area.adjusted(1, 1, -1, 0), recorder.painter()
            if not (page.contains(painter.combinedTransform().mapRect(area)) or area.isEmpty()):
                cut.append(item.text())
            real(recorder, at, item)

        with mock.patch.object(Recorder, "drawTextItem", text):
            as_image(replace(paper, dpi=60), figure.draw)
        assert not cut


def test_impossible_figures_are_refused(snapshot, tmp_path):
    with pytest.raises(UserError, match=r"\.png, \.tiff, \.tif, \.svg or \.pdf"):
        save_figure(Figure(snapshot), tmp_path / "f.gif")
    with pytest.raises(UserError, match="too large"):
        save_figure(Figure(snapshot), tmp_path / "f.png", replace(SMALL, dpi=9000))


def test_the_methods_say_each_choice():
    scene = {"rotation": RotationMethod.VARIMAX, "keep": 2, "flips": frozenset({1})}
    snapshot = snapshot_of(
        "penguins", [0, 1], scene, log=True, scaling=Scaling.PARETO, filter="Adelie"
    )
    text = " ".join(methods(snapshot))
    for words in ("149 observations of 4", "“Adelie”", "1 observation was excluded", "log10(x)"):
        assert words in text
    for words in ("2 observations were left out", "Pareto", "varimax", "RC2 was then reversed"):
        assert words in text


def test_an_html_report_needs_nothing_else_and_runs_nothing(snapshot, tmp_path):
    save_report(snapshot, path := tmp_path / "r.html")
    page = path.read_text("utf-8")
    assert not re.search("<script|<b>|<i>|http:|https:", page)
    assert "&lt;b&gt;mass&lt;/b&gt;" in page
    assert all(f"<h2>{part}</h2>" in page for part in ("Findings", "Methods", "Data"))
    assert f">{snapshot.analysis.pca.explained_variance_ratio[0]:.1%}</td>" in page
    figures = re.findall(r'src="data:image/svg\+xml;base64,([^"]*)"', page)
    assert len([ElementTree.parse(io.BytesIO(base64.b64decode(each))) for each in figures]) == 3


@needs("pdftotext")
def test_a_pdf_report(tmp_path):
    path = write_table(tmp_path / "t.csv", holes=3)
    save_report(snapshot_of(path, missing=Missing.DROP), report := tmp_path / "r.pdf")
    text = " ".join(output("pdftotext", report, "-").decode().split())
    for words in ("57 of 60 rows", "missing values: s3, s8 and s13", "Figure 3.", "Table 2."):
        assert words in text
