"""Gives a Document the defaults of its kind of table."""

from collections.abc import Collection, Iterator
from typing import Any

from pcaview.data.table import Role, Table
from pcaview.model.document import OPTIONS, Document
from pcaview.model.document.recipe import AUTOMATIC, Recipe
from pcaview.model.kinds import KINDS, MEASUREMENTS
from pcaview.model.kinds.kind import Evidence, TableProfile
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS

# All that any kind sets. Choosing another kind resets them.
_SET_BY_KINDS = (
    *("kind_roles", "rating_scores", "missing_codes", "normalise", "replace_zeros", "log"),
    *("log_offset", "top", "scaling", "convention", "arrows", "correlations"),
)


def asking_for(document: Document, kind: str | None) -> Document:
    """With the options reset, so that `with_kind_defaults` fills them in. None infers the kind."""
    usual = {key: OPTIONS[key].default for key in (*_SET_BY_KINDS, "range", "savgol", "reverse")}
    if KINDS[document.recipe.kind].uses_parallel_analysis and document.scene.rotation == "none":
        usual["keep"] = OPTIONS["keep"].default
    return document.with_options(**usual).with_recipe(kind_wanted=kind or AUTOMATIC)


def with_kind_defaults(document: Document, table: Table, given: Collection[str] = ()) -> Document:
    """An option keeps its value if it is among those `given`, or is not at its default."""
    if not (wanted := document.recipe.kind_wanted):
        return document
    profile = profile_of(table, document.recipe)
    name = wanted
    if wanted == AUTOMATIC:
        name = next(
            (it for it, evidence in evidence_for(profile) if evidence is Evidence.STRONG),
            MEASUREMENTS,
        )
    kind = KINDS[name](profile)
    fixed = {
        *given,
        *(k for k in (*_SET_BY_KINDS, "keep") if document.value(OPTIONS[k]) != OPTIONS[k].default),
    }
    defaults = {key: it for key, it in kind.defaults().items() if key not in fixed}
    features = set(kind.features())
    roles = {n: Role.EXTRA for n in profile.numbers if n not in features} | {
        n: Role.FEATURE for n in features if table.roles[n] is not Role.FEATURE
    }
    document = document.with_options(**_compatible(defaults, document.recipe))
    document = document.with_recipe(
        kind=name,
        kind_wanted="",
        kind_inferred=wanted == AUTOMATIC,
        kind_roles={} if "kind_roles" in given else roles,
    )
    wanted_k = kind.uses_parallel_analysis and "keep" not in fixed
    return document.with_scene(keep_by_parallel_analysis=True) if wanted_k else document


def reference_column(table: Table, recipe: Recipe) -> str | None:
    """The one supplementary column of numbers beside spectra, such as a measured sugar content."""
    others = recipe.columns(table, Role.EXTRA) if recipe.kind == "spectra" else []
    numeric = [name for name in others if name in table.positions]
    return numeric[0] if len(numeric) == 1 else None


def profile_of(table: Table, recipe: Recipe) -> TableProfile:
    """The user's roles count, and those that a kind has set do not."""
    plain = Recipe(roles=recipe.roles)
    numbers = [name for name in plain.columns(table, Role.FEATURE) if name in table.positions]
    texts = [
        name
        for name in table.texts
        if plain.role(table, name) is Role.FEATURE
        or (name not in recipe.roles and table.roles[name] is Role.GROUP)
    ]
    return TableProfile(table, numbers, texts)


def evidence_for(profile: TableProfile) -> Iterator[tuple[str, Evidence]]:
    return ((name, kind(profile).evidence()) for name, kind in KINDS.items())


def _compatible(defaults: dict[str, Any], recipe: Recipe) -> dict[str, Any]:
    """A logarithm cannot follow a step that gives negative values, so the user's choice wins."""
    normalization = NORMALIZATIONS.get(defaults.get("normalise", recipe.normalization))
    unwanted = set[str]()
    if normalization and normalization.gives_negatives:
        unwanted = {"normalise"} if recipe.log else {"log", "log_offset", "replace_zeros"}
    if "normalise" not in defaults:  # the offset belongs to the kind's own normalisation
        unwanted.add("log_offset")
    return {key: value for key, value in defaults.items() if key not in unwanted}
