"""The choices that change the fit."""

from collections.abc import Mapping
from dataclasses import dataclass

from pcaview.core.scaling import Convention, Scaling
from pcaview.data.table import Role, Table
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS
from pcaview.runtime.options import Section, option


@dataclass(frozen=True)
class Recipe:
    """The options are in the order in which they are applied."""

    roles: Mapping[str, Role] = option({}, "roles")  # corrections to the inferred roles
    left_out: RowSet = option(NO_ROWS, "left_out")  # supplementary rows: scored but not fitted
    filter: str = option(
        "",
        "filter",
        "Filter rows",
        "Analyse only the rows that match a condition, such as: sex = female and year > 2007",
        section=Section.DATA,
        advanced=True,
        flags="--filter",
        example="column = value",
    )
    missing: Missing = option(
        Missing.AUTO,
        "missing",
        "Missing values",
        "Automatic drops the incomplete rows if they are at most a tenth of the table and no group "
        "loses most of its rows. Otherwise it estimates the missing values with the EM algorithm. "
        "Column means make the first components too small, and iterative PCA makes them too large.",
        choices={
            Missing.AUTO: "Automatic",
            Missing.DROP: "Drop the rows",
            Missing.EM: "Estimate (EM)",
            Missing.MEAN: "Column means",
            Missing.ITERATIVE: "Iterative PCA",
        },
        applies=lambda snapshot: snapshot.analysis.data.missing or snapshot.document.new_rows,
        flags="--missing",
    )
    imputation_rank: int = option(
        2,
        "fill_rank",
        "Imputation rank",
        "The number of components that iterative PCA uses to estimate the missing values.",
        limits=(1, 1_000_000),
        applies=lambda snapshot: snapshot.analysis.data.missing is Missing.ITERATIVE,
        flags="--fill-rank",
    )
    normalization: str = option(
        "none",
        "normalise",
        "Normalise rows",
        " ".join(
            ["Normalising removes differences in overall size between the rows."]
            + [each.help for each in NORMALIZATIONS.values()]
        ),
        choices={"none": "None", **{name: each.label for name, each in NORMALIZATIONS.items()}},
        valid=lambda name: name == "none" or name in NORMALIZATIONS,
        flags="--normalise --normalize",
    )
    log: bool = option(
        False,
        "log",
        "Log transform",
        "Take the base-10 logarithm of every value. If there are zeros, an offset is added first.",
        flags="--log",
    )
    log_offset: float | None = option(
        None,
        "log_offset",
        "Log offset",
        "The number that is added before the logarithm is taken. By default nothing is added "
        "unless there are zeros. Then 1 is added to counts, and the smallest positive value is "
        "added to other columns.",
        limits=(1e-300, 1e300),
        applies=lambda snapshot: snapshot.document.recipe.log,
        flags="--log-offset",
    )
    scaling: Scaling = option(
        Scaling.STANDARD,
        "scaling",
        "Scaling",
        "Standardising divides each column by its standard deviation, so that its unit does not "
        "matter (PCA of the correlation matrix). Centring alone suits columns that have the same "
        "unit (PCA of the covariance matrix). Pareto scaling is between the two. Robust scaling "
        "divides by the interquartile range, which outliers hardly change.",
        choices={
            Scaling.STANDARD: "Standardise",
            Scaling.CENTER: "Centre only",
            Scaling.PARETO: "Pareto",
            Scaling.ROBUST: "Robust (IQR)",
        },
        flags="--scale",
    )
    convention: Convention = option(
        Convention.SKLEARN,
        "convention",
        "Convention",
        "Some programs divide by n and others by n − 1. Choose the one whose numbers you want.",
        choices={
            Convention.SKLEARN: "scikit-learn",
            Convention.R: "R’s prcomp",
            Convention.FACTOMINER: "FactoMineR",
        },
        advanced=True,
        flags="--convention",
    )
    robust: bool = option(
        False,
        "robust",
        "Robust PCA",
        "Find the outliers and fit the components without them.",
        advanced=True,
        flags="--robust",
    )

    def role(self, table: Table, name: str) -> Role:
        role = self.roles.get(name) or table.roles[name]
        # A column chosen while it held numbers may hold text once it is read another way.
        numeric = role in (Role.FEATURE, Role.EXTRA)
        return table.roles[name] if numeric and name in table.texts else role

    def columns(self, table: Table, *roles: Role) -> list[str]:
        chosen = {name: self.role(table, name) for name in self.roles if name in table.roles}
        every = {**table.roles, **chosen}
        return [name for name in table.names if every[name] in roles]
