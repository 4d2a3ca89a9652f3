"""The parts of a fit that each program names and orders in its own way."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from mixed_models.model import INTERCEPT
from mixed_models.random_effects import RandomEffects
from mixed_models.result import Fit


@dataclass(frozen=True)
class Piece:
    """One variable of a coefficient's term. `level` is None for a number."""

    label: str
    level: str | None = None
    is_contrast: bool = True


def pieces(fit: Fit, name: str) -> tuple[Piece, ...]:
    """`x:armB` as its variables and levels; nothing for the intercept."""
    if name == INTERCEPT:
        return ()
    known = {
        variable.label + level: (variable.label, level, variable.label + levels[0])
        for variable, levels in fit.matrices.levels.items()
        for level in levels
    }
    found, parts = [], name.split(":")
    while parts:
        # A level may itself hold a colon.
        taken = next((count for count in range(len(parts), 1, -1) if ":".join(parts[:count]) in known), 1)
        part, parts = ":".join(parts[:taken]), parts[taken:]
        if part in known:
            label, level, first = known[part]
            found.append(Piece(label, level, name.replace(part, first) not in fit.names))
        else:
            found.append(Piece(part))
    return tuple(found)


def blocks_of(effects: RandomEffects) -> Iterator[range]:
    """The places of each independent set of effects."""
    for end, size in zip(accumulate(effects.blocks), effects.blocks, strict=True):
        yield range(end - size, end)


def is_nested(fit: Fit) -> bool:
    """Whether each grouping factor lies within the one before it."""
    return all(
        np.unique(inner.grouping.codes * len(outer.levels) + outer.grouping.codes).size == len(inner.levels)
        for outer, inner in pairwise(fit.random)
    )


def own_column(fit: Fit, effects: RandomEffects) -> str:
    """`room` for the grouping factor `room:school`, where the school has its own."""
    outer = {name for other in fit.random[: effects.place] for name in other.grouping.columns}
    return "_".join(name for name in effects.grouping.columns if name not in outer) or effects.group


@dataclass(frozen=True)
class SumsOfSquares:
    """Of a least-squares fit of the fixed part."""

    model: float
    residual: float
    model_df: int
    residual_df: int

    @classmethod
    def of(cls, fit: Fit) -> "SumsOfSquares":
        x, y = fit.matrices.x, fit.matrices.y - fit.matrices.offset
        fitted = x @ np.linalg.lstsq(x, y)[0]
        constant = INTERCEPT in fit.names
        explained = fitted - constant * fitted.mean()
        return cls(
            float(explained @ explained), float(np.sum((y - fitted) ** 2)), x.shape[1] - constant, len(y) - x.shape[1]
        )

    @property
    def r_squared(self) -> float:
        return self.model / (self.model + self.residual)

    def adjusted(self) -> float:
        return 1 - (1 - self.r_squared) * (self.model_df + self.residual_df) / self.residual_df

    def f_test(self) -> tuple[float, float]:
        from scipy.special import fdtrc

        statistic = self.model / self.model_df / (self.residual / self.residual_df) if self.model_df else np.nan
        return statistic, float(fdtrc(self.model_df, self.residual_df, statistic))
