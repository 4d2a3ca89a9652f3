"""What a program printed, and the numbers that a reader can take from it."""

import math
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Program = Literal["lme4", "statsmodels", "stata"]
PROGRAMS: tuple[Program, ...] = ("lme4", "statsmodels", "stata")


class Shown(BaseModel):
    """Each number is read back from its printed text, under the fit's own names. What was not printed is absent.

    The random effects are by group and then by term; a pair of terms is "first,second".
    """

    fixed: dict[str, float] = Field(default_factory=dict)
    se: dict[str, float] = Field(default_factory=dict)
    df: dict[str, float] = Field(default_factory=dict)
    statistic: dict[str, float] = Field(default_factory=dict)
    p: dict[str, float] = Field(default_factory=dict)
    variance: dict[str, dict[str, float]] = Field(default_factory=dict)
    sd: dict[str, dict[str, float]] = Field(default_factory=dict)
    covariance: dict[str, dict[str, float]] = Field(default_factory=dict)
    correlation: dict[str, dict[str, float]] = Field(default_factory=dict)
    residual_variance: float | None = None
    residual_sd: float | None = None
    loglik: float | None = None


class Printout(BaseModel):
    model_config = ConfigDict(frozen=True)

    program: Program
    text: str
    values: Shown


def read_back(names: Iterable[str], cells: Iterable[str]) -> dict[str, float]:
    """Bounds such as <2e-16, and NaN, are not numbers to work from."""
    pairs = ((name, cell) for name, cell in zip(names, cells, strict=True) if "<" not in cell and cell.strip(" ."))
    return {name: float(cell) for name, cell in pairs if math.isfinite(float(cell))}


def note(found: dict[str, dict[str, float]], group: str, name: str, cell: str) -> None:
    found.setdefault(group, {}).update(read_back([name], [cell]))
