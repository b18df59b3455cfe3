"""Made-up picture files."""

import numpy as np
from PIL import Image


def gradient(height, width):
    """It has no symmetry: red rises downwards, and green to the right."""
    down, across = np.meshgrid(*(np.linspace(20, 230, n) for n in (height, width)), indexing="ij")
    return np.stack([down, across, np.full_like(down, 60)], axis=2).astype(np.uint8)


def picture_folder(folder):
    """Six dark pictures and six light ones, in two subfolders. Returns their pixels."""
    x = np.random.default_rng(0).integers(100, size=(12, 9, 12, 3), dtype=np.uint8)
    x[6:] += 150
    for at, pixels in enumerate(x):
        (subfolder := folder / ("dark" if at < 6 else "light")).mkdir(parents=True, exist_ok=True)
        Image.fromarray(pixels).save(subfolder / f"{at + 1}.png")
    return x


def photograph(path):
    """101 × 130 pixels, which no size of patch divides. Returns them."""
    x = gradient(101, 130) + np.random.default_rng(0).integers(
        20, size=(101, 130, 3), dtype=np.uint8
    )
    Image.fromarray(x).save(path)
    return x
