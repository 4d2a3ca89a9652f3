"""What a model means, worked out on made-up data in which no two models coincide by accident.

A linear mixed model is its response, the space of its means Xβ, and the space of its covariance matrices ZDZᵀ.
The last is linear in the entries of D, so each free entry gives one vector: its share of the covariance of many
pairs of rows. Two models are the same when they span the same means and the same covariances.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from answers.model_syntax.specification import Block, Specification
from mixed_models.coding import build_frame, evaluate
from mixed_models.data import Column, Floats, levels_of
from mixed_models.errors import ModelError
from mixed_models.model import Terms
from mixed_models.variables import Factor, Variable

ROWS, PAIRS = 600, 3000
MOST_COLUMNS, MOST_VARIANCES = 200, 120

_EVERY_ROW = np.arange(ROWS)
_ANY_PAIRS = np.random.default_rng(0).integers(ROWS, size=(2, PAIRS))
_NUMBERS = np.array([0.4, 1.3, 2.4, 3.7, 5.6, 8.3, 12.5, 19.0, 31.0])


class Space:
    """The span of some columns."""

    def __init__(self, columns: Floats) -> None:
        self.columns = _unit(columns)

    @cached_property
    def basis(self) -> Floats:
        vectors, sizes, _ = np.linalg.svd(self.columns, full_matrices=False)
        return np.asarray(vectors[:, sizes > 1e-11])

    def holds(self, columns: Floats) -> bool:
        unit = _unit(columns)
        return bool((np.linalg.norm(unit - self.basis @ (self.basis.T @ unit), axis=0) < 1e-8).all())

    def equals(self, other: "Space") -> bool:
        return self.basis.shape == other.basis.shape and self.holds(other.columns) and other.holds(self.columns)


def _unit(columns: Floats) -> Floats:
    sizes = np.abs(columns).max(axis=0, initial=0)
    scaled = columns[:, sizes > 0] / sizes[sizes > 0]
    return np.asarray(scaled / np.linalg.norm(scaled, axis=0))


@dataclass(frozen=True, eq=False)
class Meaning:
    specification: Specification
    response: Floats
    offset: Floats
    means: Space
    covariances: Space


class Probe:
    """Columns vary freely, but for `nested`: each level of an inner factor has one value of its outers."""

    def __init__(
        self,
        columns: Mapping[str, str],
        values: Mapping[str, Sequence[str | float]],
        nested: Mapping[str, Sequence[str]],
    ) -> None:
        self.data = {name: _column(name, kind, values.get(name, ())) for name, kind in columns.items()}
        free = dict(self.data)
        for inner in nested:
            outers = list(nested[inner])
            for outer in outers:
                outers += [name for name in nested.get(outer, ()) if name not in outers]
            self.data[inner] = np.array(
                ["/".join(map(str, row)) for row in zip(*map(free.__getitem__, (inner, *outers)), strict=True)]
            )
        # Chance alone would rarely pair two rows from one of an inner factor's many levels.
        orders = (np.argsort(self.data[inner]) for inner in nested)
        self.first, self.second = np.hstack([_ANY_PAIRS, *(np.stack([order[:-1], order[1:]]) for order in orders)])

    def meaning(self, specification: Specification) -> Meaning:
        shares: list[Floats] = [np.empty((self.first.size, 0))]
        for block in specification.blocks:
            shares.append(self.covariances(block))
            _check_variances(sum(share.shape[1] for share in shares))
        response = evaluate(specification.response, self.data, self.data, _EVERY_ROW)
        offset = np.zeros(ROWS)
        for variable in specification.offsets:
            offset = offset + self.columns(Terms(False, ((variable,),))).sum(axis=1)
        return Meaning(
            specification,
            response if response.dtype.kind == "f" else levels_of(response)[1].astype(float),
            offset,
            Space(self.columns(specification.fixed, specification.drops_constant)),
            Space(np.hstack(shares)),
        )

    def columns(self, terms: Terms, drops_constant: bool = False) -> Floats:
        plain = Terms(terms.intercept, tuple(tuple(map(_without_reference, term)) for term in terms.terms))
        matrix, _ = build_frame(plain.variables, self.data, _EVERY_ROW).code(plain)
        if matrix.shape[1] > MOST_COLUMNS:
            raise ModelError(f"This model has too many terms to compare: the limit is {MOST_COLUMNS} coefficients.")
        if not (np.abs(matrix) < 1e100).all():
            raise ModelError("A term of this model is too large to work out.")
        return matrix[:, int(drops_constant) :]

    def together(self, group: Sequence[str]) -> Column:
        """Which pairs of rows are in one group."""
        same = np.ones(self.first.size, dtype=bool)
        for name in group:
            same &= self.data[name][self.first] == self.data[name][self.second]
        return same

    def covariances(self, block: Block) -> Floats:
        z = self.columns(block.effects, block.drops_constant)
        first, second = z[self.first] * self.together(block.group)[:, None], z[self.second]
        if block.structure == "unstructured":
            a, b = np.triu_indices(z.shape[1])
            _check_variances(len(a))
            return np.asarray(first[:, a] * second[:, b] + first[:, b] * second[:, a])
        if block.structure == "diagonal":
            return np.asarray(first * second)
        shared = (first * second).sum(axis=1, keepdims=True)
        if block.structure == "identity":
            return np.asarray(shared)
        return np.column_stack([shared, first.sum(axis=1) * second.sum(axis=1)])


def _check_variances(count: int) -> None:
    if count > MOST_VARIANCES:
        raise ModelError(f"This model has too many random effects to compare: the limit is {MOST_VARIANCES} variances.")


def _without_reference(variable: Variable) -> Variable:
    """The made-up levels have other names than the real ones, and a reference level never changes a span."""
    return replace(variable, leading=()) if isinstance(variable, Factor) else variable


def _column(name: str, kind: str, values: Sequence[str | float]) -> Column:
    rng = np.random.default_rng(zlib.crc32(name.encode()))
    if kind == "factor":
        return rng.choice(np.array([str(value) for value in values[:3]] or ["a", "b", "c"]), ROWS)
    known = np.unique(np.array(values, dtype=float))
    if known.size > _NUMBERS.size:
        known = known[np.linspace(0, known.size - 1, _NUMBERS.size).round().astype(int)]
    return rng.choice(known if known.size else _NUMBERS * rng.uniform(0.9, 1.1, _NUMBERS.size), ROWS)
