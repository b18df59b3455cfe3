"""The tables that come with pcaview."""

from dataclasses import dataclass
from pathlib import Path

from pcaview.assets import asset
from pcaview.core.scaling import Scaling


@dataclass(frozen=True)
class Sample:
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

SAMPLES = {
    sample.name: sample
    for sample in (
        Sample(
            "penguins",
            "Penguins",
            344,
            4,
            "Four measurements tell three species apart",
            "Gorman, Palmer Station LTER; Horst, Hill and Gorman. CC0",
        ),
        Sample("iris", "Iris", 150, 4, "The classic: one species stands clear", f"Fisher. {_UCI}"),
        Sample("wine", "Wine", 178, 13, "Why scaling matters", f"Aeberhard and Forina. {_UCI}"),
        Sample(
            "breast-cancer",
            "Breast cancer",
            569,
            30,
            "30 columns become 2",
            f"Wolberg, Street and Mangasarian. {_UCI}",
        ),
        Sample(
            "digits",
            "Digits",
            1797,
            64,
            "Handwriting, one column a pixel",
            f"Alpaydin and Kaynak. {_UCI}",
        ),
        Sample("houses", "Houses", 10, 2, "Check it by hand", "made up"),
        Sample("cloud", "Cloud", 220, 2, "One long axis, one short", _SIMULATED, Scaling.CENTER),
        Sample("heights", "Heights", 200, 2, "Two columns, one fact", _SIMULATED),
        Sample("plane", "Plane", 300, 3, "A flat cloud, tilted in 3D", _SIMULATED, Scaling.CENTER),
        Sample("spiral", "Spiral", 600, 3, "What PCA cannot unroll", _SIMULATED, Scaling.CENTER),
        Sample("rings", "Rings", 400, 2, "No straight line parts them", _SIMULATED, Scaling.CENTER),
    )
}
