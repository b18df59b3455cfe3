"""A Document worked out: all that a view needs in order to draw."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Mask, Matrix, take_rows
from pcaview.data.alternatives import can_be_reshaped
from pcaview.data.table import Role, Table
from pcaview.model.analysis import Analysis, analyse
from pcaview.model.components import Components, components_of
from pcaview.model.display.point_mapping import PointMapping, limits_name, point_mapping
from pcaview.model.document import Document
from pcaview.model.document.edits import NO_EDITS
from pcaview.model.document.recipe import AUTOMATIC
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.editing.edited_table import edited
from pcaview.model.editing.references import following_reload, with_pins_on
from pcaview.model.kind_defaults import asking_for, reference_column, with_kind_defaults
from pcaview.model.kinds import MEASUREMENTS
from pcaview.model.new_rows import NewRows, held_out, opened
from pcaview.model.statistics.component_rules import kaiser, parallel_analysis
from pcaview.model.user_columns import with_user_columns
from pcaview.runtime import progress
from pcaview.runtime.errors import UserError


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Per-row arrays here count the drawn rows, `rows`; a RowSet counts the table's."""

    document: Document
    table: Table  # with the user's own groups and clusters as its last columns
    components: Components
    mapping: PointMapping
    new: NewRows | None = None

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def analysis(self) -> Analysis:
        return self.components.analysis

    @property
    def features(self) -> tuple[str, ...]:
        return self.analysis.data.features

    @property
    def rows(self) -> Indices:
        return self.analysis.data.rows

    @cached_property
    def k(self) -> int:
        return self.analysis.pca.count(self.scene.keep)

    @cached_property
    def provisional(self) -> bool:
        """Whether it has the components for its score plot, but not yet all that are to be kept."""
        return not self.analysis.pca.covers(self.scene.keep)

    @property
    def axes(self) -> tuple[int, ...]:
        """The components on the x, y and (if there is a third) z axes."""
        count = len(self.components)
        wanted = (axis for axis in (*self.scene.axes, 0, 1, 2) if axis < count)
        return tuple(dict.fromkeys(wanted))[:3]

    @property
    def pair(self) -> tuple[int, int]:
        """The two features that the Axis view shows."""
        chosen = [
            self.features.index(name) for name in self.scene.axis.pair if name in self.features
        ]
        first, second, *_ = dict.fromkeys([*chosen, 0, 1])
        return first, second

    @property
    def custom_plane(self) -> Matrix | None:
        plane = self.scene.plane
        return plane.basis if plane and plane.features == self.features else None

    @cached_property
    def selected(self) -> Mask | None:
        selection = self.scene.selection
        return take_rows(selection.mask(self.table), self.rows) if selection else None

    @cached_property
    def visible(self) -> Mask | None:
        """None if no group is hidden."""
        visible = None
        for groups in {self.mapping.groups, self.mapping.shape}:
            if groups and any(column == groups.column for column, _ in self.scene.points.hidden):
                names = (*groups.levels, groups.name(-1))
                shown = np.array(
                    [(groups.column, name) not in self.scene.points.hidden for name in names]
                )
                visible = shown[groups.codes] & (True if visible is None else visible)
        return visible

    @cached_property
    def label_column(self) -> str | None:
        """The column that names the rows."""
        if self.scene.points.labels in self.table.roles:
            return self.scene.points.labels
        labels = (name for name in self.analysis.data.left_out if self.role(name) is Role.LABEL)
        return next(labels, None)

    def summary(self) -> str:
        """Every step that was applied, in a few words each."""
        rotated = self.components.rotated
        rotation = f" · {rotated} components rotated by {self.scene.rotation}" * bool(rotated)
        return self.analysis.summary() + rotation

    def role(self, column: str) -> Role:
        return self.document.recipe.role(self.table, column)

    def row_name(self, row: int) -> str:
        """Of a row of the table."""
        name = self.label_column and self.table.cell(row, self.label_column)
        return name or f"Row {row + 1:,}"

    def transposed(self) -> Document:
        """With rows and columns swapped. Columns taken out of the fit do not become rows."""
        document, table = self.document, self.analysis.table
        transpose: bool | None = not table.reading.transpose
        if document.source.reading.transpose and can_be_reshaped(table):
            transpose = None  # False would undo a pivot too
        taken_out = (name for name in document.recipe.roles if name in table.positions)
        dropped = tuple(n for n in taken_out if transpose and self.role(n) is not Role.FEATURE)
        dropped = tuple(map(document.recipe.edits.name_in_file, dropped))
        reading = replace(document.source.reading, transpose=transpose, dropped=dropped)
        recipe = replace(document.recipe, roles={}, filter="", left_out=NO_ROWS)
        recipe = replace(recipe, edits=NO_EDITS, range=None, reversed_items="", batch="")
        document = replace(document.reopened(reading), recipe=recipe)
        if recipe.kind != MEASUREMENTS:
            return asking_for(document, None)
        return document.with_recipe(kind_wanted=AUTOMATIC)

    def row_set(self, drawn: Mask | Indices | list[int]) -> RowSet:
        if len(self.rows) == self.table.rows and (mask := np.asarray(drawn)).dtype == bool:
            return RowSet.where(mask, self.table)
        rows = self.rows[drawn]
        return RowSet(rows, self.table) if len(rows) else NO_ROWS


def try_reuse(
    document: Document, previous: Snapshot | None, provisional: bool = False
) -> Snapshot | None:
    """The Snapshot for `document`, if `previous` already holds all the work.

    If `provisional`, a `provisional` Snapshot may give another provisional one.
    """
    selected_in = document.scene.selection.table
    if (
        previous
        and document.source == previous.document.source
        and _user_columns(document) == _user_columns(previous.document)
        and _new_row_sources(document) == _new_row_sources(previous.document)
        and (
            _fit_serves(previous.analysis, document)
            or (provisional and _same_score_plot(previous, document))
        )
        and not document.scene.keep_by_parallel_analysis
        and _has_rotation(previous, document.scene)
        and document.scene.flips == previous.scene.flips
        and _mapping_key(document) == _mapping_key(previous.document)
        and (selected_in is None or selected_in.numbers is previous.table.unedited.numbers)
    ):
        return replace(previous, document=document)
    return None


def needs_fit(document: Document, previous: Snapshot) -> bool:
    same_table = document.source == previous.document.source
    return not (same_table and _fit_serves(previous.analysis, document))


def resolve(
    document: Document,
    previous: Snapshot | None = None,
    keep_signs: bool = False,
    table: Table | None = None,
    provisional: bool = False,
) -> Snapshot:
    """The Snapshot for `document`. It reuses a `previous` Snapshot, or its `table` as read.

    `keep_signs` keeps the axes from flipping. `provisional` allows a newly opened table's
    Snapshot to be provisional.
    """
    if previous and document.source != previous.document.source:
        table = read(document)
        if document.source.opening == previous.document.source.opening:
            document = following_reload(document, previous.analysis.table, table)
        previous = None
    table = previous.analysis.table if previous else table or read(document)
    if previous and document.recipe.edits != previous.analysis.recipe.edits:
        table = edited(table, document.recipe.edits.on(table))
    document = with_kind_defaults(with_pins_on(document.on(table), table), table)
    scene = document.scene

    if previous and _fit_serves(previous.analysis, document):
        analysis = previous.analysis
    else:
        before = previous.analysis if previous else None
        provisional = provisional and not previous and _needs_only_two_components(document)
        analysis = analyse(table, document.recipe, scene.keep, before, provisional)

    if scene.keep_by_parallel_analysis:
        scene = (document := _with_parallel_k(document, analysis)).scene
        if not analysis.pca.covers(scene.keep):
            analysis = analyse(table, document.recipe, scene.keep, analysis)

    if previous and analysis is previous.analysis and _has_rotation(previous, scene):
        components = previous.components.flipped(scene.flips)
    else:
        components = components_of(analysis, _rotated(analysis, scene), scene.rotation).flipped(
            scene.flips
        )
        if previous and keep_signs:
            components = components.flipped(components.flips_to_follow(previous.components))
            document = document.with_scene(flips=components.flips)

    new = _new_rows(document, analysis, previous)
    same_groups = previous and _user_columns(document) == _user_columns(previous.document)
    table = previous.table if previous and same_groups else with_user_columns(table, document)
    if (
        previous
        and same_groups
        and analysis.data is previous.analysis.data
        and _mapping_key(document) == _mapping_key(previous.document)
    ):
        return Snapshot(document, table, components, previous.mapping, new)
    return Snapshot(
        document, table, components, _point_mapping(table, document, analysis.data.rows), new
    )


def read(document: Document) -> Table:
    progress.report("Reading")
    from pcaview.data.load import load  # `pcaview lesson` and --help have no need of pandas

    table = load(document.source)
    return edited(table, document.recipe.edits.on(table))


def _new_rows(document: Document, analysis: Analysis, previous: Snapshot | None) -> NewRows | None:
    same = (
        previous
        and previous.new
        and _new_row_sources(document) == _new_row_sources(previous.document)
    )
    if previous and same and analysis is previous.analysis:
        return previous.new
    if not document.new_rows:
        return held_out(analysis, document.held_out) if document.held_out else None
    if previous and previous.new and same:
        return opened(analysis, previous.new.table)
    source, fitted = document.new_rows, analysis.table.reading
    if fitted.picture_size and not (fitted.photograph or source.embedded):
        source = replace(source, reading=fitted)  # new pictures get the size of the fitted ones
    if fitted.transpose and source.reading.transpose is None:  # a few samples are little evidence
        source = replace(source, reading=replace(source.reading, transpose=True))
    try:
        table = read(Document(source))
    except UserError as error:
        raise UserError(f"The new rows were not opened. {error}") from None
    return opened(analysis, table)


def _needs_only_two_components(document: Document) -> bool:
    """Whether it shows a score plot that would be the same for any k."""
    scene = document.scene
    usual = scene.axes == Scene().axes and not (
        scene.rotation != "none" or any(_new_row_sources(document))
    )
    return usual and scene.view in ("overview", "map")


def _same_score_plot(previous: Snapshot, document: Document) -> bool:
    same = (
        document.recipe == previous.analysis.recipe and document.scene.keep == previous.scene.keep
    )
    return same and _needs_only_two_components(document)


def _new_row_sources(document: Document) -> tuple[object, ...]:
    return document.new_rows, document.held_out


def _user_columns(document: Document) -> tuple[object, ...]:
    return document.groups, document.clusters, document.recipe.edits, document.scene.points.orders


def _fit_serves(analysis: Analysis, document: Document) -> bool:
    return analysis.recipe == document.recipe and analysis.pca.covers(document.scene.keep)


def _with_parallel_k(document: Document, analysis: Analysis) -> Document:
    rule, least = parallel_analysis(analysis.pca), 1 + (document.scene.rotation != "none")
    k = max((kaiser(analysis.pca) if isinstance(rule, str) else rule).k, least)
    return document.with_scene(keep=k, keep_by_parallel_analysis=False)


def _has_rotation(snapshot: Snapshot, scene: Scene) -> bool:
    count, rotation = _rotated(snapshot.analysis, scene), snapshot.components.rotation
    return count == snapshot.components.rotated and (
        not rotation or rotation.method is scene.rotation
    )


def _rotated(analysis: Analysis, scene: Scene) -> int:
    count = min(max(analysis.pca.count(scene.keep), 2), analysis.pca.rank)
    return count if scene.rotation != "none" and count > 1 else 0


def _mapping_key(document: Document) -> tuple[object, ...]:
    scene = document.scene
    return (
        scene.points.color,
        scene.color_limits.get(limits_name(scene.points.color or "")),
        scene.points.shape,
        scene.points.size,
        scene.style.group_colors,
        scene.style.group_markers,
    )


def color_column(table: Table, document: Document) -> tuple[str, bool]:
    """The column that colours the points, if any, and whether it holds groups."""
    scene, recipe = document.scene, document.recipe
    if scene.points.color == "" or scene.points.color in table.roles:
        color = scene.points.color or ""
    else:
        groups = recipe.columns(table, Role.GROUP)
        chosen = [name for name in groups if name in recipe.roles]
        chosen += filter(None, [reference_column(table, recipe)])
        color = next(iter(chosen), table.group if table.group in groups else "") or ""
    return color, bool(color) and (color in table.texts or recipe.role(table, color) is Role.GROUP)


def _point_mapping(table: Table, document: Document, rows: Indices) -> PointMapping:
    scene, (color, grouped) = document.scene, color_column(table, document)
    if grouped and scene.points.color is None and len(rows) < table.rows:
        codes = table.categories(color).codes[rows]
        if codes.min() == codes.max():  # one group is left, so its colour would say nothing
            color, grouped = "", False
    usual_shape = color if grouped and scene.points.shape != "" else ""
    shape = (
        scene.points.shape
        if scene.points.shape and scene.points.shape in table.roles
        else usual_shape
    )
    size = scene.points.size if scene.points.size in table.positions else ""
    limits = scene.color_limits.get(limits_name(color), (0, 1))
    return point_mapping(table, rows, color, grouped, shape, size, limits).styled(scene.style)
