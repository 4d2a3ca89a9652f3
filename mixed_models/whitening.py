"""Restates a model in orthonormal columns, so that neither units nor origins can affect the search."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from mixed_models.checks import collinearity, dependent_columns
from mixed_models.data import Codes, Floats
from mixed_models.errors import DataError
from mixed_models.matrices import Grouping, Matrices


@dataclass(frozen=True, eq=False)
class WhiteGrouping:
    """`z` is the grouping's own times `unwhiten`; in each block the mean of the groups' ZᵀZ is the identity."""

    codes: Codes
    count: int
    z: Floats
    unwhiten: Floats
    span: slice

    @property
    def size(self) -> int:
        return int(self.count * self.z.shape[1])


@dataclass(frozen=True, eq=False)
class Whitened:
    """[X, y] = `columns` @ `root`. `blocks` and each grouping's `span` are places in the relative factor Λ."""

    columns: Floats
    root: Floats
    groupings: tuple[WhiteGrouping, ...]
    blocks: tuple[int, ...]
    reml: bool

    @property
    def inner(self) -> WhiteGrouping:
        """The grouping with most effects, which is absorbed group by group."""
        return max(self.groupings, key=lambda grouping: grouping.size)

    @property
    def outer(self) -> list[WhiteGrouping]:
        return [grouping for grouping in self.groupings if grouping is not self.inner]

    @property
    def is_ample(self) -> bool:
        """Whether there are so many rows and groups that every variance is well measured."""
        rows, effects = len(self.columns), sum(grouping.size for grouping in self.groupings)
        return rows >= max(5_000, 2 * effects) and self.groupings[0].count >= 30

    @property
    def freedom(self) -> int:
        rows, width = self.columns.shape
        return int(rows - (width - 1) * self.reml)


def spans(sizes: Iterable[int]) -> list[slice]:
    return [slice(start, stop) for start, stop in pairwise(accumulate(sizes, initial=0))]


def orthonormal(columns: Floats, names: Sequence[str], what: str) -> tuple[Floats, Floats]:
    """The QR factors of columns that must be independent."""
    basis, root = np.linalg.qr(columns)
    if dependent := dependent_columns(columns, root):
        raise collinearity(root, names, dependent[0], what)
    return basis, root


def whiten(matrices: Matrices, reml: bool) -> Whitened:
    columns = np.column_stack([matrices.x, matrices.y - matrices.offset])
    basis, root = np.linalg.qr(columns)
    if dependent := dependent_columns(columns, root):
        if dependent[0] < len(matrices.names):
            raise collinearity(root, matrices.names, dependent[0], "predictor")
        raise DataError(f"The predictors give '{matrices.model.response.label}' exactly, so nothing is left to vary.")
    places = spans(len(grouping.terms) for grouping in matrices.groupings)
    groupings = tuple(map(_whiten_grouping, matrices.groupings, places))
    blocks = tuple(size for grouping in matrices.groupings for size in grouping.blocks)
    return Whitened(basis, root, groupings, blocks, reml)


def _whiten_grouping(grouping: Grouping, span: slice) -> WhiteGrouping:
    count, width = len(grouping.levels), len(grouping.terms)
    unwhiten = np.zeros((width, width))
    for block in spans(grouping.blocks):
        z = grouping.z[:, block]
        if z.shape[1] == 1 and z.any():
            unwhiten[block, block] = np.sqrt(count / np.vdot(z, z))
        else:
            _, root = orthonormal(z, grouping.terms[block], "random effect")
            unwhiten[block, block] = np.linalg.inv(root) * count**0.5
    return WhiteGrouping(grouping.codes, count, grouping.z @ unwhiten, unwhiten, span)
