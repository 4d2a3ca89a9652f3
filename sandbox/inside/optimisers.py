"""Notices when an optimiser that the student chose stops short. They can see that on their own data, but on no other.

L-BFGS, which statsmodels' manual shows, steps onto a variance of zero when the ICC is below a half. It then raises, or
reports convergence with meaningless estimates. Nelder-Mead can run out of iterations.
"""

import warnings
from contextlib import suppress
from functools import wraps
from inspect import signature
from typing import Any

from numpy.linalg import LinAlgError, eigvalsh
from statsmodels.regression.mixed_linear_model import MixedLM

_OF_THE_MODEL = {"self", "reml", "fe_pen", "cov_pen", "free"}
# Below this, statsmodels takes the relative covariance as singular.
_SINGULAR = 1e-10


class Optimisers:
    """While `rescuing`, a fit that stops short is replaced by one that does not. Otherwise it is only noted."""

    def __init__(self) -> None:
        self.rescuing = self.stopped_short = False
        self._fit = MixedLM.fit

        @wraps(self._fit)
        def fit(*arguments: Any, **options: Any) -> Any:
            is_default = len(arguments) == 1 and options.keys() <= _OF_THE_MODEL
            return self._fit(*arguments, **options) if is_default else self._watched(arguments, options)

        MixedLM.fit = fit

    def _watched(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        try:
            result = self._fit(*arguments, **options)
        except LinAlgError:
            if (better := self._replacement(arguments, options)) is None:
                raise
            return better
        return result if _has_arrived(result) else self._replacement(arguments, options) or result

    def _replacement(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        """The optimiser is to blame only if another does better on the same model."""
        given = signature(self._fit).bind(*arguments, **options).arguments
        model = {name: given[name] for name in _OF_THE_MODEL & given.keys()}
        for method in (None, "powell"):
            with suppress(LinAlgError), warnings.catch_warnings(action="ignore"):
                if _has_arrived(better := self._fit(**model, method=method)):
                    self.stopped_short = True
                    return better if self.rescuing else None
        return None


def _has_arrived(result: Any) -> bool:
    return bool(result.converged and (eigvalsh(result.cov_re_unscaled) > _SINGULAR).all())
