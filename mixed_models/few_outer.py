"""The profiled deviance for nested or crossed grouping factors, in the symbols of `deviance`, with dense matrices.

The factor with most effects ("inner") is absorbed group by group, as if it were alone. The others' columns Z₂
("outer") join T as penalised ones: with J = diag(Λ₂, I), LLᵀ = JᵀTᵀV⁻¹TJ + diag(I, 0), and their ω is 1.
Within a factor, effect a of level j is in place a × levels + j.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.deviance import (
    Batched,
    Evaluation,
    absorb,
    between_product,
    group_bases,
    group_sums,
    inner_gradient,
    pivot_weights,
    profile,
    split_by_group,
)
from mixed_models.whitening import WhiteGrouping, Whitened, spans


def suits_dense_algebra(problem: Whitened) -> bool:
    """Sparse matrices cost more for each call and each entry, so they pay only when most entries are zero."""
    inner, outer = problem.inner, sum(grouping.size for grouping in problem.outer)
    met = sum(np.unique(inner.codes * g.count + g.codes).size * g.z.shape[1] for g in problem.outer) / inner.count
    return bool((inner.size + 8 * outer) * outer**2 < 1.5e7 + 150 * inner.size * met**2 and inner.size * outer < 5e6)


def block_places(groupings: Sequence[WhiteGrouping]) -> Codes:
    """For each entry of the block-diagonal Λ₂, in the order [a, b, level]: its row and column there, and in Λ."""
    places = []
    for grouping, span in zip(groupings, spans(grouping.size for grouping in groupings), strict=True):
        width = grouping.z.shape[1]
        entries = np.indices((width, width, grouping.count)).reshape(3, -1)
        effects, level = entries[:2], entries[2]
        places.append(np.concatenate([span.start + effects * grouping.count + level, grouping.span.start + effects]))
    return np.concatenate(places, axis=1)


class FewOuter(Batched):
    def __init__(self, problem: Whitened) -> None:
        self.problems: Sequence[Whitened] = [problem]
        self.costly = problem.is_ample
        self._inner, self._outer = inner, outer = problem.inner, problem.outer
        self._spans, self._places = spans(grouping.size for grouping in outer), block_places(outer)
        self._size = size = self._spans[-1].stop
        bases, roots = group_bases(inner)
        between, within = split_by_group(inner, bases, problem.columns)
        overlap = np.concatenate([_products(grouping, inner, bases) for grouping in outer])
        self._columns = np.concatenate([roots, overlap.reshape(size, -1, inner.count), between])[None]
        zz = np.block([[_products(first, second, second.z.T) for second in outer] for first in outer])
        zt = np.array(
            [np.concatenate([group_sums(g, z * column) for g in outer for z in g.z.T]) for column in within.T]
        )
        self._within = np.block([[zz - overlap @ overlap.T, zt.T], [zt, within.T @ within]])
        self._weights = np.concatenate([np.ones(size), pivot_weights(problem)])
        self._penalty = np.diag(np.arange(self._weights.size) < size).astype(float)

    def modes(self, factor: Floats, which: int, weights: Floats) -> list[Floats]:
        z, t, cross, outer_cov = self._given(factor)
        outer = outer_cov @ cross[: self._size, self._size :] @ weights
        modes = {g: outer[span].reshape(-1, g.count).T for g, span in zip(self._outer, self._spans, strict=True)}
        own = factor[self._inner.span, self._inner.span]
        modes[self._inner] = np.einsum("aim,cim,c->ma", z, t, np.concatenate([-outer, weights])) @ own @ own.T
        return [modes[grouping] for grouping in self.problems[0].groupings]

    def conditional_covs(self, factor: Floats, which: int) -> list[Floats]:
        z, t, _, outer_cov = self._given(factor)
        covs = {
            g: np.einsum("ambm->mab", outer_cov[span, span].reshape(2 * (g.z.shape[1], g.count)))
            for g, span in zip(self._outer, self._spans, strict=True)
        }
        coupling = np.einsum("aim,cim->amc", z, t[: self._size])
        information = np.einsum("aim,bim->mab", z, z) - np.einsum("amc,bmc->mab", coupling @ outer_cov, coupling)
        relative = (factor @ factor.T)[self._inner.span, self._inner.span]
        covs[self._inner] = relative - relative @ information @ relative
        return [covs[grouping] for grouping in self.problems[0].groupings]

    def _given(self, factor: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        """K⁻¹R, K⁻¹C, TᵀV⁻¹T and the outer effects' Var(b | y) / σ²."""
        _, root, columns, cross, j = (part[0] for part in self._deviance(factor[None], np.zeros(1, dtype=np.intp)))
        size, width = self._size, self._inner.z.shape[1]
        half = np.linalg.solve(root[:size, :size], j[:size, :size].T)
        return columns[:width], columns[width:], cross, half.T @ half

    def _deviance(self, factors: Floats, which: Codes) -> tuple[Floats, ...]:
        columns, span = self._columns[which], self._inner.span
        log_determinant = absorb(columns, factors[:, span, span])
        cross = self._within + between_product(columns)
        j = np.tile(np.eye(self._weights.size), (which.size, 1, 1))
        j[:, self._places[0], self._places[1]] = factors[:, self._places[2], self._places[3]]
        deviance, root = profile(j.mT @ cross @ j + self._penalty, self._weights)
        return log_determinant + deviance, root, columns, cross, j

    def _evaluate(self, factors: Floats, which: Codes) -> Evaluation:
        deviance, root, columns, cross, j = self._deviance(factors, which)
        inverse_root, span = np.linalg.inv(root), self._inner.span
        weighted = np.sqrt(self._weights)[:, None] * inverse_root
        mixed = weighted @ j.mT
        gradient = np.zeros_like(factors)
        gradient[:, span, span] = inner_gradient(columns, mixed, factors[:, span, span])
        in_j = 2 * cross @ mixed.mT @ weighted
        entries: Any = (slice(None), *self._places[2:])
        np.add.at(gradient, entries, in_j[:, self._places[0], self._places[1]])
        return Evaluation(deviance, gradient, inverse_root[:, self._size :, self._size :])


def _products(first: WhiteGrouping, second: WhiteGrouping, effects: Floats) -> Floats:
    """ZᵀW, where Z is the first grouping's and W has the given effects × rows in the second's groups."""
    pairs, shape = first.codes * second.count + second.codes, (first.count, second.count)
    cells = first.count * second.count
    return np.block([[np.bincount(pairs, z * w, cells).reshape(shape) for w in effects] for z in first.z.T])
