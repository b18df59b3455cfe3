"""The internal consistency of a questionnaire's items."""

import math

from pcaview.core.arrays import Matrix, Vector


def cronbach_alpha(covariance: Matrix, signs: Vector) -> float:
    """Items with a sign of −1 are reversed. NaN for one item, or if their sum does not vary."""
    count, items, total = len(signs), covariance.trace(), signs @ covariance @ signs
    if count < 2 or total <= 1e-12 * items:
        return math.nan
    return float(count / (count - 1) * (1 - items / total))
