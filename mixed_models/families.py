"""The response distributions, each with its canonical link: log f(y | η) = yη − trials × b(η) + c(y)."""

from math import lgamma
from typing import Literal

import numpy as np

from mixed_models.data import Floats

Family = Literal["gaussian", "binomial", "poisson"]

# Beyond this a Poisson mean would overflow when squared, and the likelihood is nothing in any case.
_GREATEST_LOG_MEAN = 200.0


def mean_of(family: Family, eta: Floats) -> Floats:
    """The inverse link."""
    if family == "gaussian":
        return eta
    if family == "poisson":
        return np.exp(np.minimum(eta, _GREATEST_LOG_MEAN))
    return np.asarray(1 / (1 + np.exp(np.minimum(-eta, _GREATEST_LOG_MEAN))))


def variance_of(family: Family, mean: Floats) -> Floats:
    """The variance of one trial; 1 for a Gaussian response, whose σ² is estimated apart."""
    if family == "gaussian":
        return np.ones_like(mean)
    return mean if family == "poisson" else mean * (1 - mean)


def cumulant(family: Family, eta: Floats) -> Floats:
    """b(η), for a binomial or Poisson response."""
    if family == "poisson":
        return mean_of(family, eta)
    return np.asarray(np.maximum(eta, 0) + np.log1p(np.exp(-np.abs(eta))))


def log_constant(family: Family, y: Floats, trials: Floats) -> float:
    """Σ c(y), for a binomial or Poisson response."""
    if family == "poisson":
        return -_log_factorials(y)
    return _log_factorials(trials) - _log_factorials(y) - _log_factorials(trials - y)


def _log_factorials(counts: Floats) -> float:
    return sum(lgamma(count + 1) for count in counts[counts > 1].tolist())
