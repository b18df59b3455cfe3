"""Numbers and lists as they are written in sentences."""

from collections.abc import Sequence

LISTED = 4


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[object], most: int = LISTED, total: int | None = None) -> str:
    """`a, b and c`, or `a, b, c, d and 7 more`. `total` counts items that were not passed."""
    shown = [str(item) for item in items[:most]]
    if more := (total or len(items)) - len(shown):
        shown.append(f"{more:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def percent(share: float, digits: int = 1) -> str:
    return f"{share:z.{digits}%}".replace("-", "−")


def number(value: float, digits: int = 4) -> str:
    """About `digits` significant digits, with a true minus and no exponent on ordinary sizes."""
    whole = 10**digits - 0.5 <= abs(value) < 1e12
    return (f"{value:,.0f}" if whole else f"{value + 0.0:.{digits}g}").replace("-", "−")


def fixed(value: float, decimals: int = 2) -> str:
    return f"{value:z.{decimals}f}".replace("-", "−")
