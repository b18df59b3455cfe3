"""The choices that change the fit."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pcaview.core.scaling import Convention, Scaling
from pcaview.data.table import Role, Table
from pcaview.model.document.edits import NO_EDITS, Edits
from pcaview.model.document.rows import NO_ROWS, RowSet
from pcaview.model.kinds import KINDS, MEASUREMENTS
from pcaview.model.preprocessing.missing import Missing
from pcaview.model.preprocessing.normalizations import NORMALIZATIONS
from pcaview.runtime.options import Section, option

AUTOMATIC = "automatic"
_QUANTITIES = (MEASUREMENTS, "counts", "intensities", "compositions", "spectra")


def _has_numbers(snapshot: Any) -> bool:
    return bool(snapshot.analysis.data.numeric)


def _parse_range(text: str) -> tuple[float, float]:
    low, high = sorted(map(float, text.split(":")))
    if not math.isfinite(high - low):
        raise ValueError("an infinite range")
    return low, high


def _parse_savgol(text: str) -> tuple[int, int, int]:
    window, order, derivative = map(int, text.split(","))
    return window, order, derivative


def _with_commas(numbers: tuple[float, ...] | None) -> str:
    return ",".join(f"{number:.12g}" for number in numbers or ())


@dataclass(frozen=True)
class Recipe:
    """The options are in the order in which they are applied."""

    edits: Edits = option(NO_EDITS, "edits")
    kind: str = option(
        MEASUREMENTS,
        "kind",
        "Kind",
        "Each kind sets the preprocessing that is usual for such data. It is inferred when a file "
        "is opened. Measurements are only standardised.",
        section=Section.DATA,
        choices={name: kind.label for name, kind in KINDS.items()},
        valid=lambda name: name in KINDS,
        flags="--kind",
    )
    # A kind whose defaults are still to be filled in, once the table has been read.
    kind_wanted: str = option("", "kind_wanted", valid=lambda it: it in ("", AUTOMATIC, *KINDS))
    kind_inferred: bool = option(False, "kind_inferred")
    kind_roles: Mapping[str, Role] = option({}, "kind_roles")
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
        example="year>2007",
    )
    rating_scores: Mapping[str, float | None] = option({}, "rating_scores")  # None is missing
    range: tuple[float, float] | None = option(
        None,
        "range",
        "Range",
        "Use only the columns whose names are numbers in this range, such as the wavelengths "
        "1100:1800. Both ends are included.",
        valid=lambda ends: not ends or ends[0] < ends[1],
        kinds=("spectra",),
        applies=_has_numbers,
        flags="--range",
        example="1100:1800",
        parse=_parse_range,
        format=lambda ends: ":".join(f"{end:.12g}" for end in ends or ()),
    )
    missing_codes: tuple[float, ...] = option(
        (),
        "missing_codes",
        "Missing codes",
        "Numbers that mean “no answer”, such as 9,99. They are treated as missing values.",
        valid=lambda codes: all(map(math.isfinite, codes)),
        kinds=("ratings",),
        applies=_has_numbers,
        flags="--missing-codes",
        example="9,99",
        parse=lambda text: tuple(float(part) for part in text.split(",") if part.strip()),
        format=_with_commas,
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
    reversed_items: str = option(
        "",
        "reverse",
        "Reversed items",
        "The names of the items to reverse-score, separated by commas. In these items the lowest "
        "answer becomes the highest.",
        kinds=("ratings",),
        applies=_has_numbers,
        flags="--reverse",
        example="Q3,Q7",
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
        kinds=_QUANTITIES,
        applies=_has_numbers,
        flags="--normalise --normalize",
    )
    replace_zeros: bool = option(
        False,
        "replace_zeros",
        "Replace zeros",
        "Treat a zero as a value below the detection limit, and replace it by half the smallest "
        "positive value of its feature.",
        kinds=("intensities",),
        applies=_has_numbers,
        flags="--replace-zeros",
    )
    log: bool = option(
        False,
        "log",
        "Log transform",
        "Take the base-10 logarithm of every value. If there are zeros, an offset is added first.",
        kinds=_QUANTITIES,
        applies=_has_numbers,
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
    savgol: tuple[int, int, int] | None = option(
        None,
        "savgol",
        "Savitzky–Golay",
        "This filter smooths each row or takes its derivative. It needs an odd window "
        "width, a polynomial order "
        "below the width, and a derivative no higher than the order. For example, 11,2,1 is the "
        "first derivative.",
        valid=lambda it: not it or (it[0] % 2 == 1 and 0 <= it[2] <= it[1] < min(it[0], 20)),
        kinds=("spectra",),
        applies=_has_numbers,
        flags="--savgol",
        example="11,2,1",
        parse=_parse_savgol,
        format=_with_commas,
    )
    batch: str = option(
        "",
        "batch",
        "Remove batch",
        "Subtract the mean of each group in this column, to remove a batch effect. Any real "
        "difference between those groups is removed too.",
        advanced=True,
        flags="--remove",
        example="COLUMN",
    )
    top: int = option(
        0,
        "top",
        "Most variable",
        "Keep only this many features, those with the largest variance. Use 0 to keep all.",
        limits=(0, 10_000_000),
        kinds=("counts", "intensities"),
        applies=_has_numbers,
        flags="--top",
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
        applies=_has_numbers,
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
        role = self.roles.get(name) or self.kind_roles.get(name) or table.roles[name]
        return table.roles[name] if role is Role.EXTRA and name in table.texts else role

    def columns(self, table: Table, *roles: Role) -> list[str]:
        changed = (name for name in (*self.kind_roles, *self.roles) if name in table.roles)
        chosen = {name: self.role(table, name) for name in changed}
        every = {**table.roles, **chosen}
        return [name for name in table.names if every[name] in roles]
