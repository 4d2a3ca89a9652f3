"""The profiled deviance of a linear mixed model and its gradient: the steps that every structure shares.

Symbols follow Bates, Mächler, Bolker and Walker (2015): Var(b) = σ²ΛΛᵀ, and here V = I + ZΛΛᵀZᵀ. With T = [X, y]
and TᵀV⁻¹T = LLᵀ, the deviance is log|V| + Σ ωᵢ log Lᵢᵢ² plus a constant, where ω is 1 (REML) or 0 (ML) for a column
of X, and the residual degrees of freedom for y.

Group j has Zⱼ = QⱼRⱼ, so it enters only through Rⱼ and Cⱼ = QⱼᵀTⱼ. With KⱼKⱼᵀ = I + RⱼΛΛᵀRⱼᵀ, TᵀV⁻¹T is the
within-group cross-product plus Σ (Kⱼ⁻¹Cⱼ)ᵀKⱼ⁻¹Cⱼ: nothing is subtracted, so a large ICC loses no digits.
Arrays are indexed [point, column, effect, group]. The long axis is last, and the loops are over the few effects.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from mixed_models.data import Codes, Floats
from mixed_models.whitening import WhiteGrouping, Whitened

_CHUNK_CELLS = 100_000


class Evaluation(NamedTuple):
    """For each point: the deviance, its derivative in Λ, and L⁻¹."""

    deviance: Floats
    gradient: Floats
    inverse_root: Floats


class Deviance(Protocol):
    """`factors` holds a Λ for each point, and `which` says to which of the problems each belongs."""

    problems: Sequence[Whitened]
    costly: bool

    def values(self, factors: Floats, which: Codes) -> Floats: ...

    def evaluate(self, factors: Floats, which: Codes) -> Evaluation: ...

    def modes(self, factor: Floats, which: int, weights: Floats) -> list[Floats]:
        """ΛΛᵀZᵀV⁻¹T @ weights, as levels × effects for each grouping."""

    def conditional_covs(self, factor: Floats, which: int) -> list[Floats]:
        """Var(b | y) / σ², as levels × effects × effects for each grouping."""


def group_sums(grouping: WhiteGrouping, values: Floats) -> Floats:
    return np.bincount(grouping.codes, values, grouping.count).astype(float, copy=False)


def group_bases(grouping: WhiteGrouping) -> tuple[Floats, Floats]:
    """Every group's Q (effect × row) and R, by Gram-Schmidt. An effect that a group cannot show gets zeros."""
    width = grouping.z.shape[1]
    bases, roots = grouping.z.T.copy(), np.zeros((width, width, grouping.count))
    for column in range(width):
        squares = whole = group_sums(grouping, bases[column] ** 2)
        for earlier in 2 * list(range(column)):
            overlap = group_sums(grouping, bases[earlier] * bases[column])
            bases[column] -= overlap[grouping.codes] * bases[earlier]
            roots[column, earlier] += overlap
            squares = group_sums(grouping, bases[column] ** 2)
        shown = squares > 1e-24 * whole
        roots[column, column] = np.sqrt(squares) * shown
        bases[column] *= (shown / np.sqrt(squares + ~shown))[grouping.codes]
    return bases, roots


def split_by_group(grouping: WhiteGrouping, bases: Floats, columns: Floats) -> tuple[Floats, Floats]:
    """C for every group, and what is left of the columns within the groups."""
    between = np.array([[group_sums(grouping, basis * column) for basis in bases] for column in columns.T])
    return between, columns - np.einsum("cen,en->nc", between[:, :, grouping.codes], bases)


def absorb(columns: Floats, factors: Floats) -> Floats:
    """Replaces `columns`, which begin with those of R, by K⁻¹ times them, and returns log|V|."""
    points, _, width, groups = columns.shape
    scaled = (factors.mT @ columns[:, :width].reshape(points, width, -1)).reshape(points, width, width, groups)
    k = np.einsum("plim,pljm->ijpm", scaled, scaled)
    for i in range(width):
        for j in range(i):
            for earlier in range(j):
                k[i, j] -= k[i, earlier] * k[j, earlier]
            k[i, j] /= k[j, j]
            k[i, i] -= k[i, j] ** 2
            columns[:, :, i] -= k[i, j][:, None] * columns[:, :, j]
        k[i, i] = np.sqrt(1 + np.abs(k[i, i]))
        columns[:, :, i] /= k[i, i][:, None]
    return np.asarray(2 * np.log(k.diagonal()).sum(axis=(1, 2)))


def pivot_weights(problem: Whitened) -> Floats:
    """ω."""
    return np.array([float(problem.reml)] * (len(problem.root) - 1) + [problem.freedom])


def profile(cross: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """Σ ωᵢ log Lᵢᵢ², and L, from TᵀV⁻¹T."""
    root = np.linalg.cholesky(cross)
    return 2 * (weights * np.log(root.diagonal(axis1=-2, axis2=-1))).sum(axis=-1), root


def inner_gradient(columns: Floats, weighted_inverse: Floats, factors: Floats) -> Floats:
    """The derivative in the absorbed factor's Λ: 2(Σ ZⱼᵀV⁻¹Zⱼ − Σ BⱼBⱼᵀ)Λ, where B = ZᵀV⁻¹T (√ω L⁻¹)ᵀ."""
    points, _, width, _ = columns.shape
    z, t = columns[:, :width], columns[:, width:]
    weighted = (weighted_inverse @ t.reshape(points, t.shape[1], -1)).reshape(t.shape)
    b = np.einsum("paim,pcim->pacm", z, weighted).reshape(points, width, -1)
    z = z.reshape(points, width, -1)
    return np.asarray(2 * (z @ z.mT - b @ b.mT) @ factors)


def between_product(columns: Floats) -> Floats:
    """Σ (K⁻¹C)ᵀK⁻¹C, from absorbed columns."""
    points, size, width, _ = columns.shape
    t = columns[:, width:].reshape(points, size - width, -1)
    return np.asarray(t @ t.mT)


class Batched:
    """Evaluates points in chunks whose working arrays stay in the processor's cache."""

    _columns: Floats

    def values(self, factors: Floats, which: Codes) -> Floats:
        return np.concatenate([self._deviance(factors[chunk], which[chunk])[0] for chunk in self._chunks(which)])

    def evaluate(self, factors: Floats, which: Codes) -> Evaluation:
        parts = [self._evaluate(factors[chunk], which[chunk]) for chunk in self._chunks(which)]
        return parts[0] if len(parts) == 1 else Evaluation(*map(np.concatenate, zip(*parts, strict=True)))

    def _chunks(self, which: Codes) -> list[slice]:
        size = max(1, _CHUNK_CELLS // self._columns[0].size)
        return [slice(start, start + size) for start in range(0, which.size, size)]

    def _deviance(self, factors: Floats, which: Codes) -> tuple[Floats, ...]:
        raise NotImplementedError

    def _evaluate(self, factors: Floats, which: Codes) -> Evaluation:
        raise NotImplementedError
