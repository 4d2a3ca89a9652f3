"""What every plot has, and the checks on what goes into one."""

from abc import abstractmethod
from collections.abc import Sized
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel, ConfigDict

from mixed_models.errors import ModelError

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOST_POINTS = 10_000
MOST_NAMED_GROUPS = 60
Numbers = tuple[float, ...]
Table = list[list[str | float]]


class PlotError(ModelError):
    """Numbers that cannot be drawn as asked."""


class Value(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Labels(Value):
    """`group` is the singular name of the unit that groups the rows, such as clinic."""

    x: str = ""
    y: str = ""
    group: str = "group"
    title: str = ""


NO_LABELS = Labels()


class BasePlot(Value):
    labels: Labels = NO_LABELS

    @abstractmethod
    def alt(self) -> str:
        """What is drawn, and never what to conclude from it."""

    @abstractmethod
    def table(self) -> Table:
        """The numbers drawn, under a row of headings, for a reader who cannot see the plot."""

    @abstractmethod
    def features(self) -> dict[str, float]:
        """Measures of what the plot shows, against which a claim about it can be checked."""

    @abstractmethod
    def draw(self, figure: "Figure") -> None: ...

    @property
    def description(self) -> str:
        """The text alternative, led by the title, which may be all that tells two plots on a page apart."""
        return f"{self.labels.title}: {self.alt()}" if self.labels.title else self.alt()

    @property
    def x_name(self) -> str:
        return self.labels.x or "x"

    @property
    def y_name(self) -> str:
        return self.labels.y or "y"


def numbers(values: ArrayLike, what: str) -> Numbers:
    """Finite numbers, kept to a millionth of their range: finer than any screen, and short to store."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise PlotError(f"The plot's {what} must be numbers.") from error
    if array.ndim != 1 or not 0 < array.size <= MOST_POINTS:
        raise PlotError(f"The plot's {what} must be a list of 1 to {MOST_POINTS:,} numbers.")
    if not (np.abs(array) < 1e100).all():
        raise PlotError(f"The plot's {what} must not be missing or infinite.")
    span = float(np.ptp(array))
    return tuple((array.round(6 - int(np.floor(np.log10(span)))) if span > 1e-100 else array).tolist())


def names(values: ArrayLike) -> tuple[str, ...]:
    return tuple(f"{value:.15g}" if isinstance(value, float) else str(value) for value in np.ravel(values).tolist())


def coded(values: ArrayLike) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The distinct labels in order, and each value's place among them."""
    levels, codes = np.unique(np.ravel(values), return_inverse=True)
    return names(levels), tuple(codes.tolist())


def check_parallel(**columns: Sized | None) -> None:
    lengths = {name.replace("_", " "): len(column) for name, column in columns.items() if column is not None}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{name} has {length}" for name, length in lengths.items())
        raise PlotError(f"The plot needs equally many values of each, but {listed}.")


def check_range(start: float, stop: float) -> None:
    if not -1e50 < start < stop < 1e50:
        raise PlotError(f"The plot's range must run from a smaller number to a larger, not from {start:g} to {stop:g}.")


def shown(value: float) -> float:
    """A computed value as a table gives it."""
    return float(f"{value:.4g}") if abs(value) < 1000 else round(float(value), 1)
