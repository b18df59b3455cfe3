"""A folder of photographs as a whole process, beside Pillow and scikit-learn."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.common import FOLDER, best_times, heading, race
from benchmarks.kinds import run

PEER = """
import sys
from pathlib import Path
import numpy as np
from PIL import Image
from sklearn.decomposition import PCA

def pixels(path):
    image = Image.open(path)
    if "--draft" in sys.argv:
        image.draft("RGB", (74, 55))
    return np.asarray(image.convert("RGB").resize((74, 55)), float).ravel()

x = np.array([pixels(path) for path in sorted(Path(sys.argv[1]).rglob("*.jpg"))])
print(PCA(0.95).fit(x).explained_variance_ratio_)
"""


def photographs(count: int, size: tuple[int, int]) -> Path:
    """JPEG files of smooth colours with grain, in four subfolders. They are kept for later."""
    folder, random = FOLDER / f"photographs-{count}", np.random.default_rng(0)
    grain = Image.fromarray(random.integers(256, size=size[::-1], dtype=np.uint8)).convert("RGB")
    for at in range(count):
        colors = Image.fromarray(random.integers(256, size=(6, 8, 3), dtype=np.uint8))
        if not (path := folder / f"group {at % 4}" / f"{at}.jpg").exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.blend(colors.resize(size), grain, 0.08).save(path, quality=88)
    return folder


def main(repeats: int = 3) -> None:
    folder = photographs(400, (1152, 864))
    peer = partial(run, sys.executable, "-c", PEER, folder)
    analyze = partial(run, sys.executable, "-m", "pcaview", "analyze", folder)
    ours, plain, reduced = best_times(analyze, peer, partial(peer, "--draft"), repeats=repeats)
    heading("400 photographs of a megapixel, to a summary", "pcaview", "Peer", "Speed-up", "Target")
    race("Pillow and scikit-learn", ours, plain, None)
    race("The same, with JPEG decoding at a reduced size", ours, reduced, None)


if __name__ == "__main__":
    main()
