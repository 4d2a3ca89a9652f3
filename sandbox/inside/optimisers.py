"""Notices when statsmodels' optimiser stops short, which a student can see on their own data but not on hidden sets.

L-BFGS, which statsmodels' manual shows, steps onto a variance of exactly zero when the ICC is below a half. It then
raises, or reports convergence with an infinite log-likelihood. Nelder-Mead can run out of iterations.
"""

import math
from functools import wraps
from inspect import signature
from typing import Any

from numpy.linalg import LinAlgError
from statsmodels.regression.mixed_linear_model import MixedLM

_OF_THE_MODEL = ("self", "reml", "fe_pen", "cov_pen", "free")


class Optimisers:
    """While `rescuing`, a fit that stops short is done again by the default optimiser."""

    def __init__(self) -> None:
        self.rescuing = self.stopped_short = False
        self._fit = MixedLM.fit

        @wraps(MixedLM.fit)
        def fit(*arguments: Any, **options: Any) -> Any:
            return self._watched(arguments, options)

        MixedLM.fit = fit

    def _watched(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        try:
            result = self._fit(*arguments, **options)
            if _has_arrived(result):
                return result
        except LinAlgError:
            if not self.rescuing:
                self.stopped_short = True
                raise
        if self.rescuing:
            given = signature(self._fit).bind(*arguments, **options).arguments
            result = self._fit(**{name: given[name] for name in _OF_THE_MODEL if name in given})
        self.stopped_short |= not _has_arrived(result)
        return result


def _has_arrived(result: Any) -> bool:
    return bool(result.converged) and math.isfinite(result.llf)
