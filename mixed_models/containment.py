"""nlme's degrees of freedom (Pinheiro and Bates 2000, section 2.4.2), which honest answers from `lme` use."""

from itertools import pairwise

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.errors import ModelError
from mixed_models.matrices import Matrices, is_nested
from mixed_models.model import INTERCEPT


def containment_df(matrices: Matrices) -> Floats:
    """Each effect is tested at the outermost level of grouping within whose groups it does not vary."""
    groupings = matrices.groupings
    for outer, inner in pairwise(groupings):
        if not is_nested(inner, outer):
            raise ModelError(
                f"nlme's degrees of freedom need nested groups, but '{inner.name}' crosses '{outer.name}'."
            )
    depth = np.zeros(len(matrices.names), dtype=int)
    for grouping in groupings:
        depth += _varies(matrices.x, grouping.codes)
    is_intercept = np.array([name == INTERCEPT for name in matrices.names], dtype=bool)
    units = [int(is_intercept.any()), *(len(grouping.levels) for grouping in groupings), matrices.y.size]
    df = np.diff(units) - np.bincount(depth[~is_intercept], minlength=len(groupings) + 1)
    if groupings and not is_intercept.any():
        df[-1] += 1
    return np.where(is_intercept, df.max(), df[depth]).astype(float)


def _varies(columns: Floats, codes: Codes) -> np.ndarray:
    _, first = np.unique(codes, return_index=True)
    return np.asarray((columns != columns[first][codes]).any(axis=0))
