"""Write the lessons' pictures and embeddings. Needs `pip install pillow umap-learn`.

Run it from the root of a checkout: `python -m resources.lessons.make`.
"""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter
from sklearn.datasets import load_sample_image

from pcaview.core.learning.embedding import Embedder, embed, procrustes
from pcaview.core.scaling import Scaling
from pcaview.lessons.dataset import example
from pcaview.model.document.learning_states import EmbeddingOptions

HERE = Path(__file__).parent
WIDTH, HEIGHT, FINE = 48, 56, 8  # a face is drawn FINE times as large, and then reduced
FACES, DIGITS = 200, 600


def photograph() -> Image.Image:
    square = Image.fromarray(load_sample_image("china.jpg")[:, 20:447])
    return square.resize((256, 256), Image.Resampling.LANCZOS)


def face(random: np.random.Generator) -> Image.Image:
    image = Image.new("L", (WIDTH * FINE, HEIGHT * FINE), 240)
    draw, between = ImageDraw.Draw(image), random.uniform

    def box(x: float, y: float, across: float, down: float) -> list[float]:
        """Around a place that is measured from the middle of the face."""
        x, y = x + WIDTH / 2, y + HEIGHT / 2
        return [FINE * each for each in (x - across, y - down, x + across, y + down)]

    def line(x: np.ndarray, y: np.ndarray, shade: int, width: float) -> None:
        points = [tuple(box(*point, 0, 0)[:2]) for point in zip(x, y, strict=True)]
        draw.line(points, shade, round(width * FINE), joint="curve")

    width, hair, skin = between(14, 17), random.integers(20, 130), random.integers(135, 220)
    length, eyes, smile = between(-4, 24), between(6, 7.5), between(-1.5, 4)
    draw.rounded_rectangle(
        box(0, (length - 25) / 2, width + 3.5, (length + 25) / 2),
        15 * FINE,
        int(hair),
        corners=(True, True, False, False),
    )
    draw.ellipse(box(0, 3, width, 21), int(skin))
    draw.chord(box(0, between(-13, -9), width + 1, 11), 180, 360, int(hair))
    glasses, t = random.random() < 0.3, np.linspace(-1, 1, 21)
    for x in (-eyes, eyes):
        draw.ellipse(box(x, 0, 3, 2), 250)
        draw.ellipse(box(x, 0, 1.5, 1.6), 20)
        line(x + 3 * t, t**2 - 6, int(hair), 1.1)
        if glasses:
            draw.ellipse(box(x, 0, 5.6, 4.6), None, 15, round(1.2 * FINE))
    line(2 * t, 9 - 1.2 * t**2, int(skin) - 70, 0.9)
    line(between(4.5, 7) * t, 14.5 + smile * (0.6 - t**2), 45, 1.5)
    return image.filter(ImageFilter.GaussianBlur(2)).reduce(FINE)


def faces() -> Image.Image:
    """One above the other."""
    random = np.random.default_rng(3)
    return Image.fromarray(np.vstack([np.asarray(face(random)) for _ in range(FACES)]))


def write_embeddings(path: Path) -> None:
    """Each is rotated to lie over the one before, so that the points move little."""
    digits = example("digits", Scaling.CENTER).take(slice(DIGITS))
    methods = {
        "t-SNE": EmbeddingOptions(Embedder.TSNE, perplexity=30, seed=1),
        "t-SNE again": EmbeddingOptions(Embedder.TSNE, perplexity=5, seed=2),
        "UMAP": EmbeddingOptions(Embedder.UMAP),
        "autoencoder": EmbeddingOptions(Embedder.AUTOENCODER),
    }
    columns = [digits.scores.T]
    for options in methods.values():
        columns.append(procrustes(embed(digits.x, options).points, columns[-1], True))
    header = ",".join(f"{name} {axis}" for name in methods for axis in "xy")
    np.savetxt(path, np.hstack(columns[1:]), "%.2f", ",", header=header, comments="")


if __name__ == "__main__":
    photograph().save(HERE / "photograph.png", optimize=True)
    faces().save(HERE / "faces.png", optimize=True)
    write_embeddings(HERE / "embeddings.csv")
