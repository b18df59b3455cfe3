"""The parts of the Scene that say how the tables for a paper are set."""

from dataclasses import dataclass
from enum import StrEnum

from pcaview.runtime.options import option


@dataclass(frozen=True)
class LoadingTableState:
    sort: bool = option(
        True,
        "loading_table.sort",
        "Sort by size",
        "In the loading table, group the features by the component on which they load most, with "
        "the largest loading first.",
        flags="--sort-loadings",
    )
    decimals: int = option(
        0,
        "loading_table.decimals",
        "Decimals",
        "The number of decimals in the loading table. 0 is automatic: two, or more if all the "
        "loadings are small.",
        limits=(0, 6),
        flags="--decimals",
    )
    cutoff: float | None = option(
        None,
        "loading_table.cutoff",
        "Blank below",
        "In the loading table, a loading is left blank if its absolute value is below this.",
        limits=(0, 1),
        flags="--blank-below",
        example="0.3",
    )
    rows: int = option(
        0,
        "loading_table.rows",
        "Features",
        "The most features that the loading table lists. 0 is automatic: all of up to 100 "
        "features, and otherwise the strongest 30.",
        limits=(0, 500),
        flags="--table-rows",
    )


class Sign(StrEnum):
    ALL = "all"
    POSITIVE = "positive"
    NEGATIVE = "negative"


@dataclass(frozen=True)
class TopFeaturesState:
    component: int = option(  # from 1, as in its name
        1,
        "top_features.component",
        "Component",
        "The component whose top features are listed.",
        limits=(1, 1_000_000),
        flags="--list-component",
    )
    count: int = option(
        20,
        "top_features.count",
        "Features",
        "The number of top features to list.",
        limits=(1, 2000),
        flags="--list-length",
    )
    sign: Sign = option(
        Sign.ALL,
        "top_features.sign",
        "Sign",
        "List the largest loadings of either sign, or only the positive or the negative ones.",
        choices={Sign.ALL: "Either", Sign.POSITIVE: "Positive", Sign.NEGATIVE: "Negative"},
        flags="--list-sign",
    )
