"""The likelihood-ratio test of one fit against a larger one."""

from dataclasses import dataclass

import numpy as np

from mixed_models.errors import ModelError
from mixed_models.fitting import fit_matrices
from mixed_models.result import Fit


@dataclass(frozen=True)
class LikelihoodRatio:
    """`p_value` is on χ²(df), as `anova` gives it. Where the larger model adds one random effect, whose variance is
    on the boundary under the null, `p_value_boundary` is on an even mixture of χ²(df − 1) and χ²(df) (Stram and Lee
    1994); otherwise the two are equal."""

    statistic: float
    df: int
    p_value: float
    p_value_boundary: float


def likelihood_ratio(smaller: Fit, larger: Fit, *, refit: bool = True) -> LikelihoodRatio:
    """REML fits are refitted by ML unless `refit` is false, which needs the same fixed effects in both."""
    from scipy.special import chdtrc

    smaller, larger = sorted((smaller, larger), key=lambda fit: fit.parameter_count)
    _require_nested(smaller, larger)
    restricted = not refit and larger.method == "REML"
    if restricted and (smaller.method == "ML" or not np.array_equal(smaller.matrices.x, larger.matrices.x)):
        raise ModelError("REML likelihoods can be compared only between REML fits with the same fixed effects.")
    logliks = [_restricted(fit) if restricted else _unrestricted(fit) for fit in (smaller, larger)]
    statistic, df = max(0.0, 2 * (logliks[1] - logliks[0])), larger.parameter_count - smaller.parameter_count
    p_value = float(chdtrc(df, statistic))
    added = sum(len(e.terms) for e in larger.random) - sum(len(e.terms) for e in smaller.random)
    fewer = float(chdtrc(df - 1, statistic) if df > 1 else statistic < 1e-9)
    return LikelihoodRatio(statistic, df, p_value, (p_value + fewer) / 2 if added == 1 else p_value)


def _require_nested(smaller: Fit, larger: Fit) -> None:
    if smaller.family != larger.family or not np.array_equal(smaller.matrices.y, larger.matrices.y):
        raise ModelError("A likelihood-ratio test needs both models fitted to the same response and rows.")
    inner, outer = smaller.matrices.x, np.linalg.qr(larger.matrices.x).Q
    left = np.linalg.norm(inner - outer @ (outer.T @ inner), axis=0)
    effects = [
        {(frozenset(e.grouping.columns), term) for e in fit.random for term in e.terms} for fit in (smaller, larger)
    ]
    within = (left <= 1e-8 * np.linalg.norm(inner, axis=0)).all() and effects[0] <= effects[1]
    if not within or smaller.parameter_count == larger.parameter_count:
        raise ModelError("A likelihood-ratio test needs one model to be a special case of the other.")


def _unrestricted(fit: Fit) -> float:
    return (fit_matrices([fit.matrices], "ML", fit.family)[0] if fit.method == "REML" else fit).loglik


def _restricted(fit: Fit) -> float:
    if fit.method == "REML":
        return fit.loglik
    freedom = fit.row_count - len(fit.names)
    log_determinant = 2 * np.log(np.abs(np.linalg.qr(fit.matrices.x).R.diagonal())).sum()
    return float(-(freedom * (1 + np.log(2 * np.pi * (fit.residual_variance or 1))) + log_determinant) / 2)
