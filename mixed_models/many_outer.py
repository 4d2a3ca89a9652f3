"""The profiled deviance and its gradient for large nested or crossed models, with sparse matrices.

The algebra and the order of the effects are those of `few_outer`. With V₁ for the inner factor alone, the outer
effects need only N = I + Λ₂ᵀZ₂ᵀV₁⁻¹Z₂Λ₂, which nesting splits into small independent blocks.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack
from scipy.sparse.csgraph import connected_components

from mixed_models.data import Codes, Floats
from mixed_models.deviance import Evaluation, absorb, group_bases, pivot_weights, profile, split_by_group
from mixed_models.errors import DataError
from mixed_models.few_outer import block_places
from mixed_models.whitening import WhiteGrouping, Whitened, spans

MAX_LINKED_EFFECTS = 5_000
_COSTLY_WORK = 400**3

Matrix = Any


class _Stages(NamedTuple):
    deviance: float
    root: Floats
    inner_z: Matrix  # K⁻¹R
    inner_outer: Matrix  # K⁻¹QᵀZ₂
    inner_t: Floats  # K⁻¹Qᵀ(T − Z₂ × modes)
    outer_scaled: Matrix  # Z₂ᵀV₁⁻¹Z₂Λ₂
    outer_factor: Matrix  # Λ₂
    inverse: Matrix  # N⁻¹
    outer_t: Floats  # Z₂ᵀV⁻¹T


class ManyOuter:
    def __init__(self, problem: Whitened) -> None:
        self.problems: Sequence[Whitened] = [problem]
        self._groupings, self._weights = problem.groupings, pivot_weights(problem)
        self._inner = inner = problem.inner
        self._outer = problem.outer
        self._spans = spans(grouping.size for grouping in self._outer)
        bases, roots = group_bases(inner)
        identity = np.broadcast_to(np.eye(len(roots))[:, :, None], roots.shape)
        between, within = split_by_group(inner, bases, problem.columns)
        self._columns = np.concatenate([roots, identity, between])
        z = sparse.hstack([_written_out(grouping, grouping.z.T) for grouping in self._outer], format="csr")
        self._overlap = (_written_out(inner, bases).T @ z).tocsr()
        self._within_zz = (z.T @ z - self._overlap.T @ self._overlap).tocsr()
        self._within_zt, self._within_tt = z.T @ within, within.T @ within
        self._inner_places, self._outer_places = block_places([inner])[:2], block_places(self._outer)
        self._identity = sparse.eye_array(z.shape[1], format="csr")
        self._linked = self._linked_sets()
        work = sum(len(sets) * sets.shape[1] ** 3 for sets in self._linked)
        self.costly = problem.is_ample or work > _COSTLY_WORK

    def values(self, factors: Floats, which: Codes) -> Floats:
        return np.array([self._stages(factor).deviance for factor in factors])

    def evaluate(self, factors: Floats, which: Codes) -> Evaluation:
        return Evaluation(*map(np.array, zip(*map(self._evaluate, factors), strict=True)))

    def modes(self, factor: Floats, which: int, weights: Floats) -> list[Floats]:
        relative = factor @ factor.T
        scores = self._scores(self._stages(factor), weights[:, None])
        return [score.T @ relative[g.span, g.span] for g, score in zip(self._groupings, scores, strict=True)]

    def conditional_covs(self, factor: Floats, which: int) -> list[Floats]:
        stages, inner = self._stages(factor), self._inner
        covs = {
            grouping: _diagonal_blocks(stages.outer_factor[span], stages.inverse, grouping)
            for grouping, span in zip(self._outer, self._spans, strict=True)
        }
        relative = (factor @ factor.T)[inner.span, inner.span]
        information = _diagonal_blocks(stages.inner_z, None, inner)
        information -= _diagonal_blocks(self._coupling(stages), stages.inverse, inner)
        covs[inner] = relative - relative @ information @ relative
        return [covs[grouping] for grouping in self._groupings]

    def _stages(self, factor: Floats) -> _Stages:
        inner, width = self._inner, self._inner.z.shape[1]
        columns = self._columns.copy()
        log_determinant = absorb(columns[None], factor[None, inner.span, inner.span])[0]
        inner_z = _matrix(columns[:width].ravel(), self._inner_places)
        inner_outer = _matrix(columns[width : 2 * width].ravel(), self._inner_places[::-1]) @ self._overlap
        inner_t = columns[2 * width :].reshape(len(self._weights), -1).T
        outer_factor = _matrix(factor[tuple(self._outer_places[2:])], self._outer_places[:2])
        outer_scaled = (self._within_zz + inner_outer.T @ inner_outer) @ outer_factor
        inverse, outer_determinant = self._invert(outer_factor.T @ outer_scaled + self._identity)
        outer_t = self._within_zt + inner_outer.T @ inner_t
        projected = outer_factor.T @ outer_t
        spherical = inverse @ projected
        deviance, root = profile(self._within_tt + inner_t.T @ inner_t - projected.T @ spherical, self._weights)
        return _Stages(
            float(log_determinant + outer_determinant + deviance),
            root,
            inner_z,
            inner_outer,
            inner_t - inner_outer @ (outer_factor @ spherical),
            outer_scaled,
            outer_factor,
            inverse,
            outer_t - outer_scaled @ spherical,
        )

    def _evaluate(self, factor: Floats) -> tuple[float, Floats, Floats]:
        stages, inner = self._stages(factor), self._inner
        inverse_root = np.linalg.inv(stages.root)
        gradient = np.zeros_like(factor)
        for grouping, span in zip(self._outer, self._spans, strict=True):
            scaled, inverse = (_by_effect(each[span], grouping) for each in (stages.outer_scaled, stages.inverse))
            gradient[grouping.span, grouping.span] = [[_dot(a, b) for b in inverse] for a in scaled]
        own, coupling = _by_effect(stages.inner_z, inner), _by_effect(self._coupling(stages), inner)
        trace = np.zeros((len(own), len(own)))
        for i, j in combinations_with_replacement(range(len(own)), 2):
            trace[i, j] = trace[j, i] = _dot(own[i], own[j]) - _dot(coupling[i].T @ coupling[j], stages.inverse)
        gradient[inner.span, inner.span] = trace @ factor[inner.span, inner.span]
        for grouping, b in zip(self._groupings, self._scores(stages, inverse_root.T * self._weights**0.5), strict=True):
            gradient[grouping.span, grouping.span] -= b @ b.T @ factor[grouping.span, grouping.span]
        return stages.deviance, 2 * gradient, inverse_root

    def _scores(self, stages: _Stages, weights: Floats) -> list[Floats]:
        """ZᵀV⁻¹T @ weights for each grouping, with one row for each effect."""
        scores = {g: stages.outer_t[span] @ weights for g, span in zip(self._outer, self._spans, strict=True)}
        scores[self._inner] = stages.inner_z @ (stages.inner_t @ weights)
        return [scores[grouping].reshape(grouping.z.shape[1], -1) for grouping in self._groupings]

    def _coupling(self, stages: _Stages) -> Matrix:
        """Z₁ᵀV₁⁻¹Z₂Λ₂."""
        return stages.inner_z @ stages.inner_outer @ stages.outer_factor

    def _linked_sets(self) -> list[Codes]:
        """The outer effects that share rows or inner groups, as one sets × members array for each size of set."""
        ones = [_written_out(g, np.ones(g.z.T.shape)) for g in (self._inner, *self._outer)]
        shared = ones[0].T @ sparse.hstack(ones[1:])
        _, labels = connected_components(sparse.block_array([[None, shared.T], [shared, None]]), directed=False)
        labels = labels[: shared.shape[1]]
        sizes = np.bincount(labels)[labels]
        if sizes.max() > MAX_LINKED_EFFECTS:
            raise DataError(
                f"Besides those of the largest grouping factor, {sizes.max():,} random effects are linked through "
                f"shared groups; the limit is {MAX_LINKED_EFFECTS:,}."
            )
        if sizes.max() > 0.8 * sizes.size and sizes.size <= MAX_LINKED_EFFECTS:
            return [np.arange(sizes.size)[None]]
        order = np.argsort(labels, kind="stable")
        return [order[sizes[order] == size].reshape(-1, size) for size in np.unique(sizes)]

    def _invert(self, matrix: Matrix) -> tuple[Matrix, float]:
        """The inverse and log-determinant of N."""
        if self._linked[0].shape[1] == matrix.shape[0]:
            root, failed = lapack.dpotrf(matrix.toarray(), lower=True)
            if failed:
                raise np.linalg.LinAlgError
            lower, _ = lapack.dpotri(root, lower=True)
            return lower + np.tril(lower, -1).T, 2 * np.log(root.diagonal()).sum()
        matrix = matrix.tocsr()
        values, places, log_determinant = [], [], 0.0
        for sets in self._linked:
            size = sets.shape[1]
            entries = matrix[sets.ravel()][:, sets.ravel()].tocoo()
            blocks = np.zeros((len(sets), size, size))
            blocks[entries.row // size, entries.row % size, entries.col % size] = entries.data
            log_determinant += np.linalg.slogdet(blocks)[1].sum()
            values.append(np.linalg.inv(blocks).ravel())
            places.append([np.repeat(sets, size), np.tile(sets, size).ravel()])
        entries = (np.concatenate(values), tuple(np.concatenate(places, axis=1)))
        return sparse.csr_array(entries, shape=matrix.shape), log_determinant


def _matrix(values: Floats, places: Codes) -> Matrix:
    return sparse.csr_array((values, tuple(places)))


def _dot(matrix: Matrix, other: Matrix) -> float:
    """The sum of the products of their entries. Only `other` may be dense."""
    if sparse.issparse(other):
        return float((matrix * other).data.sum())
    entries = matrix.tocoo(copy=False)
    return float(entries.data @ other[entries.row, entries.col])


def _written_out(grouping: WhiteGrouping, effects: Floats) -> Matrix:
    """The rows × (effects × levels) matrix, from effects × rows."""
    width, rows = effects.shape
    columns = (np.arange(width)[:, None] * grouping.count + grouping.codes).ravel()
    places = (np.tile(np.arange(rows), width), columns)
    return sparse.csr_array((effects.ravel(), places), shape=(rows, width * grouping.count))


def _by_effect(matrix: Matrix, grouping: WhiteGrouping) -> list[Matrix]:
    width = grouping.z.shape[1]
    return [matrix] if width == 1 else [matrix[span] for span in spans([grouping.count] * width)]


def _diagonal_blocks(side: Matrix, middle: Matrix | None, grouping: WhiteGrouping) -> Floats:
    """Each level's block of side @ middle @ sideᵀ, a few levels at a time, since the product may be dense."""
    effects = _by_effect(side, grouping)
    parts = []
    for start in range(0, grouping.count, 1_000):
        rows = [effect[start : start + 1_000] for effect in effects]
        products = rows if middle is None else [row @ middle for row in rows]
        parts.append(np.array([[(a * b).sum(axis=1) for b in products] for a in rows]).T)
    return np.concatenate(parts)
