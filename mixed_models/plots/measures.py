"""Statistics of the points in a plot. Where there is nothing to measure, they are zero."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def correlation(first: ArrayLike, second: ArrayLike) -> float:
    a, b = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if len(a) < 2:
        return 0.0
    a, b = a - a.mean(), b - b.mean()
    return ratio(float(a @ b), float(np.linalg.norm(a) * np.linalg.norm(b)))


def ratio(top: float, bottom: float) -> float:
    return float(top / bottom) if bottom > 0 else 0.0


def group_means(values: Floats, codes: ArrayLike) -> Floats:
    """The mean of each row's group, row by row."""
    index = np.asarray(codes)
    return np.asarray((np.bincount(index, values) / np.bincount(index))[index], dtype=float)


def realised_icc(values: Floats, codes: ArrayLike) -> float:
    """The one-way analysis-of-variance estimate for groups of any sizes, cut off at zero."""
    sizes = np.bincount(np.asarray(codes))
    rows, groups = len(values), len(sizes)
    if groups < 2 or rows == groups:
        return 0.0
    means = group_means(values, codes)
    between = np.sum((means - values.mean()) ** 2) / (groups - 1)
    within = np.sum((values - means) ** 2) / (rows - groups)
    size = (rows - sizes @ sizes / rows) / (groups - 1)
    return max(0.0, ratio(between - within, between + (size - 1) * within))


def slope_sd(x: Floats, y: Floats, codes: ArrayLike) -> float:
    """The SD of the groups' own least-squares slopes."""
    index = np.asarray(codes)
    centred = x - group_means(x, index)
    squares = np.bincount(index, centred**2)
    varies = squares > 1e-12 * squares.max()
    slopes = np.bincount(index, centred * y)[varies] / squares[varies]
    return float(slopes.std(ddof=1)) if len(slopes) > 1 else 0.0


def without_trend(values: Floats, x: Floats, degree: int) -> Floats:
    """What is left after a polynomial in x. Rounding error is not left, so that it cannot pass for a pattern."""
    basis = np.vander((x - x.mean()) / (x.std() or 1), degree + 1)
    left = values - basis @ np.linalg.lstsq(basis, values)[0]
    return np.asarray(left * (np.abs(left).max() > 1e-9 * np.abs(values).max()), dtype=float)


def least_gap(values: ArrayLike) -> float:
    """How far apart the two closest values are."""
    gaps = np.diff(np.sort(np.asarray(values, dtype=float)))
    return float(gaps.min()) if gaps.size else 0.0
