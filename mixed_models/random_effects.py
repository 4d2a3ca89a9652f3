"""The fitted random effects of one grouping factor, and the details of a fit that are worked out only on demand."""

from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.matrices import Grouping
from mixed_models.model import INTERCEPT


@dataclass(frozen=True, eq=False)
class Wobbles:
    """How each estimate moves with the variance parameters: the delta method.

    The first axis runs over independent sources of error, each moved by one standard error, so an estimate's
    sampling variance from them is its sum of squares along that axis.
    """

    coefficients: Floats
    covariance: Floats
    residual_variance: Floats
    covs: tuple[Floats, ...] = ()
    relative_covs: tuple[Floats, ...] = ()


class Details(Protocol):
    @property
    def blups(self) -> tuple[Floats, ...]: ...

    @property
    def conditional_covs(self) -> tuple[Floats, ...]: ...

    @property
    def wobbles(self) -> Wobbles: ...


@dataclass(frozen=True, eq=False)
class NoRandomEffects:
    wobbles: Wobbles
    blups: tuple[Floats, ...] = ()
    conditional_covs: tuple[Floats, ...] = ()


@dataclass(frozen=True, eq=False)
class RandomEffects:
    """`cov` is D, the covariance of one group's effects, in the order of `terms`. It is not divided by σ²."""

    grouping: Grouping = field(repr=False)
    cov: Floats
    place: int = field(repr=False)
    details: Details = field(repr=False)

    @property
    def group(self) -> str:
        return self.grouping.name

    @property
    def terms(self) -> tuple[str, ...]:
        return self.grouping.terms

    @property
    def levels(self) -> tuple[str, ...]:
        return self.grouping.levels

    @property
    def sizes(self) -> Codes:
        return self.grouping.sizes

    @property
    def blocks(self) -> tuple[int, ...]:
        return self.grouping.blocks

    @property
    def variances(self) -> Floats:
        return self.cov.diagonal()

    @property
    def intercept_variance(self) -> float:
        return float(self.variances[self.terms.index(INTERCEPT)]) if INTERCEPT in self.terms else 0.0

    @property
    def sds(self) -> Floats:
        return np.sqrt(self.variances)

    @property
    def correlations(self) -> Floats:
        """NaN where a variance is zero."""
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.asarray((self.cov / np.outer(self.sds, self.sds)).clip(-1, 1))

    @property
    def blups(self) -> Floats:
        """The conditional modes, as levels × terms."""
        return self.details.blups[self.place]

    @property
    def conditional_cov(self) -> Floats:
        """Var(b | y) with the parameters taken as known (lme4's condVar), as levels × terms × terms."""
        return self.details.conditional_covs[self.place]

    @property
    def cov_se(self) -> Floats:
        return np.asarray(np.linalg.norm(self.details.wobbles.covs[self.place], axis=0))

    @property
    def relative_cov_se(self) -> Floats:
        """The standard errors of D / σ², which are what statsmodels keeps in `bse`."""
        return np.asarray(np.linalg.norm(self.details.wobbles.relative_covs[self.place], axis=0))

    def variance_intervals(self, level: float = 0.95) -> Floats:
        """Wald intervals on the log scale, as nlme and Stata give them. NaN for a variance of zero."""
        from scipy.special import ndtri

        with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
            reach = ndtri((1 + level) / 2) * self.cov_se.diagonal() / self.variances
            return np.asarray(self.variances[:, None] * np.exp(np.outer(reach, [-1, 1])))
