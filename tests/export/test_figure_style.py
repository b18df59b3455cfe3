import io
import json
import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from pcaview.export.figure import Figure, save_figure
from pcaview.export.files import save_project
from pcaview.export.offscreen import record_drawing
from pcaview.export.panels import figure_of
from pcaview.export.rendering import PAGE_SIZES, as_png, as_svg
from pcaview.export.report import save_report
from pcaview.model.document.figure_style import FigureStyle, LegendPosition, Palette
from pcaview.model.document.rows import RowSet
from pcaview.model.pins import pin_of, with_slide
from pcaview.model.project import read_project
from pcaview.model.project.style_file import read_style, style_as_json
from pcaview.model.snapshot import resolve
from pcaview.plotting.axes import view_box
from pcaview.plotting.points import layer
from pcaview.plotting.theme import LIGHT
from pcaview.runtime.errors import UserError
from tests.export.made import snapshot_of

pytestmark = pytest.mark.usefixtures("qapp")
COLUMN, PAGE = (replace(PAGE_SIZES[name], dpi=150) for name in ("column", "page"))
STYLE = FigureStyle(
    title="<b>Birds</b> & {0}",
    axis_titles={"PC1": "<i>Size</i>", "PC2": "Shape, 19%"},
    palette=Palette.MUTED,
    group_colors={"species": {"Adelie": "#00ff00", "Gentoo": 4}},
    group_markers={"species": {"Adelie": 2}},
    opacity=100,
    font_size=7.5,
    legend=LegendPosition.RIGHT,
)


@pytest.fixture(scope="module")
def penguins():
    return snapshot_of("penguins", scene={"view": "map"})


def changed(snapshot, **options):
    return resolve(snapshot.document.with_options(**options), snapshot)


def styled(snapshot, style=STYLE):
    return resolve(snapshot.document.with_scene(style=style), snapshot)


def text_elements(figure, paper=PAGE):
    return ElementTree.fromstring(as_svg(figure.page(paper), figure.draw)).findall(".//{*}text")


def texts(figure, paper=PAGE):
    return [each.text.strip() for each in text_elements(figure, paper)]


def pixels(figure):
    return np.array(Image.open(io.BytesIO(as_png(PAGE, figure.draw))).convert("RGB"), int)


def plot(*arguments):
    command = [sys.executable, "-m", "pcaview", "plot", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, encoding="utf-8")


def test_titles_stay_text_and_an_axis_keeps_its_share(penguins):
    said = texts(Figure(styled(penguins)))
    assert {"<b>Birds</b> & {0}", "<i>Size</i> (68.8%)", "Shape, 19%"} <= set(said)


@pytest.mark.parametrize("most_markers", [50_000, 10], ids=["markers", "raster"])
def test_a_group_has_its_own_colour(penguins, monkeypatch, most_markers):
    monkeypatch.setattr(layer, "_MOST_PRINTED", most_markers)
    style = replace(STYLE, legend=LegendPosition.NONE)
    for snapshot, green in ((penguins, False), (styled(penguins, style), True)):
        image = pixels(Figure(snapshot))
        assert (image[..., 1] - image[..., [0, 2]].max(axis=2) > 150).any() == green


def test_the_greyscale_palette_prints_no_colour(penguins):
    figure = figure_of(
        changed(penguins, palette=Palette.GREYS), ["map", "variance", "loadings"], True
    )
    image = as_svg(PAGE, figure.draw).decode()
    colors = {part[:6] for part in image.split('"#')[1:]}
    assert len(colors) > 5
    assert all(color[:2] == color[2:4] == color[4:] for color in colors)


def test_printed_text_is_black_and_there_is_no_guide_line(penguins):
    figure = Figure.of(penguins, "overview")
    assert {each.get("fill") for each in text_elements(figure)} == {"#000000"}
    assert "stroke-dasharray" not in as_svg(PAGE, figure.draw).decode()


@pytest.mark.parametrize("points", [5, 8, 10])
def test_the_font_size_is_exact(penguins, points):
    figure = Figure(changed(penguins, font_size=float(points)))
    root = ElementTree.fromstring(as_svg(figure.page(COLUMN), figure.draw))
    (title,) = (each for each in root.findall(".//{*}text") if each.text.startswith("PC1"))
    millimetres = float(title.get("font-size")) * 85 / float(root.get("viewBox").split()[2])
    assert millimetres * 72 / 25.4 == pytest.approx(points, rel=1e-3)


def test_text_that_leaves_no_room_is_refused(penguins, tmp_path):
    with pytest.raises(UserError, match="largest size that fits is 12 pt"):
        save_figure(Figure(changed(penguins, font_size=20.0)), tmp_path / "f.png", COLUMN)
    crowded = changed(penguins, font_size=12.0, title="A title so long that it needs two lines")
    with pytest.raises(UserError, match="leave out the caption"):
        save_figure(Figure(crowded), tmp_path / "f.png", COLUMN)


def test_a_tiff_has_the_pixels_of_a_png_and_its_resolution(penguins, tmp_path):
    save_figure(Figure(penguins), path := tmp_path / "f.tif", PAGE)
    with Image.open(path) as image:
        assert (image.format, image.mode, image.info["dpi"]) == ("TIFF", "RGB", (150, 150))
        assert (np.array(image) == pixels(Figure(penguins))).all()


@pytest.mark.parametrize("position", LegendPosition)
def test_the_legend_is_drawn_once_wherever_it_is(penguins, position):
    snapshot = changed(penguins, legend=position, hidden=frozenset({("species", "Gentoo")}))
    for panels in (["3d"], ["variance", "map", "outliers"]):
        said = texts(figure_of(snapshot, panels, False))
        assert said.count("Adelie") == (position is not LegendPosition.NONE)
        assert "Gentoo" not in said


def test_panels_are_lettered_and_their_frames_line_up(penguins, monkeypatch):
    frames, real = [], view_box._show_axes
    monkeypatch.setattr(
        view_box, "_show_axes", lambda it, *more: (frames.append(it.area), real(it, *more))
    )
    figure = figure_of(penguins, ["map", "variance", "outliers", "map"], True)
    said = texts(figure, replace(PAGE, height=170))
    a, b, c, d = frames[-4:]
    for one, other in ((a, b), (c, d)):
        assert (one.top(), one.bottom()) == pytest.approx((other.top(), other.bottom()), abs=1)
    for one, other in ((a, c), (b, d)):
        assert (one.left(), one.right()) == pytest.approx((other.left(), other.right()), abs=1)
    assert set("abcd") <= set(said)
    assert "(a) Biplot. Points show scores." in figure.caption_text(PAGE)


def test_pins_keep_their_own_fit_and_share_the_style(penguins):
    other = changed(penguins, color="island", filter="Adelie")
    said = texts(figure_of(styled(penguins), ["map", pin_of(other, "<Islands>")], True))
    assert {"species (a)", "island (b)", "<Islands>", other.components.title(0)} <= set(said)


def test_a_chosen_label_fades_nothing_and_stays_inside_a_small_figure(penguins):
    rows = RowSet(np.array([5, 6]), penguins.table)
    far = {("map", 5): (900.0, -700.0), ("map", 6): (950.0, -720.0)}
    figure = Figure(snapshot := changed(penguins, labeled=rows, moved=far))
    record_drawing(figure.draw, COLUMN.area, LIGHT)
    first, second = (figure.renderer.labels.places[row] for row in (5, 6))
    assert figure.renderer.view.area.contains(first | second)
    assert not first.intersects(second)
    assert snapshot.selected is None


@pytest.mark.parametrize(
    ("name", "least", "most"), [("sample {:02}", 8, 25), ("2024-03-01 10:{:02}:00", 0, 0)]
)
def test_automatic_labels_do_not_crowd(tmp_path, name, least, most):
    values = np.random.default_rng(0).normal(size=(58, 3))
    lines = (",".join([name.format(at), *map(str, row)]) for at, row in enumerate(values))
    (path := tmp_path / "t.csv").write_text("\n".join(["id,a,b,c", *lines]))
    said = texts(Figure.of(snapshot_of(path), "map"), COLUMN)
    assert least <= sum(text.startswith(name[:6]) for text in said) <= most


def test_a_project_and_a_report_keep_the_style(penguins, tmp_path):
    snapshot = changed(styled(penguins), labeled=RowSet(np.array([5]), penguins.table))
    save_project(snapshot, path := tmp_path / "p.pcaview")
    opened = resolve(read_project(path))
    assert opened.scene.style == STYLE
    assert opened.scene.points.labeled.rows.tolist() == [5]
    assert opened.mapping.color.color(0) == "#00ff00"
    drawn = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pcaview.export.report.html.b64encode", lambda it: drawn.append(it) or b"")
        save_report(opened, tmp_path / "r.html")
    assert all(each in drawn[0] for each in (b"#00ff00", b"Birds", b"Row 6"))
    assert not any(b"Birds" in each for each in drawn[1:])


def test_a_saved_style_leaves_the_titles_alone(tmp_path):
    (path := tmp_path / "s.json").write_bytes(style_as_json(STYLE))
    assert read_style(path, FigureStyle(title="Mine")) == replace(
        STYLE, title="Mine", axis_titles={}
    )


@pytest.mark.parametrize(
    "fault",
    [
        {"format": "other"},
        {"opacity": 0},
        {"font": 3},
        {"palette": "plaid"},
        {"group_colors": {"a": {"b": "red"}}},
        {"group_colors": {"a": {"b": -1}}},
        {"group_markers": {"a": {"b": 7}}},
        {"group_markers": []},
    ],
)
def test_a_damaged_style_is_refused(tmp_path, fault):
    (path := tmp_path / "s.json").write_text(json.dumps(json.loads(style_as_json(STYLE)) | fault))
    with pytest.raises(UserError, match="not a style"):
        read_style(path, FigureStyle())


def test_the_command_line_orders_colours_and_combines(penguins, tmp_path):
    document = with_slide(penguins.document, 0, (pin_of(penguins, "First"),))
    save_project(replace(penguins, document=document), project := tmp_path / "p.pcaview")
    palette = "Gentoo=#112233, Adelie=#AABBCC"
    options = "--palette", palette, "--title", "A & B", "--label-rows", "body mass (g) > 6100"
    done = plot(project, "--view", "pin1,variance,map", *options, "-o", path := tmp_path / "f.svg")
    assert done.returncode == 0, done.stderr
    said = [each.text for each in ElementTree.parse(path).findall(".//{*}text")]
    species = [text for text in said if text in ("Adelie", "Chinstrap", "Gentoo")]
    assert species == ["Gentoo", "Adelie", "Chinstrap"]
    assert {"A & B", "First", "c", "Row 170"} <= set(said)
    assert "#112233" in path.read_text("utf-8")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "says"),
    [
        ("--palette Adelie=red", "is not a palette"),
        ("--palette Adele=#000000", "Its groups are Adelie"),
        ("--view map,scree", "“scree” is not a view"),
        ("--view map,pin1", "That pin does not exist"),
        ("--style absent.json", "could not be read"),
    ],
)
def test_bad_figure_options_get_a_sentence(tmp_path, options, says):
    done = plot("penguins", *options.split(), "-o", tmp_path / "f.png")
    assert done.returncode == 2
    assert says in done.stderr
