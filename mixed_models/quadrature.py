"""The marginal likelihood of a binomial or Poisson random-intercept model, by adaptive Gauss-Hermite quadrature.

η = Xβ + τu with u ~ N(0, 1), and the parameters are (β, τ). The likelihood is even in τ, so τ = 0 needs no constraint.
"""

from functools import cache

import numpy as np
from numpy.polynomial.hermite_e import hermegauss

from mixed_models.data import Floats
from mixed_models.families import Family, cumulant, mean_of, variance_of
from mixed_models.matrices import Matrices


@cache
def _rule(nodes: int) -> tuple[Floats, Floats]:
    points, weights = hermegauss(nodes)
    return points, np.log(weights) + points**2 / 2 - np.log(2 * np.pi) / 2


class Quadrature:
    """Rows are held in the order of their groups. Log-likelihoods leave out Σ c(y)."""

    def __init__(self, matrices: Matrices, x: Floats, family: Family) -> None:
        order = np.argsort(matrices.groupings[0].codes, kind="stable")
        self._family = family
        self._codes = matrices.groupings[0].codes[order]
        self._firsts = np.flatnonzero(np.diff(self._codes, prepend=-1))
        self._x, self._offset = x[order], matrices.offset[order]
        self._y, self._trials = matrices.y[order, None], matrices.trials[order, None]
        self._last_modes = np.zeros((self._firsts.size, 1))

    def modes(self, parameters: Floats) -> tuple[Floats, Floats]:
        """Each group's most likely u, and the curvature there, as columns."""
        fixed, tau = self._fixed(parameters), parameters[-1]
        u = self._last_modes
        # The log-posterior is concave, so steps of at most 1 in η reach the region where Newton's method converges.
        reach = 1 / max(abs(tau), 1e-8)
        low, high = np.full_like(u, -np.inf), np.full_like(u, np.inf)
        for _ in range(500):
            mean = mean_of(self._family, fixed + tau * u[self._codes])
            slope = tau * self._sums(self._y - self._trials * mean) - u
            curvature = 1 + tau**2 * self._sums(self._trials * variance_of(self._family, mean))
            step = (slope / curvature).clip(-reach, reach)
            if np.abs(step).max() < 1e-12:
                break
            low, high = np.where(slope > 0, u, low), np.where(slope < 0, u, high)
            overshoots = (np.abs(step) > 1e-8) & ((u + step <= low) | (u + step >= high))
            u = u + np.where(overshoots, (np.where(slope > 0, high, low) - u) / 2, step)
        self._last_modes = u
        return u, curvature

    def loglik(self, parameters: Floats, nodes: int) -> float:
        """One node gives the Laplace approximation."""
        return self._posterior(parameters, nodes)[0]

    def derivatives(self, parameters: Floats, nodes: int) -> tuple[float, Floats, Floats]:
        """The log-likelihood, score and information. The last two are posterior moments (Louis 1982)."""
        loglik, shares, u, eta = self._posterior(parameters, nodes)
        mean = mean_of(self._family, eta)
        residuals = self._y - self._trials * mean
        by_node = [self._sums(residuals * column[:, None]) for column in self._x.T]
        scores = np.array([*by_node, self._sums(residuals) * u])
        expected = (scores * shares).sum(axis=2, keepdims=True)
        spread = ((scores - expected) * np.sqrt(shares)).reshape(len(scores), -1)
        weights, u = self._trials * variance_of(self._family, mean) * shares[self._codes], u[self._codes]
        information = np.empty((len(scores), len(scores)))
        information[:-1, :-1] = self._x.T * weights.sum(axis=1) @ self._x
        information[-1, :-1] = information[:-1, -1] = (weights * u).sum(axis=1) @ self._x
        information[-1, -1] = (weights * u * u).sum()
        return loglik, expected.sum(axis=(1, 2)), information - spread @ spread.T

    def laplace_derivatives(self, parameters: Floats) -> tuple[float, Floats, Floats]:
        """As `derivatives`, for the Laplace approximation. Its information is by central differences."""
        steps = 1e-5 * np.eye(parameters.size)
        falls = np.array([self._laplace_score(parameters - s) - self._laplace_score(parameters + s) for s in steps])
        return self.loglik(parameters, 1), self._laplace_score(parameters), (falls + falls.T) / 4e-5

    def _laplace_score(self, parameters: Floats) -> Floats:
        """The derivative of Σ log f(y | û) − û²/2 − log(curvature)/2, in which û moves with the parameters."""
        (u, curvature), tau = self.modes(parameters), parameters[-1]
        mean = mean_of(self._family, self._fixed(parameters) + tau * u[self._codes])
        residuals, weights = self._y - self._trials * mean, self._trials * variance_of(self._family, mean)
        skews = weights * (1 - 2 * mean) if self._family == "binomial" else weights
        direct, is_tau = np.column_stack([self._x, u[self._codes]]), np.arange(parameters.size) == parameters.size - 1
        mode_slopes = (self._sums(residuals) * is_tau - tau * self._sums(weights * direct)) / curvature
        bends = tau**2 * self._sums(skews * (direct + tau * mode_slopes[self._codes]))
        bends += 2 * tau * self._sums(weights) * is_tau
        return np.asarray((residuals * direct).sum(axis=0) - (bends / curvature).sum(axis=0) / 2)

    def _posterior(self, parameters: Floats, nodes: int) -> tuple[float, Floats, Floats, Floats]:
        points, log_weights = _rule(nodes)
        modes, curvature = self.modes(parameters)
        u = modes + points / np.sqrt(curvature)
        eta = self._fixed(parameters) + parameters[-1] * u[self._codes]
        logs = self._sums(self._y * eta - self._trials * cumulant(self._family, eta))
        logs += log_weights - (u**2 + np.log(curvature)) / 2
        greatest = logs.max(axis=1, keepdims=True)
        masses = np.exp(logs - greatest)
        totals = masses.sum(axis=1, keepdims=True)
        return float((greatest + np.log(totals)).sum()), masses / totals, u, eta

    def _fixed(self, parameters: Floats) -> Floats:
        return np.asarray((self._x @ parameters[:-1] + self._offset)[:, None])

    def _sums(self, values: Floats) -> Floats:
        return np.add.reduceat(values, self._firsts)
