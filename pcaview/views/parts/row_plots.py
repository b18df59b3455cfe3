"""Whole rows, as images if the columns are pixels and otherwise as profiles."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from pcaview.core.arrays import Indices, Matrix, Vector
from pcaview.model.display.feature_layout import ImageFeatures, OrderedFeatures
from pcaview.model.statistics.reconstruction import Reconstruction
from pcaview.plotting.annotations.text import LINE
from pcaview.plotting.axes.axis_item import STACKED, widest
from pcaview.plotting.canvas import Canvas
from pcaview.plotting.charts.images import add_gallery, draw_image
from pcaview.plotting.charts.profiles import FeatureProfile, draw_profile_legend, draw_profiles
from pcaview.plotting.layout import stacked
from pcaview.plotting.theme import GAP, TextStyle
from pcaview.runtime.formatting import number
from pcaview.views.parts.loading_plots import FeatureLayoutRenderer


class RowPlots(FeatureLayoutRenderer):
    def draw_reconstruction(
        self,
        canvas: Canvas,
        area: QRectF,
        rows: Indices,
        reconstruction: Reconstruction,
        noisy: bool,
    ) -> None:
        names = [self.snapshot.row_name(row) for row in self.snapshot.rows[rows]]
        kinds = {
            "Original": reconstruction.original,
            "With noise": reconstruction.noisy,
            "Reconstructed": reconstruction.reconstructed,
        }
        kinds = {kind: values for kind, values in kinds.items() if noisy or kind != "With noise"}
        if isinstance(self.layout, ImageFeatures):
            self._draw_images(canvas, area, self.layout, names, kinds)
        else:
            self._draw_profiles(canvas, area, names, kinds)

    def draw_one(self, canvas: Canvas, area: QRectF, row: Vector) -> None:
        features, theme = self.snapshot.features, canvas.theme
        if isinstance(self.layout, ImageFeatures):
            low, span = self._range(self.layout)
            image = (self.layout.image(row) - low) / span
            draw_image(add_gallery(canvas, area), area, image, False, self.layout.bright)
        elif len(features) * LINE <= area.height() and self.layout is None:
            for at, (name, value) in enumerate(zip(features, row, strict=True)):
                y = area.top() + (at + 0.5) * min(area.height() / len(features), 24)
                left = canvas.text(QPointF(area.right(), y), number(value), align=1).left()
                canvas.text(
                    QPointF(area.left(), y),
                    name,
                    theme.muted,
                    TextStyle.SMALL,
                    0,
                    left - area.left() - GAP,
                )
        else:
            profile = FeatureProfile("Value", self._heights(row), row, theme.accent)
            usual = self._heights(self._some_rows())
            zoom = self.zoom("probed row", x="profiles", y="")
            draw_profiles(canvas, zoom, area, features, self._scale, [profile], number, usual)

    @property
    def _scale(self) -> OrderedFeatures | None:
        return self.layout if isinstance(self.layout, OrderedFeatures) else None

    def _heights(self, values: Matrix) -> Matrix:
        """Columns along a scale share a unit. Others can be compared only once scaled."""
        analysis = self.snapshot.analysis
        return values if self.layout else analysis.pca.scaled(analysis.data.transform_again(values))

    def _some_rows(self) -> Matrix:
        data = self.snapshot.analysis.data
        return data.inverse_transform(data.x[:: len(data.x) // 20 + 1])

    def _range(self, pixels: ImageFeatures) -> tuple[float, float]:
        """The lowest value and the span. After some steps the rows are not in the file's units."""
        recipe, (low, high) = self.snapshot.analysis.recipe, pixels.levels
        if recipe.normalization == "none" and not recipe.savgol:
            return low, high - low
        rows = self._some_rows()
        return float(rows.min()), float(np.ptp(rows)) or 1

    def _draw_images(
        self,
        canvas: Canvas,
        area: QRectF,
        pixels: ImageFeatures,
        names: list[str],
        kinds: dict[str, Matrix],
    ) -> None:
        low, span = self._range(pixels)
        kinds = {**kinds, "Difference": kinds["Original"] - kinds["Reconstructed"]}
        grid, gallery = area.adjusted(86, LINE, 0, 0), add_gallery(canvas, area)
        aspect = pixels.height / pixels.width
        height = min(grid.height() / len(kinds), aspect * grid.width() / min(len(names), 4))
        width = max(height / aspect, 1)
        for column, name in enumerate(names[: int(grid.width() / width + 1e-6)]):
            at = grid.topLeft() + QPointF((column + 0.5) * width, -LINE / 2)
            canvas.text(at, name, canvas.theme.muted, TextStyle.SMALL, 0.5, width - 2)
            for row, (kind, values) in enumerate(kinds.items()):
                cell = QRectF(
                    grid.left() + column * width, grid.top() + row * height, width, height
                )
                signed = kind == "Difference"
                image = (
                    pixels.image(values[column] * 2, 0)
                    if signed
                    else pixels.image(values[column]) - low
                )
                draw_image(
                    gallery, cell.adjusted(3, 3, -3, -3), image / span, signed, pixels.bright
                )
                if column == 0:
                    canvas.text(
                        QPointF(area.left(), cell.center().y()), kind, type_=TextStyle.SMALL
                    )

    def _draw_profiles(
        self, canvas: Canvas, area: QRectF, names: list[str], kinds: dict[str, Matrix]
    ) -> None:
        theme, count = canvas.theme, min(len(names), max(int(area.height() // 120), 1), 4)
        colors = {
            "Original": theme.foreground,
            "With noise": theme.border,
            "Reconstructed": theme.accent,
        }
        heights = {kind: self._heights(values) for kind, values in kinds.items()}
        scaled_differences, differences = (
            each["Original"] - each["Reconstructed"] for each in (heights, kinds)
        )
        span = np.vstack([each[:count] for each in (*heights.values(), scaled_differences)])

        def profiles(row: int) -> list[FeatureProfile]:
            each = [
                FeatureProfile(k, heights[k][row], kinds[k][row], colors[k])
                for k in sorted(kinds, key=lambda k: k != "With noise")
            ]
            return [
                *each,
                FeatureProfile(
                    "Difference", scaled_differences[row], differences[row], theme.contrast, True
                ),
            ]

        area = draw_profile_legend(canvas, area, profiles(0))
        if self.layout is None:
            text = (
                "The values are scaled." + " Point at a feature to see its own units." * canvas.live
            )
            area = area.adjusted(0, canvas.paragraph(area, text, type_=TextStyle.SMALL), 0, 0)
        features = self.snapshot.features
        room = (area.width() - LINE - STACKED.width - GAP) / len(features) - 2 * GAP
        lines = 2 if self._scale is None and widest(features) > room else 1
        parts = stacked(area.adjusted(0, 0, 0, -LINE * lines), *[1] * count, gap=2)
        for row, part in enumerate(parts):
            below = lines * (row == count - 1)
            plot = part.adjusted(LINE, 0, 0, LINE * below)
            zoom = self.zoom(f"profile {row}", x="profiles", y="")
            draw_profiles(
                canvas, zoom, plot, features, self._scale, profiles(row), number, span, below, True
            )
            at = QPointF(part.left() + LINE / 2, part.center().y())
            canvas.text(at, names[row], None, TextStyle.SMALL, 0.5, part.height(), upright=True)
