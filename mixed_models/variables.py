"""The variables of a formula: columns, and the functions of them that R's formulas offer.

`values(data, fitted)` takes means, scales and polynomial bases from `fitted`, the data that the model was fitted
to, so that a prediction for new rows uses the same columns.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from mixed_models.arithmetic import calculate
from mixed_models.data import Column, Data, Floats, column_of, is_missing, is_numeric, label_of, row_count
from mixed_models.errors import DataError

Contrasts = Literal["treatment", "sum"]

SUMMARIES: dict[str, Callable[[Floats], Any]] = {
    "mean": np.mean,
    "median": np.median,
    "min": np.min,
    "max": np.max,
    "sd": lambda values: np.std(values, ddof=1),
    "var": lambda values: np.var(values, ddof=1),
}


@dataclass(frozen=True)
class Variable:
    label: str

    @property
    def columns(self) -> tuple[str, ...]:
        raise NotImplementedError

    def values(self, data: Data, fitted: Data) -> Column:
        """One value, or one row of values, for each row of `data`."""
        raise NotImplementedError

    def single(self, data: Data, fitted: Data) -> Column:
        values = self.values(data, fitted)
        if values.size > len(values):
            raise DataError(f"'{self.label}' has several columns, where one is needed.")
        return values.ravel()

    def numbers(self, data: Data, fitted: Data) -> Floats:
        values = self.single(data, fitted)
        if is_numeric(values):
            return values.astype(float, copy=False)
        text = values[~np.isin(values, ("TRUE", "FALSE", ""))]
        if text.size:
            raise DataError(f"'{self.label}' must hold numbers, but holds text such as '{text[0]}'.")
        return np.where(values == "", np.nan, values == "TRUE")

    def with_observed(self, data: Data, fitted: Data) -> tuple[Floats, Floats]:
        """The numbers for `data`, and the finite ones among those of the fitted data."""
        wanted = self.numbers(data, fitted)
        observed = wanted if data is fitted else self.numbers(fitted, fitted)
        observed = observed[np.isfinite(observed)]
        if observed.size < 2:
            raise DataError(f"'{self.label}' has fewer than two values.")
        return wanted, observed


@dataclass(frozen=True)
class Lookup(Variable):
    name: str

    @property
    def columns(self) -> tuple[str, ...]:
        return (self.name,)

    def values(self, data: Data, fitted: Data) -> Column:
        return column_of(data, self.name)


@dataclass(frozen=True)
class _OfOne(Variable):
    source: Variable

    @property
    def columns(self) -> tuple[str, ...]:
        return self.source.columns


@dataclass(frozen=True)
class _OfSeveral(Variable):
    sources: tuple[Variable, ...]

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for source in self.sources for name in source.columns))


@dataclass(frozen=True)
class Arithmetic(_OfSeveral):
    """An expression that knows its sources as `arithmetic.placeholder(0)`, and so on."""

    expression: str

    def values(self, data: Data, fitted: Data) -> Column:
        result = calculate(self.expression, [source.numbers(data, fitted) for source in self.sources])
        result = np.broadcast_to(result, row_count(data))
        return np.where(result, "TRUE", "FALSE") if result.dtype.kind == "b" else result.astype(float)


@dataclass(frozen=True)
class Counts(_OfSeveral):
    """`cbind(successes, failures)`."""

    def values(self, data: Data, fitted: Data) -> Column:
        return np.column_stack([source.numbers(data, fitted) for source in self.sources])


@dataclass(frozen=True)
class Factor(_OfOne):
    """`leading` are the levels that come first, in order; the first of all is the reference."""

    leading: tuple[str, ...] = ()
    contrasts: Contrasts = "treatment"

    def values(self, data: Data, fitted: Data) -> Column:
        return self.source.single(data, fitted)


@dataclass(frozen=True)
class IsLevel(_OfOne):
    """`arm == "treated"`, as 0 and 1."""

    level: str

    def values(self, data: Data, fitted: Data) -> Column:
        values = self.source.single(data, fitted)
        labels = np.array([label_of(value) for value in values.tolist()]) if is_numeric(values) else values
        return np.where(is_missing(values), np.nan, labels == self.level)


@dataclass(frozen=True)
class Summary(_OfOne):
    function: str

    def values(self, data: Data, fitted: Data) -> Column:
        return np.full(row_count(data), SUMMARIES[self.function](self.source.with_observed(fitted, fitted)[1]))


@dataclass(frozen=True)
class GroupMean(_OfSeveral):
    """`ave(x, group)`: the mean of x over each row's own group."""

    def values(self, data: Data, fitted: Data) -> Column:
        numbers, group = self.sources[0].numbers(data, fitted), self.sources[1]
        _, codes = np.unique(group.single(data, fitted), return_inverse=True)
        means = np.bincount(codes, np.nan_to_num(numbers)) / np.bincount(codes, ~np.isnan(numbers))
        return np.asarray(means[codes])


@dataclass(frozen=True)
class Scaled(_OfOne):
    """R's `scale`: True takes the mean or the root mean square from the data, and a number is used as given."""

    centre: bool | float = True
    scale: bool | float = True

    def values(self, data: Data, fitted: Data) -> Column:
        wanted, observed = self.source.with_observed(data, fitted)
        centre = observed.mean() if self.centre is True else float(self.centre)
        scale = 1.0 if self.scale is False else self.scale
        if scale is True:
            scale = np.sqrt(np.sum((observed - centre) ** 2) / (observed.size - 1))
        if scale == 0:
            raise DataError(f"'{self.source.label}' is the same in every row, so it cannot be scaled.")
        return np.asarray((wanted - centre) / scale)


@dataclass(frozen=True)
class Polynomial(_OfOne):
    """R's `poly`: orthonormal on the fitted data, by the three-term recurrence, unless raw."""

    degree: int
    raw: bool = False

    def values(self, data: Data, fitted: Data) -> Column:
        wanted, observed = self.source.with_observed(data, fitted)
        if self.raw:
            return np.asarray(wanted[:, None] ** np.arange(1, self.degree + 1))
        if np.unique(observed).size <= self.degree:
            raise DataError(f"'{self.label}' needs more than {self.degree} distinct values of '{self.source.label}'.")
        count = observed.size
        x = np.concatenate([observed, wanted]) - observed.mean()
        previous, current, norm = np.zeros_like(x), np.full_like(x, count**-0.5), 0.0
        basis = []
        for _ in range(self.degree):
            following = (x - x[:count] @ current[:count] ** 2) * current - norm * previous
            norm = float(np.linalg.norm(following[:count]))
            previous, current = current, following / norm
            basis.append(current[count:])
        return np.column_stack(basis)
