"""Everything the user has chosen: a Source, a Recipe for the fit, and a Scene to show it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from pcaview.core.arrays import Matrix
from pcaview.core.clustering import Clustering
from pcaview.core.embedding import Embedding
from pcaview.core.pca import Keep
from pcaview.core.prediction import Predictor
from pcaview.core.scaling import Convention, Scaling
from pcaview.data.samples import SAMPLES
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role, Table
from pcaview.model.rows import NO_ROWS, RowSet


class Missing(StrEnum):
    AUTO = "auto"
    DROP = "drop"
    MEAN = "mean"
    ITERATIVE = "iterative"
    EM = "em"


class Normalise(StrEnum):
    NONE = "none"
    TOTAL = "total"
    SNV = "snv"


class Outline(StrEnum):
    NONE = "none"
    HULL = "hull"
    DATA = "data"
    MEAN = "mean"


@dataclass(frozen=True)
class Recipe:
    """All that changes the fit."""

    roles: Mapping[str, Role] = field(default_factory=dict)  # corrections to the guesses
    filter: str = ""  # a query: only rows that match it are analysed
    left_out: RowSet = NO_ROWS  # not fitted, but scored and drawn as ghosts
    missing: Missing = Missing.AUTO
    fill_rank: int = 2
    normalise: Normalise = Normalise.NONE
    log: bool = False
    log_offset: float | None = None  # added before the log; None takes it from the data
    scaling: Scaling = Scaling.STANDARD
    convention: Convention = Convention.SKLEARN
    robust: bool = False

    def role(self, table: Table, name: str) -> Role:
        role = self.roles.get(name) or table.roles[name]
        # A column chosen while it held numbers may hold text once it is read another way.
        numeric = role in (Role.FEATURE, Role.EXTRA)
        return table.roles[name] if numeric and name in table.texts else role

    def columns(self, table: Table, *roles: Role) -> list[str]:
        chosen = {name: self.role(table, name) for name in self.roles if name in table.roles}
        every = {**table.roles, **chosen}
        return [name for name in table.names if every[name] in roles]


@dataclass(frozen=True, eq=False)
class Plane:
    """A projection steered by hand."""

    features: tuple[str, ...]
    basis: Matrix  # (2, features), orthonormal


@dataclass(frozen=True)
class Scene:
    """All that leaves the fit alone. For a column, None is the usual choice and "" is none."""

    view: str = "overview"
    keep: Keep = 0.95
    axes: tuple[int, ...] = (0, 1, 2)
    flips: frozenset[int] = frozenset()
    varimax: bool = False
    plane: Plane | None = None

    color: str | None = None
    shape: str | None = None
    size: str = ""
    labels: str | None = None
    hidden: frozenset[tuple[str, str]] = frozenset()  # (column, group)
    outline: Outline = Outline.NONE
    arrows: int = 6
    equal_aspect: bool = True  # whether a unit is as long on the map's y axis as on its x axis
    log_scree: bool | None = None  # None: logarithmic if many components are in sight
    # A colour bar's name → the ends of its colours, as shares of the whole range of its values.
    color_limits: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    # Labels dragged by hand: (plot, a row's number or a feature's name) → offset in pixels.
    moved: Mapping[tuple[str, int | str], tuple[float, float]] = field(default_factory=dict)
    pinned: frozenset[str] = frozenset()  # features that have an arrow however weak they are
    selection: RowSet = NO_ROWS
    # A picture's name → the left, right, bottom and top in sight, as shares of its whole range.
    zoom: Mapping[str, tuple[float, float, float, float]] = field(default_factory=dict)

    camera: tuple[float, float] = (-0.6, 0.4)  # turn and tilt, in radians
    original_space: bool = False
    flattened: bool = False
    plane_shown: bool = True
    projection_lines: bool = True
    loading_arrows: bool = False

    pair: tuple[str, str] = ("", "")
    angle: float | None = 0.0  # of the line, in radians; None follows PC1
    revealed: bool = False
    # Points dragged as an experiment: (row, feature) → the value it is given instead.
    nudged: Mapping[tuple[int, str], float] = field(default_factory=dict)
    added: tuple[Mapping[str, float], ...] = ()  # more points for it, each as feature → value
    removed: frozenset[int] = frozenset()  # rows that are taken out of it

    loadings: str = ""  # which of its pictures the Loadings view shows
    correlations: bool = False
    image_width: int | None = None  # of a row seen as pixels; 0 if it is no image
    noise: float = 0.0  # in standard deviations
    probe: tuple[float, float] = (1.0, 0.0)  # on the map, in each component's standard deviations

    # A count of 0 is as many clusters as there are known groups.
    clustering: Clustering = field(default_factory=lambda: Clustering(count=0))
    known: str | None = None  # the groups that clusters are held against
    target: str | None = None
    predictor: Predictor = Predictor.LINEAR
    embedding: Embedding = field(default_factory=Embedding)
    morph: float = 1.0  # from the PCA map, 0, to the curved one


@dataclass(frozen=True)
class Document:
    source: Source
    recipe: Recipe = field(default_factory=Recipe)
    scene: Scene = field(default_factory=Scene)
    groups: Mapping[str, RowSet] = field(default_factory=dict)  # made from selections
    clusters: Mapping[str, RowSet] = field(default_factory=dict)  # as they were when kept
    new_rows: Source | None = None  # a second table, to be scored by the fit
    held_out: RowSet = NO_ROWS  # those of the rows left out that are shown as new ones
    # How the numbers differ from those that an older project was saved with.
    corrections: tuple[str, ...] = field(default=(), compare=False, metadata={"stored": False})

    @staticmethod
    def of(source: Source) -> "Document":
        """A source with the default choices, or a sample with its own."""
        sample = SAMPLES.get(source.sample or "")
        return Document(source, Recipe(scaling=sample.scaling) if sample else Recipe())

    def with_recipe(self, **changes: Any) -> "Document":
        return replace(self, recipe=replace(self.recipe, **changes))

    def with_scene(self, **changes: Any) -> "Document":
        return replace(self, scene=replace(self.scene, **changes))

    def with_source(self, **changes: Any) -> "Document":
        # Row numbers may mean other rows after this.
        scene = replace(self.scene, nudged={}, added=(), removed=frozenset(), moved={})
        return replace(self, source=replace(self.source, **changes), scene=scene)

    def with_reading(self, **changes: Any) -> "Document":
        return self.with_source(reading=replace(self.source.reading, **changes))

    def afresh(self, reading: Reading) -> "Document":
        """New work on the same file: another of its sheets, or the same one turned."""
        source = self.source
        new = Source(source.path, source.sample, source.pasted, reading, held=source.held)
        return Document.of(new).with_scene(view=self.scene.view)

    def with_roles(self, roles: Mapping[str, Role]) -> "Document":
        return self.with_recipe(roles={**self.recipe.roles, **roles})

    def with_axis(self, which: int, component: int, axes: tuple[int, ...]) -> "Document":
        """`component` on axis `which`. If another of the present `axes` has it, the two swap."""
        swapped = [axes[which] if axis == component else axis for axis in axes]
        swapped[which] = component
        return self.with_scene(axes=tuple(swapped), plane=None, zoom={})

    def with_group(self, name: str, rows: RowSet) -> "Document":
        others = {other: held for other, held in self.groups.items() if other != name}
        return replace(self, groups={**others, name: rows | self.groups.get(name, NO_ROWS)})

    def renamed(self, before: Table, after: Table) -> "Document":
        """With the choices about columns following any that kept their place but changed name."""
        if len(before.names) != len(after.names):
            return self
        pairs = zip(before.names, after.names, strict=True)
        names = {
            old: new for old, new in pairs if old not in after.roles and new not in before.roles
        }
        roles = {names.get(name, name): role for name, role in self.recipe.roles.items()}
        marks = {key: getattr(self.scene, key) for key in ("color", "shape", "size", "labels")}
        marks = {key: names.get(name, name) for key, name in marks.items()}
        return self.with_recipe(roles=roles).with_scene(**marks)

    def on(self, table: Table) -> "Document":
        """With its sets of rows found again in `table`, which may be a new reading of the file."""
        groups, clusters = (
            {name: rows.on(table) for name, rows in sets.items()}
            for sets in (self.groups, self.clusters)
        )
        left_out, held_out = self.recipe.left_out.on(table), self.held_out.on(table)
        if brought_back := held_out - left_out:
            held_out -= brought_back
        document = replace(self, groups=groups, clusters=clusters, held_out=held_out)
        document = document.with_recipe(left_out=left_out)
        return document.with_scene(selection=self.scene.selection.on(table))
