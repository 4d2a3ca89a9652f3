"""A study design as an item declares it: groups, predictors and true parameters."""

from typing import Annotated, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field, model_validator

from mixed_models.data import MAX_ROWS, Floats
from mixed_models.families import Family
from mixed_models.formula import parse_formula, parse_terms
from mixed_models.model import Model
from mixed_models.variables import Lookup, Variable

Count = Annotated[int, Field(ge=1, le=MAX_ROWS)]
Decimals = Annotated[int, Field(ge=0, le=10)]
Chance = Annotated[float, Field(ge=0, lt=1)]
Spread = Annotated[float, Field(ge=0)]


class _Spec(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", populate_by_name=True, allow_inf_nan=False)


class CountRange(_Spec):
    """A count drawn evenly for each group, both ends included."""

    low: Count = Field(alias="from")
    high: Count = Field(alias="to")

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if self.low > self.high:
            raise ValueError("'from' must not exceed 'to'.")
        return self


Counts = Count | CountRange | Annotated[tuple[Count, ...], Field(min_length=1)]


class Predictor(_Spec):
    """One column. It varies from row to row, or with `per` only between the groups named."""

    per: str | None = None
    levels: Annotated[tuple[str, ...], Field(min_length=2)] | None = None
    values: Annotated[tuple[float, ...], Field(min_length=1)] | None = None
    shares: tuple[Spread, ...] | None = None
    start: float | None = None
    step: float = 1
    mean: float = 0
    sd: Spread | None = None
    between_sd: Spread = 0
    low: float | None = Field(None, alias="from")
    high: float | None = Field(None, alias="to")
    decimals: Decimals | None = None

    @property
    def choices(self) -> tuple[str, ...] | tuple[float, ...] | None:
        return self.levels or self.values

    @model_validator(mode="after")
    def _of_one_kind(self) -> Self:
        given = {name for name, field in type(self).model_fields.items() if getattr(self, name) != field.default}
        kinds = {
            "levels": {"shares"},
            "values": {"shares", "decimals"},
            "start": {"step", "decimals"},
            "sd": {"mean", "between_sd", "decimals"},
            "low": {"high", "between_sd", "decimals"},
        }
        chosen = given & set(kinds)
        if len(chosen) != 1 or (self.low is None) != (self.high is None):
            raise ValueError("Give one of: levels; values; start and step; mean and sd; from and to.")
        if extra := given - chosen - kinds[min(chosen)] - {"per"}:
            raise ValueError(f"'{min(extra)}' does not go with this kind of column.")
        if self.low is not None and self.high is not None and self.low >= self.high:
            raise ValueError("'from' must be less than 'to'.")
        if self.levels and (len(set(self.levels)) < len(self.levels) or not all(self.levels)):
            raise ValueError("The levels must be distinct, and not empty.")
        if self.shares is not None and (len(self.shares) != len(self.choices or ()) or not sum(self.shares)):
            raise ValueError("Give one share for each level, not all zero.")
        if self.between_sd and self.per:
            raise ValueError("'between_sd' is for a column that also varies within groups, so it cannot have 'per'.")
        return self


class Design(_Spec):
    formula: str
    groups: Annotated[dict[str, Counts], Field(min_length=1, max_length=6)]
    crossed: bool = False
    rows: Counts | None = None
    columns: Annotated[dict[str, Predictor], Field(max_length=50)] = {}
    fixed: float | tuple[float, ...] | dict[str, float]
    random: dict[str, Spread | tuple[Spread, ...] | tuple[tuple[float, ...], ...]] = {}
    residual_variance: Spread | None = None
    family: Family = "gaussian"
    dropout: Chance = 0
    missing: Chance = 0
    autocorrelation: Annotated[float, Field(gt=-1, lt=1)] = 0
    spread: str | None = None
    decimals: Decimals = 2

    @property
    def model(self) -> Model:
        return parse_formula(self.formula)

    @property
    def spread_variable(self) -> Variable | None:
        if self.spread is None:
            return None
        variables = parse_terms(f"I({self.spread})").variables
        if len(variables) != 1:
            raise ValueError("'spread' is one expression of the columns, such as 1 + time / 2.")
        return variables[0]

    @property
    def rows_in_group(self) -> Counts:
        """Without `rows`, one for each combination of the choices that vary within groups."""
        return self.rows or int(np.prod([len(column.choices or ()) for column in self.repeated.values()]))

    @property
    def repeated(self) -> dict[str, Predictor]:
        """The columns whose choices repeat, in order, within each group."""
        return {name: c for name, c in self.columns.items() if c.choices and not c.per and not c.shares}

    def covariance(self, group: str) -> Floats:
        given = np.array(self.random[group], dtype=float, ndmin=1)
        return np.diag(given) if given.ndim == 1 else given

    def decimals_of(self, name: str) -> int:
        """The decimal places that a numeric column is rounded to."""
        if name not in self.columns:
            return self.decimals if self.family == "gaussian" else 0
        column = self.columns[name]
        if column.decimals is not None:
            return column.decimals
        if column.values is None and column.start is None:
            return 1
        exact = np.array(column.values or (column.start, column.step), dtype=float)
        return next((places for places in range(10) if np.allclose(exact.round(places), exact, 1e-13, 1e-13)), 10)

    @model_validator(mode="after")
    def _names_agree(self) -> Self:
        model, known = self.model, [*self.groups, *self.columns]
        if not isinstance(model.response, Lookup) or len({*known, model.response.name}) <= len(known):
            raise ValueError("The response, the groups and the columns each need a plain name of their own.")
        spread = self.spread_variable
        for name in (*model.columns[1:], *(spread.columns if spread else ())):
            if name not in known:
                raise ValueError(f"'{name}' is used, but is not among the groups or columns.")
        for name, column in self.columns.items():
            if column.per is not None and column.per not in self.groups:
                raise ValueError(f"'{name}' is per '{column.per}', which is not among the groups.")
        outer = list(self.groups.values())[: None if self.crossed else 1]
        if any(isinstance(count, tuple) for count in outer):
            raise ValueError("A list of counts is for groups nested in others, or for rows.")
        if self.rows is None and not self.repeated and not self.crossed:
            raise ValueError("Give 'rows', the number of rows in each group.")
        return self

    @model_validator(mode="after")
    def _parameters_are_possible(self) -> Self:
        if (self.residual_variance is None) == (self.family == "gaussian"):
            raise ValueError("A gaussian design needs 'residual_variance', and no other family takes one.")
        if self.family != "gaussian" and (self.spread or self.autocorrelation):
            raise ValueError("'spread' and 'autocorrelation' are for the gaussian family.")
        for group, given in self.random.items():
            if isinstance(given, tuple) and (not given or any(np.ndim(r) and np.size(r) != len(given) for r in given)):
                raise ValueError(f"The covariance matrix of '{group}' must be square.")
            cov = self.covariance(group)
            if not np.allclose(cov, cov.T, atol=0) or np.linalg.eigvalsh(cov)[0] < -1e-12 * np.abs(cov).max():
                raise ValueError(f"The covariance matrix of '{group}' must be symmetric and positive semi-definite.")
        return self
