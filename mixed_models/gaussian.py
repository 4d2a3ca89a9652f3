"""Fits linear models, mixed or not: whiten, find the optimum, and restate it in the data's units."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from mixed_models.coordinates import coordinates_for
from mixed_models.data import Floats
from mixed_models.deviance import Deviance
from mixed_models.few_outer import FewOuter, suits_dense_algebra
from mixed_models.matrices import Matrices
from mixed_models.one_factor import OneFactor
from mixed_models.optimum import find_optimum
from mixed_models.random_effects import NoRandomEffects, RandomEffects, Wobbles
from mixed_models.result import Fit
from mixed_models.whitening import Whitened, whiten

_DIFFERENCE = 1e-4


def fit_least_squares(matrices: Matrices) -> Fit:
    problem = whiten(matrices, reml=True)
    coefficients, covariance, variance = _estimates(problem, np.eye(len(problem.root)))
    rows = matrices.y.size
    loglik = -rows / 2 * (1 + np.log(2 * np.pi * variance * problem.freedom / rows))
    share = np.sqrt([2 / problem.freedom])
    wobbles = Wobbles(np.zeros((1, coefficients.size)), share[:, None, None] * covariance, share * variance)
    details = NoRandomEffects(wobbles)
    return Fit(
        matrices, "gaussian", "OLS", coefficients, covariance, (), float(variance), float(loglik), False, details
    )


def fit_mixed(models: Sequence[Matrices], reml: bool) -> list[Fit]:
    """Data sets with one grouping factor and the same shape are solved together."""
    problems = [whiten(matrices, reml) for matrices in models]
    batches: dict[object, list[int]] = {}
    for place, problem in enumerate(problems):
        shape = (problem.blocks, len(problem.root), problem.groupings[0].count.bit_length())
        batches.setdefault(shape if len(problem.groupings) == 1 else place, []).append(place)
    fits = {}
    for places in batches.values():
        deviance = deviance_of([problems[place] for place in places])
        axes, lengths = find_optimum(deviance)
        found = deviance.evaluate(axes * lengths[:, None], np.arange(len(places)))
        for which, place in enumerate(places):
            solution = Solution(problems[place], deviance, which, axes[which], lengths[which])
            fits[place] = _result(models[place], solution, found.deviance[which], found.inverse_root[which])
    return [fits[place] for place in range(len(models))]


def deviance_of(problems: Sequence[Whitened]) -> Deviance:
    problem = problems[0]
    if not problem.outer:
        return OneFactor(problems)
    if suits_dense_algebra(problem):
        return FewOuter(problem)
    from mixed_models.many_outer import ManyOuter  # scipy.sparse is slow to import

    return ManyOuter(problem)


def _estimates(problem: Whitened, inverse_root: Floats) -> tuple[Floats, Floats, Floats]:
    """β, its covariance and σ², from L⁻¹. Leading axes broadcast."""
    rows = inverse_root @ np.linalg.inv(problem.root).T
    fixed, last = rows[..., :-1, :-1], rows[..., -1, :]
    variance = 1 / (problem.freedom * last[..., -1] ** 2)
    return -last[..., :-1] / last[..., -1:], variance[..., None, None] * (fixed.mT @ fixed), variance


def _result(matrices: Matrices, solution: "Solution", deviance: float, inverse_root: Floats) -> Fit:
    problem = solution.problem
    coefficients, covariance, variance = _estimates(problem, inverse_root)
    scales = 2 * np.log(np.abs(problem.root.diagonal()))
    constant = (
        problem.freedom * (1 + np.log(2 * np.pi / problem.freedom) + scales[-1]) + problem.reml * scales[:-1].sum()
    )
    covs = zip(matrices.groupings, solution.relative_covs(solution.factor), strict=True)
    return Fit(
        matrices,
        "gaussian",
        "REML" if problem.reml else "ML",
        coefficients,
        covariance,
        tuple(RandomEffects(grouping, variance * cov, place, solution) for place, (grouping, cov) in enumerate(covs)),
        float(variance),
        float(-(deviance + constant) / 2),
        not solution.lengths.all(),
        solution,
    )


@dataclass(frozen=True, eq=False)
class Solution:
    """One value of Λ for one data set, and the quantities that cost more to work out from it."""

    problem: Whitened
    deviance: Deviance
    which: int
    axes: Floats
    lengths: Floats

    @property
    def factor(self) -> Floats:
        return self.axes * self.lengths

    def relative_covs(self, factors: Floats) -> list[Floats]:
        """Each grouping's Var(b) / σ², in the data's units."""
        roots = [grouping.unwhiten @ factors[..., grouping.span, grouping.span] for grouping in self.problem.groupings]
        return [root @ root.mT for root in roots]

    def moved_to(self, relative_covs: Sequence[Floats]) -> "Solution":
        """The same data at other variances, such as those where another program stopped."""
        factor = np.zeros_like(self.axes)
        for grouping, cov in zip(self.problem.groupings, relative_covs, strict=True):
            whiten = np.linalg.inv(grouping.unwhiten)
            values, vectors = np.linalg.eigh(whiten @ cov @ whiten.T)
            factor[grouping.span, grouping.span] = vectors * np.sqrt(values.clip(0)) @ vectors.T
        axes, lengths = coordinates_for(self.problem.blocks).axes(factor[None])
        return Solution(self.problem, self.deviance, self.which, axes[0], lengths[0])

    @property
    def height(self) -> float:
        """The deviance here, less a constant of the data."""
        return float(self.deviance.values(self.factor[None], np.array([self.which]))[0])

    @cached_property
    def _inverse_root(self) -> Floats:
        return np.asarray(self.deviance.evaluate(self.factor[None], np.array([self.which])).inverse_root[0])

    @cached_property
    def blups(self) -> tuple[Floats, ...]:
        residual = self._inverse_root[-1] / self._inverse_root[-1, -1] * self.problem.root[-1, -1]
        modes = self.deviance.modes(self.factor, self.which, residual)
        return tuple(mode @ grouping.unwhiten.T for grouping, mode in zip(self.problem.groupings, modes, strict=True))

    @cached_property
    def conditional_covs(self) -> tuple[Floats, ...]:
        variance = _estimates(self.problem, self._inverse_root)[2]
        covs = zip(self.problem.groupings, self.deviance.conditional_covs(self.factor, self.which), strict=True)
        return tuple(variance * grouping.unwhiten @ cov @ grouping.unwhiten.T for grouping, cov in covs)

    @cached_property
    def wobbles(self) -> Wobbles:
        """By central differences. Given Λ, the error of log σ² is independent, with variance 2 / freedom."""
        coordinates = coordinates_for(self.problem.blocks)
        size = coordinates.size
        steps = _DIFFERENCE * np.concatenate([np.eye(size), -np.eye(size)])
        factors, rates = coordinates.move(self.axes, self.lengths, steps)
        found = self.deviance.evaluate(factors, np.full(2 * size, self.which))

        def slopes(values: Floats) -> Floats:
            return (values[:size] - values[size:]) / (2 * _DIFFERENCE)

        hessian = slopes(coordinates.gradient(self.axes, rates, found.gradient))
        curvatures, directions = np.linalg.eigh((hessian + hessian.T) / 2)
        informed = curvatures > 1e-7 * max(1, curvatures[-1])
        errors = (directions[:, informed] * np.sqrt(2 / curvatures[informed])).T

        def wobble(values: Floats, scales_with_variance: bool) -> Floats:
            own = values.mean(axis=0, keepdims=True) * np.sqrt(2 / self.problem.freedom) * scales_with_variance
            return np.concatenate([np.tensordot(errors, slopes(values), 1), own])

        coefficients, covariance, variance = _estimates(self.problem, found.inverse_root)
        relative = self.relative_covs(factors)
        return Wobbles(
            wobble(coefficients, False),
            wobble(covariance, True),
            wobble(variance, True),
            tuple(wobble(cov * variance[:, None, None], True) for cov in relative),
            tuple(wobble(cov, False) for cov in relative),
        )
