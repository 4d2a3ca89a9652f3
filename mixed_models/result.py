"""A fitted model, with everything that a question may ask about it. Costly quantities wait until they are wanted."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from mixed_models.containment import containment_df
from mixed_models.data import Data, Floats, row_count
from mixed_models.errors import ModelError
from mixed_models.families import Family, mean_of, variance_of
from mixed_models.matrices import Matrices, Predictors, build_predictors, complete_rows
from mixed_models.model import Model
from mixed_models.random_effects import Details, RandomEffects

Method = Literal["REML", "ML", "Laplace", "OLS"]


@dataclass(frozen=True)
class Contrast:
    estimate: float
    se: float
    df: float
    statistic: float
    p_value: float


@dataclass(frozen=True, eq=False)
class Fit:
    """Arrays about the fixed effects are parallel to `names`, and those about rows to `matrices.rows`."""

    matrices: Matrices = field(repr=False)
    family: Family
    method: Method
    coefficients: Floats
    covariance: Floats
    random: tuple[RandomEffects, ...]
    residual_variance: float | None
    loglik: float
    singular: bool
    details: Details = field(repr=False)

    @property
    def model(self) -> Model:
        return self.matrices.model

    @property
    def names(self) -> tuple[str, ...]:
        return self.matrices.names

    @property
    def row_count(self) -> int:
        return self.matrices.y.size

    def index(self, name: str) -> int:
        if name not in self.names:
            raise ModelError(f"The model has no fixed effect '{name}'. It has: {', '.join(self.names)}.")
        return self.names.index(name)

    def group(self, name: str | None = None) -> RandomEffects:
        """A grouping factor's effects. The name may be left out where there is only one."""
        found = [effects for effects in self.random if name is None or _parts(effects.group) == _parts(name)]
        if len(found) != 1:
            known = ", ".join(effects.group for effects in self.random) or "none"
            problem = f"The model has no grouping factor '{name}'" if name else "Name one grouping factor"
            raise ModelError(f"{problem}. It has: {known}.")
        return found[0]

    @property
    def se(self) -> Floats:
        """From (XᵀV⁻¹X)⁻¹, as in lme4, nlme and Stata."""
        return np.sqrt(self.covariance.diagonal())

    @property
    def se_hessian(self) -> Floats:
        """From the Hessian in all parameters, as in statsmodels."""
        return np.asarray(np.sqrt(self.se**2 + (self.details.wobbles.coefficients**2).sum(axis=0)))

    @property
    def statistic(self) -> Floats:
        return self.coefficients / self.se

    @cached_property
    def df(self) -> Floats:
        """Satterthwaite's degrees of freedom: N − p for least squares, and infinite unless Gaussian."""
        return self._satterthwaite(self.se**2, self.details.wobbles.covariance.diagonal(axis1=1, axis2=2))

    @property
    def containment_df(self) -> Floats:
        return containment_df(self.matrices)

    @property
    def p_values(self) -> Floats:
        return _two_sided(self.statistic, self.df)

    @property
    def p_values_z(self) -> Floats:
        return _two_sided(self.statistic, np.inf)

    def intervals(self, level: float = 0.95, normal: bool = False) -> Floats:
        """Lower and upper limits, on Satterthwaite's t or on the normal distribution."""
        from scipy.special import stdtrit

        reach = stdtrit(np.inf if normal else self.df, (1 + level) / 2) * self.se
        return np.asarray(self.coefficients[:, None] + np.outer(reach, [-1, 1]))

    def contrast(self, weights: ArrayLike | Mapping[str, float]) -> Contrast:
        """A weighted sum of the fixed effects, with a weight for each or with weights by name."""
        if isinstance(weights, Mapping):
            c = np.zeros(len(self.names))
            c[[self.index(name) for name in weights]] = list(weights.values())
        else:
            c = np.asarray(weights, dtype=float)
        if c.shape != self.coefficients.shape or not c.any():
            raise ModelError(f"A contrast needs {len(self.names)} weights, not all zero: {', '.join(self.names)}.")
        estimate, variance = c @ self.coefficients, c @ self.covariance @ c
        df = self._satterthwaite(variance, self.details.wobbles.covariance @ c @ c)
        statistic = estimate / np.sqrt(variance)
        return Contrast(*map(float, (estimate, np.sqrt(variance), df, statistic, _two_sided(statistic, df))))

    def _satterthwaite(self, variances: Floats, wobbles: Floats) -> Floats:
        if self.family != "gaussian":
            return np.full_like(variances, np.inf)
        if not self.random:
            return np.full_like(variances, self.row_count - len(self.names))
        return np.asarray(2 / ((wobbles / variances) ** 2).sum(axis=0))

    @property
    def residual_variance_se(self) -> float | None:
        return None if self.residual_variance is None else float(np.linalg.norm(self.details.wobbles.residual_variance))

    @property
    def parameter_count(self) -> int:
        variances = sum(size * (size + 1) // 2 for effects in self.random for size in effects.blocks)
        return len(self.names) + variances + (self.family == "gaussian")

    @property
    def deviance(self) -> float:
        """−2 × the log-likelihood: lme4's "REML criterion" under REML."""
        return -2 * self.loglik

    @property
    def aic(self) -> float:
        return self.deviance + 2 * self.parameter_count

    @property
    def bic(self) -> float:
        return self.deviance + float(np.log(self.row_count)) * self.parameter_count

    @property
    def icc(self) -> float:
        """The share of variance in all the random intercepts, where any random slope's predictor is zero."""
        return sum(effects.intercept_variance for effects in self.random) / self._total_variance

    def icc_of(self, group: str) -> float:
        return self.group(group).intercept_variance / self._total_variance

    @property
    def _total_variance(self) -> float:
        if self.family == "poisson":
            raise ModelError("A Poisson model has no single ICC, because its variance depends on its mean.")
        # A binomial response is taken as a logistic variable cut at zero.
        residual = np.pi**2 / 3 if self.residual_variance is None else self.residual_variance
        return residual + sum(effects.intercept_variance for effects in self.random)

    @property
    def design_effect(self) -> float:
        """1 + (n − 1)ρ with the mean group size as n, and one such term for each grouping factor."""
        return 1 + sum((self.row_count / len(e.levels) - 1) * self.icc_of(e.group) for e in self.random)

    def shrinkage(self, group: str | None = None) -> Floats:
        """λ = τ² / (τ² + σ²/n) for each level: the weight that a random-intercept model gives a group's own mean."""
        effects = self.group(group)
        if self.residual_variance is None:
            raise ModelError("Shrinkage weights are defined for Gaussian models only.")
        between = effects.intercept_variance
        return np.asarray(between / (between + self.residual_variance / effects.sizes))

    def group_coefficients(self, group: str | None = None) -> Floats:
        """Each level's fixed effect plus its BLUP, as levels × the grouping's terms."""
        effects = self.group(group)
        fixed = dict(zip(self.names, self.coefficients, strict=True))
        return np.asarray(effects.blups + [fixed.get(term, 0.0) for term in effects.terms])

    @cached_property
    def linear_predictor(self) -> Floats:
        return self._eta(self.matrices)

    @property
    def fitted(self) -> Floats:
        """Conditional means, which include the BLUPs; probabilities for a binomial model."""
        return mean_of(self.family, self.linear_predictor)

    @property
    def fitted_fixed(self) -> Floats:
        return mean_of(self.family, self.matrices.x @ self.coefficients + self.matrices.offset)

    @property
    def residuals(self) -> Floats:
        return np.asarray(self.matrices.y / self.matrices.trials.clip(1) - self.fitted)

    @property
    def pearson_residuals(self) -> Floats:
        """Residuals over their conditional SD: lme4's "scaled residuals"."""
        variances = variance_of(self.family, self.fitted) * (self.residual_variance or 1)
        return np.asarray(self.residuals * np.sqrt(self.matrices.trials / variances))

    def predict(self, data: Data) -> Floats:
        """The mean for each row, NaN where one is incomplete. A group that is not given, or is new, has no effect."""
        model = replace(self.model, random=tuple(term for term in self.model.random if data.keys() >= set(term.group)))
        needed = [name for variable in model.predictors for name in variable.columns]
        rows = complete_rows(data, [*needed, *model.group_columns])
        eta = np.full(row_count(data), np.nan)
        eta[rows] = self._eta(build_predictors(model, data, rows, like=self.matrices))
        return mean_of(self.family, eta)

    def _eta(self, predictors: Predictors) -> Floats:
        eta = predictors.x @ self.coefficients + predictors.offset
        for grouping in predictors.groupings:
            effects = self.group(grouping.name)
            blups = dict(zip(effects.levels, effects.blups, strict=True))
            unseen = np.zeros(len(effects.terms))
            by_level = np.array([blups.get(level, unseen) for level in grouping.levels])
            eta = eta + (grouping.z * by_level[grouping.codes]).sum(axis=1)
        return eta


def _parts(group: str) -> frozenset[str]:
    """`a:b` and `b:a` are one grouping factor."""
    return frozenset(part.strip("()` ") for part in group.split(":"))


def _two_sided(statistic: Floats, df: Floats | float) -> Floats:
    from scipy.special import stdtr

    return np.asarray(2 * stdtr(df, -np.abs(statistic)))
