"""Everything the user has chosen: a Source, a Recipe for the fit, and a Scene to show it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Concatenate, ParamSpec, TypeVar, get_type_hints

from pcaview.core.rotation import RotationMethod
from pcaview.data.examples import EXAMPLES
from pcaview.data.source import Reading, Source
from pcaview.data.table import Role, Table
from pcaview.model.document.recipe import AUTOMATIC, Recipe
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.document.scene import Scene
from pcaview.model.document.view_states import AxisState, PointState
from pcaview.runtime.options import Option, options_of

P = ParamSpec("P")
T = TypeVar("T")


def _parts(owner: type, *path: str) -> Iterator[tuple[Any, tuple[str, ...]]]:
    yield owner, path
    declared = {each.attribute for each in options_of(owner)}
    for name, part in get_type_hints(owner).items():
        if name not in declared:
            yield from _parts(part, *path, name)


# Each dataclass that holds options → the attributes that lead to it from a Document.
PARTS = dict(
    [*_parts(Reading, "source", "reading"), *_parts(Recipe, "recipe"), *_parts(Scene, "scene")]
)
OPTIONS = {each.declared.key: each for part in PARTS for each in options_of(part)}


def _setter(part: Callable[P, object]) -> Callable[Concatenate["Document", P], "Document"]:
    def with_part(document: "Document", /, *_: P.args, **changes: P.kwargs) -> "Document":
        return document.with_changes(part, *_, **changes)

    return with_part


def _replaced(holder: Any, path: tuple[str, ...], changes: Mapping[str, Any]) -> Any:
    if path:
        changes = {path[0]: _replaced(getattr(holder, path[0]), path[1:], changes)}
    return replace(holder, **changes)


@dataclass(frozen=True, eq=False)
class Pin:
    """A pinned view. Its Document has no pins, and its sources hold their tables."""

    title: str
    caption: str
    document: "Document"

    @property
    def table(self) -> Table:
        assert self.document.source.embedded
        return self.document.source.embedded.table


PinSlide = tuple[Pin, ...]  # one pin, or two side by side


@dataclass(frozen=True)
class Document:
    source: Source
    recipe: Recipe = field(default_factory=Recipe)
    scene: Scene = field(default_factory=Scene)
    groups: Mapping[str, RowSet] = field(default_factory=dict)  # made from selections
    clusters: Mapping[str, RowSet] = field(default_factory=dict)  # as they were when kept
    new_rows: Source | None = None  # a second table, to be scored by the fit
    held_out: RowSet = NO_ROWS  # those of the rows left out that are shown as new ones
    pins: tuple[PinSlide, ...] = ()
    # How the numbers differ from those that an older project was saved with.
    corrections: tuple[str, ...] = field(default=(), compare=False)

    @staticmethod
    def of(source: Source) -> "Document":
        """A source with the default choices, or a sample with its own."""
        sample = EXAMPLES.get(source.example or "")
        return Document(
            source, Recipe(scaling=sample.scaling) if sample else Recipe(kind_wanted=AUTOMATIC)
        )

    def part(self, part: type[T]) -> T:
        return reduce(getattr, PARTS[part], self)  # type: ignore[return-value]

    def value(self, option: Option) -> Any:
        return getattr(self.part(option.owner), option.attribute)

    def with_changes(
        self, part: Callable[P, object], /, *_: P.args, **changes: P.kwargs
    ) -> "Document":
        """With some fields of one part changed. The part's constructor gives their types."""
        return _replaced(self, PARTS[part], changes)

    with_recipe = _setter(Recipe)
    with_scene = _setter(Scene)

    def with_options(self, **values: Any) -> "Document":
        """With options changed by their keys, wherever they are held."""
        for key, value in values.items():
            self = self.with_changes(OPTIONS[key].owner, **{OPTIONS[key].attribute: value})
        return self

    def with_source(self, **changes: Any) -> "Document":
        # Row numbers may mean other rows after this.
        document = self.with_changes(AxisState, moved_cells={}, added=(), removed=frozenset())
        return replace(document.with_scene(moved={}), source=replace(self.source, **changes))

    def with_reading(self, **changes: Any) -> "Document":
        return self.with_source(reading=replace(self.source.reading, **changes))

    def reopened(self, reading: Reading) -> "Document":
        """New work on the same file: another of its sheets, or the same one transposed."""
        source = self.source
        new = Source(source.path, source.example, source.pasted, reading, embedded=source.embedded)
        new = replace(new, pictures=source.pictures)
        return replace(Document.of(new), pins=self.pins).with_scene(view=self.scene.view)

    def with_rotation(self, method: RotationMethod) -> "Document":
        """Rotating all the components of the default 95% would rotate noise too."""
        wanted = method is not RotationMethod.NONE and self.scene.keep == Scene().keep
        return self.with_scene(rotation=method, keep_by_parallel_analysis=wanted)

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
        document = document.with_recipe(left_out=left_out, edits=self.recipe.edits.on(table))
        document = document.with_changes(PointState, labeled=self.scene.points.labeled.on(table))
        return document.with_scene(selection=self.scene.selection.on(table))
