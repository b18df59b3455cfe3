"""Write the simulated tables of the walk-throughs: python -m docs.examples.make"""

from pathlib import Path

import numpy as np
import pandas as pd

HERE = Path(__file__).parent
AGREEMENT = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"]
ITEMS = [
    *("Lectures are clear", "Examples help", "Pace is right"),
    *("Marks are fair", "Feedback is useful", "Marking is slow"),
    *("Rooms are quiet", "Library is good", "Wi-Fi works"),
]


def counts(random: np.random.Generator) -> None:
    names = [f"S{at + 1:02}" for at in range(12)]
    treated, line = np.arange(12) % 2, np.arange(12) // 4
    effects = random.normal(0, [[1.1], [0.5], [0.5], [0.5]], (4, 1500))
    effects *= random.random(effects.shape) < 0.12
    means = np.exp(
        random.normal(4.5, 1.8, 1500) + treated[:, None] * effects[0] + effects[1 + line]
    )
    x = random.poisson(
        means * random.uniform(0.6, 1.7, (12, 1)) * random.gamma(40, 1 / 40, means.shape)
    )
    genes = pd.Index([f"gene{at + 1}" for at in range(1500)], name="gene")
    pd.DataFrame(x.T, genes, names).to_csv(HERE / "counts.csv")
    sheet = {
        "treatment": np.array(["control", "treated"])[treated],
        "cell line": np.array([*"ABC"])[line],
    }
    pd.DataFrame(sheet, pd.Index(names, name="sample")).to_csv(HERE / "samples.csv")


def survey(random: np.random.Generator) -> None:
    opinions = random.multivariate_normal(np.zeros(3), 0.65 * np.eye(3) + 0.35, 200).repeat(
        3, axis=1
    )
    opinions[:, 5] *= -1
    x = (opinions + random.normal(2.2, 0.65, opinions.shape)).round().clip(0, 4).astype(int)
    answers = np.where(random.random(x.shape) < 0.008, "Don't know", np.array(AGREEMENT)[x])
    table = pd.DataFrame(answers, columns=ITEMS).assign(age=random.integers(18, 45, 200))
    table.to_csv(HERE / "survey.csv", index=False)


def spectra(random: np.random.Generator) -> None:
    wavelengths = np.arange(1100, 1700, 6)
    peaks = np.exp(-(((wavelengths - np.array([[1210], [1450], [1520]])) / 40) ** 2))
    amounts = random.normal([10, 12, 13], [1.5, 1.2, 1.8], (60, 3))
    x = (0.3 + wavelengths / 4000 + amounts @ peaks / 50) * random.normal(1, 0.07, (60, 1))
    table = pd.DataFrame((x + random.normal(0, 0.001, x.shape)).round(4), columns=wavelengths)
    table.insert(0, "protein (%)", (amounts[:, 2] + random.normal(0, 0.3, 60)).round(1))
    table.to_csv(HERE / "grain.csv", index=False)


if __name__ == "__main__":
    for write in (counts, survey, spectra):
        write(np.random.default_rng(0))
