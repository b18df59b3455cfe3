"""The palettes, and the theme that a figure's style and its medium call for."""

from dataclasses import replace
from functools import cache
from itertools import cycle, islice

from pcaview.model.document.figure_style import PALETTE_COLORS, FigureStyle, Grid, Palette
from pcaview.plotting.theme import Theme, blend

_COLORS = {
    # Okabe and Ito's, with the yellow last because it is faint on white.
    Palette.OKABE_ITO: "#0072b2 #e69f00 #009e73 #cc79a7 #56b4e9 #d55e00 #000000 #f0e442",
    # Paul Tol's "muted".
    Palette.MUTED: "#cc6677 #332288 #ddcc77 #117733 #88ccee #882255 #44aa99 #999933 #aa4499",
    Palette.GREYS: "#000000 #c8c8c8 #737373 #e6e6e6 #9e9e9e",
}


def styled(theme: Theme, style: FigureStyle) -> Theme:
    usual_grid = Grid.ZERO if theme.printed else Grid.FULL
    return replace(
        with_palette(theme, style.palette),
        gridlines=usual_grid if style.grid is Grid.AUTOMATIC else style.grid,
        marker_scale=style.marker_size / 100,
        opacity=style.opacity / 100,
    )


@cache
def with_palette(theme: Theme, palette: Palette) -> Theme:
    if palette is Palette.STANDARD:
        return theme
    colors = _COLORS[palette].split()
    if theme.dark:
        colors = [_on_dark(color, palette) for color in colors]
    groups = tuple(islice(cycle(colors), PALETTE_COLORS))
    return replace(theme, groups=groups, greyscale=palette is Palette.GREYS)


def for_print(theme: Theme, palette: Palette) -> Theme:
    """With black text and axes, as in a journal."""
    theme = replace(theme, printed=True, foreground="#ffffff" if theme.dark else "#000000")
    if palette is Palette.GREYS and not theme.dark:
        return replace(
            theme, accent="#383838", contrast="#737373", muted="#636363", border="#d6d6d6"
        )
    return theme


def _on_dark(color: str, palette: Palette) -> str:
    if palette is Palette.GREYS or color == "#000000":
        return blend("#ffffff", "#555555", int(color[1:3], 16) / 255).name()
    return blend(color, "#ffffff", 0.25).name()
