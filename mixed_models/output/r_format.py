"""R's rules for printing numbers and tables."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from mixed_models.data import Floats

_EPSILON = 2.220446049250313e-16
_STARS = ((0.001, "***"), (0.01, "**"), (0.05, "*"), (0.1, "."))
LEGEND = "Signif. codes:  0 ‘***’ 0.001 ‘**’ 0.01 ‘*’ 0.05 ‘.’ 0.1 ‘ ’ 1"


def common(values: Iterable[float], digits: int) -> list[str]:
    """R's `format`: one notation and width for all, which shows each to `digits` significant figures or better."""
    numbers = [float(value) + 0.0 for value in values]
    decimals = figures = 0
    for number in filter(math.isfinite, numbers):
        mantissa, exponent = f"{abs(number):.{digits - 1}e}".split("e")
        needed = max(len(mantissa.replace(".", "").rstrip("0")), 1)
        decimals, figures = max(decimals, needed - 1 - int(exponent)), max(figures, needed - 1)
    notations = (
        [format(number, form) if math.isfinite(number) else "NaN" for number in numbers]
        for form in (f".{decimals}f", f".{figures}e")
    )
    cells = min(notations, key=width)
    return [cell.rjust(width(cells)) for cell in cells]


def width(cells: Iterable[str]) -> int:
    return max(map(len, cells), default=0)


def estimates_and_errors(estimates: Floats, errors: Floats, digits: int) -> tuple[list[str], list[str]]:
    """`printCoefmat` formats the two columns together."""
    both = np.concatenate([estimates, errors])
    sizes = np.abs(both[np.isfinite(both) & (both != 0)])
    whole_digits = 1 + math.floor(math.log10(sizes.min())) if sizes.size else 1
    cells = common(both.round(max(1, digits - whole_digits)), digits)
    return cells[: len(estimates)], cells[len(estimates) :]


def p_values(values: Sequence[float], digits: int) -> list[str]:
    """R's `format.pval`."""
    cells: dict[int, str] = {}
    for is_tiny in (False, True):
        places = [place for place, p in enumerate(values) if not p < _EPSILON and (p < 1e-4) == is_tiny]
        cells.update(zip(places, common((values[place] for place in places), digits), strict=True))
    widest, digits = width(cells.values()), max(1, digits - 2)
    if cells and digits > 1 and digits + 6 > widest:
        digits = max(1, widest - 7)
    bound = f"<{'' if digits == 1 and widest <= 6 else ' '}{common([_EPSILON], digits)[0]}"
    return [cells.get(place, bound) for place in range(len(values))]


def stars(values: Sequence[float]) -> list[str]:
    marks = [next((mark for limit, mark in _STARS if p <= limit), " ") for p in values]
    return [mark.ljust(width(marks)) for mark in marks]


def table(names: Sequence[str], columns: Sequence[tuple[str, Sequence[str]]], *, right: bool = True) -> list[str]:
    """A matrix of text, as `print` lays it out."""
    lines = [name.ljust(width(names)) for name in ("", *names)]
    for heading, cells in columns:
        room = width((heading, *cells))
        padded = (cell.rjust(room) if right else cell.ljust(room) for cell in (heading, *cells))
        lines = [f"{line} {cell}" for line, cell in zip(lines, padded, strict=True)]
    return lines


def vector(names: Sequence[str], cells: Sequence[str]) -> list[str]:
    room = width((*names, *cells))
    return [" ".join(cell.rjust(room) for cell in row) for row in (names, cells)]


def quantiles(values: Floats, digits: int) -> list[str]:
    found = np.quantile(values, [0, 0.25, 0.5, 0.75, 1])
    largest = np.abs(found).max()
    zapped = found.round(max(0, math.floor(digits + 1.5 - math.log10(largest))) if largest else digits)
    return vector(("Min", "1Q", "Median", "3Q", "Max"), common(zapped, digits))
