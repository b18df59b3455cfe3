"""The tables that come with pcaview."""

from dataclasses import dataclass
from pathlib import Path

from pcaview.assets import asset
from pcaview.core.scaling import Scaling


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    rows: int
    features: int
    shows: str
    credit: str
    scaling: Scaling = Scaling.STANDARD

    @property
    def path(self) -> Path:
        return asset(f"samples/{self.name}.csv")


_UCI = "UCI, CC BY 4.0"
_SIMULATED = "simulated"

EXAMPLES = {
    example.name: example
    for example in (
        Example(
            "penguins",
            "Penguins",
            344,
            4,
            "Four measurements separate three species",
            "Gorman, Palmer Station LTER; Horst, Hill and Gorman. CC0",
        ),
        Example("iris", "Iris", 150, 4, "One species is far from the other two", f"Fisher. {_UCI}"),
        Example("wine", "Wine", 178, 13, "Why scaling matters", f"Aeberhard and Forina. {_UCI}"),
        Example(
            "breast-cancer",
            "Breast cancer",
            569,
            30,
            "Two components summarise 30 columns",
            f"Wolberg, Street and Mangasarian. {_UCI}",
        ),
        Example(
            "digits",
            "Digits",
            1797,
            64,
            "Handwritten digits, with a column for each pixel",
            f"Alpaydin and Kaynak. {_UCI}",
        ),
        Example("houses", "Houses", 10, 2, "Small enough to check by hand", "made up"),
        Example(
            "cloud", "Cloud", 220, 2, "One long axis and one short axis", _SIMULATED, Scaling.CENTER
        ),
        Example("heights", "Heights", 200, 2, "Two strongly correlated columns", _SIMULATED),
        Example("plane", "Plane", 300, 3, "A flat cloud, tilted in 3D", _SIMULATED, Scaling.CENTER),
        Example(
            "spiral",
            "Spiral",
            600,
            3,
            "A curved shape that PCA cannot flatten",
            _SIMULATED,
            Scaling.CENTER,
        ),
        Example(
            "rings",
            "Rings",
            400,
            2,
            "No straight line separates the groups",
            _SIMULATED,
            Scaling.CENTER,
        ),
    )
}
