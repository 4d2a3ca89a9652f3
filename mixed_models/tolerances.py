"""How far an honest fit may lie from the exact one: wide enough for any optimiser that reaches the optimum, and
narrow enough to tell ML from REML."""

import numpy as np

from mixed_models.data import Floats
from mixed_models.random_effects import RandomEffects
from mixed_models.result import Fit

LOGLIK = 0.001
ICC = 0.002
# A share of the effect's SE.
FIXED = 0.01
# These two are relative. An SE is compared with each convention in turn: one band over both would let ML through.
RESIDUAL_VARIANCE = 0.005
SE = 0.005


def fixed_tolerance(fit: Fit) -> Floats:
    return FIXED * fit.se


def variance_tolerance(values: Floats, residual_variance: float | None) -> Floats:
    """1% of each entry, and 0.1% of σ² (of 1, on the link scale) so that an entry near zero can be met."""
    return np.asarray(0.01 * np.abs(values) + 0.001 * (residual_variance or 1))


def cov_tolerance(fit: Fit, effects: RandomEffects) -> Floats:
    return variance_tolerance(effects.cov, fit.residual_variance)


def disagreement(exact: Fit, other: Fit) -> str:
    """The first quantity on which another fit of the same model is out of tolerance, or "" if there is none."""
    if not (np.abs(other.coefficients - exact.coefficients) <= fixed_tolerance(exact)).all():
        return "the fixed effects"
    for ours, theirs in zip(exact.random, other.random, strict=True):
        if not (np.abs(theirs.cov - ours.cov) <= cov_tolerance(exact, ours)).all():
            return f"the variances of '{ours.group}'"
    if not abs((other.residual_variance or 1) / (exact.residual_variance or 1) - 1) <= RESIDUAL_VARIANCE:
        return "the residual variance"
    return ""


def agrees(exact: Fit, other: Fit) -> bool:
    return not disagreement(exact, other)
