"""The loading table as journals print it, and the top features of one component."""

import math
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np

from pcaview.core.arrays import Indices, Matrix
from pcaview.core.reliability import cronbach_alpha
from pcaview.model.document.table_states import Sign
from pcaview.model.snapshot import Snapshot
from pcaview.model.statistics.correlation import SamplingAdequacy, adequacy
from pcaview.model.statistics.group_tests import p_value
from pcaview.model.text_tables import TextTable, preprocessing_note
from pcaview.runtime.errors import UserError
from pcaview.runtime.formatting import counted, fixed, number

_MOST_COMPONENTS, _MOST_IN_FULL, _STRONGEST = 12, 100, 30
_SALIENT = 0.3  # the smallest correlation that is usually interpreted


class LoadingKind(Enum):
    """Its name, and what its numbers are."""

    EIGENVECTORS = "eigenvectors", "eigenvectors of unit length"
    UNIT_VECTORS = "unit vectors", "rotated loadings, scaled to unit length"
    CORRELATIONS = "correlations", "correlations between the variables and the components"
    PATTERN = "pattern matrix", "standardised pattern coefficients"

    @staticmethod
    def of(snapshot: Snapshot) -> "LoadingKind":
        if snapshot.components.is_oblique:
            return LoadingKind.PATTERN
        if snapshot.scene.loadings.correlations:
            return LoadingKind.CORRELATIONS
        return LoadingKind.UNIT_VECTORS if snapshot.components.rotated else LoadingKind.EIGENVECTORS

    @property
    def is_standardized(self) -> bool:
        return self in (LoadingKind.CORRELATIONS, LoadingKind.PATTERN)

    def values(self, snapshot: Snapshot, components: slice) -> Matrix:
        """(components, features)."""
        if self.is_standardized:
            return _standardized(snapshot, components)
        return snapshot.components.loadings[components]


@dataclass(frozen=True, eq=False)
class LoadingTable:
    snapshot: Snapshot

    def tables(self) -> list[TextTable]:
        """The loadings, and after an oblique rotation the components' correlations."""
        snapshot, names = self.snapshot, self._names
        rotation, (label, _) = snapshot.components.rotation, self._kind.value
        rotated = f" after {rotation.method} rotation" if rotation else ""
        rows, bold = self._rows()
        loadings = TextTable(
            f"Loadings ({label}){rotated}",
            " ".join(self._notes()),
            ["Variable", *names, "h²"],
            rows + [[*row, ""] for row in self._summary()],
            bold,
            len(rows),
        )
        if not (rotation and rotation.method.is_oblique):
            return [loadings]
        triangle = [
            [name, *(fixed(r) if at <= row else "" for at, r in enumerate(values[: len(names)]))]
            for row, (name, values) in enumerate(zip(names, rotation.correlations, strict=False))
        ]
        title = f"Correlations between the components{rotated}"
        return [loadings, TextTable(title, "", ["", *names], triangle)]

    def methods(self) -> list[str]:
        """Sentences for the methods paragraph."""
        blanked = f", and omits absolute values below {self._cutoff:g}" * bool(self._cutoff)
        said = [f"The loading table gives {self._kind.value[1]}{blanked}."]
        if isinstance(self._adequacy, SamplingAdequacy):
            said.append(
                "Sampling adequacy was assessed by the Kaiser–Meyer–Olkin measure and Bartlett's "
                "test of sphericity."
            )
        if self._has_ratings:
            said.append("The internal consistency of each component's items is Cronbach's α.")
        return said

    @property
    def _kind(self) -> LoadingKind:
        return LoadingKind.of(self.snapshot)

    @property
    def _kept(self) -> int:
        return max(self.snapshot.k, self.snapshot.components.rotated)

    @property
    def _has_ratings(self) -> bool:
        return self.snapshot.document.recipe.kind == "ratings"

    @cached_property
    def _values(self) -> Matrix:
        return self._kind.values(self.snapshot, slice(len(self._names)))

    @cached_property
    def _names(self) -> list[str]:
        return list(map(self.snapshot.components.name, range(min(self._kept, _MOST_COMPONENTS))))

    @cached_property
    def _cutoff(self) -> float:
        if (chosen := self.snapshot.scene.loading_table.cutoff) is not None:
            return chosen
        if self._kind.is_standardized:
            return _SALIENT
        # The entries of a unit vector shrink as it gets more of them.
        return min(0.1, float(f"{0.5 / math.sqrt(len(self.snapshot.features)):.1g}"))

    @cached_property
    def _adequacy(self) -> SamplingAdequacy | str:
        analysis = self.snapshot.analysis
        return analysis.memoized("sampling adequacy", lambda: adequacy(analysis))

    @cached_property
    def _listed(self) -> Indices:
        """The features in the table, in its order."""
        state, sizes = self.snapshot.scene.loading_table, np.abs(self._values)
        count = sizes.shape[1]
        most = state.rows or (count if count <= _MOST_IN_FULL else _STRONGEST)
        # Each component in turn names its strongest, so that the first does not fill the table.
        in_turn = np.argsort(-sizes, axis=1, kind="stable")[:, :most].T.ravel()
        listed = np.sort(list(dict.fromkeys(in_turn.tolist()))[:most])
        if not state.sort:
            return listed
        sizes = np.abs(self._values[:, listed])
        return listed[np.lexsort((-sizes.max(axis=0), sizes.argmax(axis=0)))]

    def _rows(self) -> tuple[list[list[str]], set[tuple[int, int]]]:
        snapshot, pca, kept = self.snapshot, self.snapshot.analysis.pca, self._kept
        values = self._values[:, self._listed].T
        decimals = _decimals(snapshot, values)
        # No rotation changes the communalities.
        explained = pca.eigenvalues[:kept] @ pca.components[:kept, self._listed] ** 2
        variances = pca.variances[self._listed]
        communalities = explained / np.where(variances > 0, variances, np.inf)
        rows = [
            [
                snapshot.features[feature],
                *(fixed(it, decimals) if abs(it) >= self._cutoff else "" for it in own),
                fixed(communality, snapshot.scene.loading_table.decimals or 2),
            ]
            for feature, own, communality in zip(self._listed, values, communalities, strict=True)
        ]
        largest = enumerate(np.abs(values).argmax(axis=1).tolist())
        return rows, {(row, at + 1) for row, at in largest if kept > 1}

    def _summary(self) -> list[list[str]]:
        components = self.snapshot.components
        shares = components.shares[: len(self._names)]
        variances = shares * self.snapshot.analysis.pca.total_variance
        ordinary = variances.min() >= 0.1 and variances.max() < 1000
        rows = [
            [
                "Variance" if components.rotated else "Eigenvalue",
                *(fixed(it) if ordinary else number(it, 3) for it in variances),
            ],
            ["Variance explained (%)", *(fixed(100 * it, 1) for it in shares)],
            ["Cumulative (%)", *(fixed(100 * it, 1) for it in shares.cumsum())],
        ]
        if self._has_ratings:
            counts, alphas = zip(*self._reliabilities(), strict=True)
            rows.append(["Number of items", *map(str, counts)])
            rows.append(["Cronbach's α", *("–" if math.isnan(it) else fixed(it) for it in alphas)])
        return rows

    def _reliabilities(self) -> list[tuple[int, float]]:
        """The number of each component's items, and their α."""
        analysis, found = self.snapshot.analysis, []
        loadings = _standardized(self.snapshot, slice(self._kept))[:, : len(analysis.data.numeric)]
        own = np.abs(loadings).argmax(axis=0)
        for index, values in enumerate(loadings[: len(self._names)]):
            items, alpha = np.flatnonzero((own == index) & (np.abs(values) >= _SALIENT)), math.nan
            if len(items):
                alpha = cronbach_alpha(analysis.scatter(items)[0], np.sign(values[items]))
            found.append((len(items), alpha))
        return found

    def _notes(self) -> list[str]:
        snapshot, kept, count = self.snapshot, self._kept, len(self.snapshot.features)
        said = [f"N = {snapshot.analysis.pca.rows:,}. The loadings are {self._kind.value[1]}."]
        said.append(preprocessing_note(snapshot))
        if len(self._listed) < count:
            said.append(
                f"The table lists the strongest {len(self._listed):,} of {count:,} variables"
                + ", taken from each component in turn" * (kept > 1)
                + "."
            )
        if len(self._names) < kept:
            said.append(f"Only the first {len(self._names)} of {kept:,} components are shown.")
        if self._cutoff:
            said.append(f"Absolute values below {self._cutoff:g} are left blank.")
        if kept > 1:
            said.append("The largest loading in each row is in bold.")
        said.append(
            "h² is the communality, the share of a variable's variance that is explained by the "
            f"{counted(kept, 'component')}."
        )
        if snapshot.components.is_oblique:
            said.append("The variance that correlated components share is divided among them.")
        if self._has_ratings:
            said.append(
                "A component's items are those whose largest standardised loading is on it and is "
                f"at least {_SALIENT}. Items with a negative loading were reversed for α."
            )
        if isinstance(tests := self._adequacy, str):
            return [*said, tests]
        p = p_value(tests.p_value)
        return [
            *said,
            f"KMO = {fixed(tests.kmo)}. Bartlett's test of sphericity: "
            f"χ²({tests.degrees_of_freedom:,}) = {tests.chi_squared:,.1f}, "
            f"p {p if p.startswith('<') else f'= {p}'}.",
        ]


def top_features(snapshot: Snapshot) -> TextTable:
    state, kind = snapshot.scene.top_features, LoadingKind.of(snapshot)
    if state.component > len(snapshot.components):
        raise UserError(
            f"There is no component {state.component:,}, because this analysis has only "
            f"{len(snapshot.components):,}. Choose another component."
        )
    values = kind.values(snapshot, slice(state.component - 1, state.component))[0]
    sizes = {Sign.ALL: np.abs(values), Sign.POSITIVE: values, Sign.NEGATIVE: -values}[state.sign]
    order = np.argsort(-sizes, kind="stable")[: state.count]
    order, decimals = order[sizes[order] > 0], _decimals(snapshot, values)
    name = snapshot.components.name(state.component - 1)
    sign = "absolute" if state.sign is Sign.ALL else state.sign
    return TextTable(
        f"Variables with the largest {sign} loadings on {name}",
        f"The table lists {len(order):,} of {counted(len(values), 'variable')}. The loadings are "
        f"{kind.value[1]}."
        if len(order)
        else f"No variable has a {sign} loading on {name}.",
        ["Variable", name],
        [[snapshot.features[at], fixed(values[at], decimals)] for at in order],
    )


def _standardized(snapshot: Snapshot, components: slice) -> Matrix:
    """The pattern matrix of the standardised features. Unless it is oblique, their correlations."""
    deviations = np.sqrt(snapshot.analysis.pca.variances)
    return snapshot.components.pattern[components] / np.where(deviations > 0, deviations, np.inf)


def _decimals(snapshot: Snapshot, values: Matrix) -> int:
    largest = float(np.abs(values).max())
    return snapshot.scene.loading_table.decimals or 2 + (largest < 0.3) + (largest < 0.03)
