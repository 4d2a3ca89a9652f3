"""How an item file describes the function that students write. docs/code-items.md is the reference."""

from fractions import Fraction
from typing import Literal, Self

from pydantic import Field, model_validator

from question_bank.format.fields import Amount, Expr, Name, Strict, complaint
from sandbox.uploads import CODE_LIMIT


class Tolerance(Strict):
    """The allowances add up. With none, only rounding error is allowed."""

    shorthand = "like"

    like: Literal["exact", "icc", "se", "residual-variance"] = "exact"
    coefficient: Expr | None = Field(None, description="The standard error of a fixed effect")
    variance: Expr | None = Field(None, description="The residual variance, for a random variance or covariance")
    absolute: Expr | None = None
    relative: Expr | None = None


class Quantity(Strict):
    """One thing that the function returns: numbers (`key`), a table (`columns`) or a fitted model (`model`)."""

    shorthand = "key"

    key: Expr | None = None
    also: tuple[Expr, ...] = Field((), max_length=10)
    columns: dict[str, "Quantity"] = Field({}, max_length=20)
    model: Expr | None = None
    labels: Expr | None = None
    up_to: Literal["exact", "column-order", "coding"] = "exact"
    tolerance: Tolerance | None = None
    weight: Amount = Fraction(1)

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.key is not None) + bool(self.columns) + (self.model is not None) != 1:
            raise complaint("Give exactly one of 'key', 'columns' and 'model'.")
        if any(column.key is None for column in self.columns.values()):
            raise complaint("Each column of a table needs a 'key'.", "columns")
        if not self.weight:
            raise complaint("A weight must be above 0.", "weight")
        return self


class Slip(Strict):
    """One way of making a mistake: other values for some names in the keys, other keys for some quantities, or both."""

    instead: dict[Name, Expr] = {}
    returns: dict[str, Expr] = {}
    example: str = Field("", max_length=CODE_LIMIT)

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not self.instead and not self.returns:
            raise complaint("A mistake needs 'instead' or 'returns'.")
        return self


class Programs(Strict):
    """Plain text: placeholders are not filled in."""

    python: str = Field("", max_length=CODE_LIMIT)
    r: str = Field("", max_length=CODE_LIMIT)


class Budget(Strict):
    cpu_seconds: int = Field(10, ge=1, le=30)
    memory_mb: int = Field(512, ge=128, le=2048)
