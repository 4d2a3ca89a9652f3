"""Coordinates for the relative covariance near a point, in which the boundary is an ordinary place.

Each block of Λ is written U T: U holds the principal axes at the point, longest first, and T is lower triangular,
with their lengths s on its diagonal. A variance of zero and a correlation of ±1 are then both "the last s is 0",
about which the deviance is smooth and even, so no constraint is needed. The diagonal moves in asinh(s): like s near
zero, and like log s when large.
"""

from functools import cache

import numpy as np

from mixed_models.data import Floats
from mixed_models.whitening import spans


class Coordinates:
    def __init__(self, blocks: tuple[int, ...]) -> None:
        self.width = sum(blocks)
        self._matrix_blocks = [span for span in spans(blocks) if span.stop - span.start > 1]
        places = [
            np.array(np.tril_indices(size)) + span.start for size, span in zip(blocks, spans(blocks), strict=True)
        ]
        self._rows, self._columns = np.concatenate(places, axis=1)
        self._on_diagonal = self._rows == self._columns
        self.size = self._rows.size

    def axes(self, factors: Floats) -> tuple[Floats, Floats]:
        """U and s for each point."""
        lengths = np.abs(factors.diagonal(axis1=1, axis2=2))
        axes = np.zeros_like(factors) + np.eye(self.width)
        for span in self._matrix_blocks:
            axes[:, span, span], lengths[:, span], _ = np.linalg.svd(factors[:, span, span])
        return axes, lengths

    def move(self, axes: Floats, lengths: Floats, steps: Floats) -> tuple[Floats, Floats]:
        """Λ after each step, and the derivative of each entry of T in its own coordinate. Leading axes broadcast."""
        origin = np.arcsinh(lengths[..., self._rows])
        moved = origin + steps * self._on_diagonal
        rates = np.cosh(moved)
        triangle = np.zeros((*moved.shape[:-1], self.width, self.width))
        triangle[..., self._rows, self._columns] = np.where(self._on_diagonal, np.sinh(moved), steps * rates)
        return axes @ triangle, rates

    def gradient(self, axes: Floats, rates: Floats, in_factor: Floats) -> Floats:
        return np.asarray((axes.mT @ in_factor)[..., self._rows, self._columns] * rates)


coordinates_for = cache(Coordinates)
