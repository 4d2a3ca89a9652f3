"""First-attempt credit as arrays over the class list, with NaN for a student who made no attempt."""

from collections.abc import Sequence

import numpy as np

from grading.insight.statistics.work import PartWork
from mixed_models.data import Floats


def first_credit(part: PartWork, size: int) -> Floats:
    credit = np.full(size, np.nan)
    credit[list(part.first)] = [attempt.credit for attempt in part.first.values()]
    return credit


def mean_of(columns: Sequence[Floats], size: int, weights: Sequence[float] | None = None) -> Floats:
    """Each student's mean over the columns that they have."""
    table = np.reshape(columns, (len(columns), size))
    weight = ~np.isnan(table) * np.reshape(weights or [1.0] * len(columns), (-1, 1))
    total = weight.sum(axis=0)
    weighted = (np.nan_to_num(table) * weight).sum(axis=0)
    return np.asarray(np.divide(weighted, total, out=np.full(size, np.nan), where=total > 0))


def centred(column: Floats) -> Floats:
    return column if np.isnan(column).all() else column - float(np.nanmean(column))
