"""The profiled deviance for one grouping factor and many data sets, in the symbols of `deviance`."""

from collections.abc import Sequence

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.deviance import (
    Batched,
    Evaluation,
    absorb,
    between_product,
    group_bases,
    inner_gradient,
    pivot_weights,
    profile,
    split_by_group,
)
from mixed_models.whitening import Whitened


class OneFactor(Batched):
    """Data sets of one shape, stacked. Those with fewer groups are padded with empty ones, which add nothing."""

    costly = False

    def __init__(self, problems: Sequence[Whitened]) -> None:
        self.problems = problems
        width, size = sum(problems[0].blocks), len(problems[0].root)
        groups = max(problem.inner.count for problem in problems)
        self._columns = np.zeros((len(problems), width + size, width, groups))
        self._within = np.empty((len(problems), size, size))
        self._weights = np.array([pivot_weights(problem) for problem in problems])
        for place, problem in enumerate(problems):
            grouping = problem.inner
            bases, roots = group_bases(grouping)
            between, within = split_by_group(grouping, bases, problem.columns)
            self._columns[place, :width, :, : grouping.count] = roots
            self._columns[place, width:, :, : grouping.count] = between
            self._within[place] = within.T @ within

    def modes(self, factor: Floats, which: int, weights: Floats) -> list[Floats]:
        z, t = self._absorbed(factor, which)
        return [np.einsum("aim,cim,c->ma", z, t, weights) @ factor @ factor.T]

    def conditional_covs(self, factor: Floats, which: int) -> list[Floats]:
        z, _ = self._absorbed(factor, which)
        relative = factor @ factor.T
        return [relative - relative @ np.einsum("aim,bim->mab", z, z) @ relative]

    def _absorbed(self, factor: Floats, which: int) -> tuple[Floats, Floats]:
        columns = self._columns[which, :, :, : self.problems[which].inner.count].copy()
        absorb(columns[None], factor[None])
        return columns[: len(factor)], columns[len(factor) :]

    def _deviance(self, factors: Floats, which: Codes) -> tuple[Floats, ...]:
        columns = self._columns[which]
        log_determinant = absorb(columns, factors)
        deviance, root = profile(self._within[which] + between_product(columns), self._weights[which])
        return log_determinant + deviance, root, columns

    def _evaluate(self, factors: Floats, which: Codes) -> Evaluation:
        deviance, root, columns = self._deviance(factors, which)
        inverse_root = np.linalg.inv(root)
        gradient = inner_gradient(columns, np.sqrt(self._weights[which])[:, :, None] * inverse_root, factors)
        return Evaluation(deviance, gradient, inverse_root)
