"""The stored key of a code part: what each quantity should be on each data set, rightly and by each mistake."""

from typing import Annotated, Literal

from pydantic import Field, JsonValue

from question_bank.variants.values import Stored

SAME_FOR_ALL_DATA = "same-for-all-data"


class Band(Stored):
    """One acceptable answer: every cell within `within` of `cells`. Matrices are laid out by rows.

    `within` has one entry where all cells share it.
    """

    cells: tuple[float, ...]
    within: tuple[float, ...]


class Numbers(Stored):
    kind: Literal["numbers"] = "numbers"
    shape: tuple[int, ...]
    bands: tuple[Band, ...]
    labels: tuple[str, ...] | None = None
    up_to: Literal["exact", "column-order", "coding"] = "exact"


class Columns(Stored):
    """A table. `labels` name its rows, which may then come in any order."""

    kind: Literal["columns"] = "columns"
    columns: dict[str, Numbers]
    labels: tuple[str, ...] | None = None


class Fitted(Stored):
    """A model, by what no reparameterisation or reordering of rows changes: the bands are of sorted values."""

    kind: Literal["fitted"] = "fitted"
    reml: bool | None
    coefficients: int
    variance_parameters: int
    residual_variance: Band | None
    means: Band
    random_variances: Band


Expected = Annotated[Numbers | Columns | Fitted, Field(discriminator="kind")]
Quantities = dict[str, Expected]


class Argument(Stored):
    """A data set by name, or else a value."""

    name: str
    data: str | None = None
    value: JsonValue = None


class WrongResult(Stored):
    """What the named mistakes lead to, for the quantities that they may change."""

    names: tuple[str, ...]
    sets: tuple[Quantities, ...]


class CodeKey(Stored):
    """`arguments`, `right` and each `sets` have an entry for the student's own data, then one for each hidden set."""

    arguments: tuple[tuple[Argument, ...], ...]
    right: tuple[Quantities, ...]
    wrong: tuple[WrongResult, ...]


class Widget(Stored):
    """All of a code part that the student may see."""

    function: str
    arguments: tuple[Argument, ...]
    returns: tuple[str, ...]
    starter: dict[str, str]
    cpu_seconds: int
    memory_mb: int
