"""A report as one HTML file that needs nothing else."""

from base64 import b64encode
from html import escape
from string import Template

from pcaview.assets import asset
from pcaview.export.manuscript.rich_text import html_table
from pcaview.export.rendering import PageSize, as_png, as_svg
from pcaview.export.report.contents import Block, Heading, Note, Report, ReportFigure
from pcaview.model.text_tables import TextTable

_MOST_VECTORS = 3000  # rows; with more, a browser scrolls a bitmap more smoothly


def as_html(report: Report) -> bytes:
    page = Template(asset("templates/report.html").read_text("utf-8")).substitute(
        title=escape(report.title),
        summary=escape(report.summary),
        body="\n".join(map(_element, report.blocks)),
    )
    return page.encode(errors="replace")


def _element(block: Block) -> str:
    match block:
        case Heading(text):
            return f"<h2>{escape(text)}</h2>"
        case Note(text, caution):
            return f'<p class="point{" caution" * caution}">{escape(text)}</p>'
        case TextTable():
            return html_table(block)
        case ReportFigure(caption, figure, aspect):
            few = len(figure.snapshot.rows) <= _MOST_VECTORS
            kind, render = ("svg+xml", as_svg) if few else ("png", as_png)
            data = b64encode(render(PageSize(170, 170 * aspect, 240, 7.5), figure.draw)).decode()
            return (
                f'<figure><img src="data:image/{kind};base64,{data}" alt="{escape(caption)}">'
                f"<figcaption>{escape(caption)}</figcaption></figure>"
            )
    return f"<p>{escape(block)}</p>"
