"""An item's data sets and the models fitted to them."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag, field_validator

from expressions.errors import suggestion
from mixed_models.errors import ModelError
from question_bank.format.fields import Expr, Name, Strict, Text, complaint, read_expression, read_text, read_with

Method = Literal["REML", "ML", "Laplace"]

_TEXT_FIELDS = {"formula", "family", "spread"}
_COLUMN_TEXT_FIELDS = {"levels", "per"}


class Simulated:
    """A design of mixed_models.design, in which any number may be an expression and any text may hold placeholders."""

    def __init__(self, fields: Any) -> None:
        from mixed_models.design import Design

        if not isinstance(fields, dict):
            raise complaint("A data set needs fields: a design, or `csv`, or `table`.")
        known = [*(field.alias or name for name, field in Design.model_fields.items()), "download"]
        for name in fields:
            if name not in known:
                raise complaint(f"There is no field '{name[:60]}' in a design.{suggestion(name, known)}", name)
        self.download = fields.get("download", True)
        if not isinstance(self.download, bool):
            raise complaint("'download' is true or false.", "download")
        self.design = {name: self._read(value, (name,)) for name, value in fields.items() if name != "download"}

    def _read(self, value: Any, place: tuple[str, ...]) -> Any:
        if isinstance(value, dict):
            return {name: self._read(inner, (*place, name)) for name, inner in value.items()}
        is_text = place[0] in _TEXT_FIELDS or (place[0] == "columns" and place[-1] in _COLUMN_TEXT_FIELDS and place[2:])
        try:
            if not is_text:
                return read_expression(value)
            return [read_text(level) for level in value] if isinstance(value, list) else read_text(value)
        except ValueError as error:
            raise complaint(str(error), *place) from None


class Subsample(Strict):
    """`count` groups, drawn from a CSV file of the bank."""

    csv: str
    group: str
    count: Expr
    factors: tuple[str, ...] = ()
    download: bool = True


class Written(Strict):
    """A small data set whose columns are worked out from the givens."""

    table: dict[Name, Expr] = Field(min_length=1)
    download: bool = True


def _kind_of(value: Any) -> str:
    return next((f"[{field}]" for field in ("csv", "table") if isinstance(value, dict) and field in value), "[design]")


DataSet = Annotated[
    Annotated[Subsample, Tag("[csv]")]
    | Annotated[Written, Tag("[table]")]
    | Annotated[Simulated, read_with(Simulated, {"type": "object", "required": ["formula"]}), Tag("[design]")],
    Discriminator(_kind_of),
]


class FitSpec(Strict):
    """A model to fit. A `wrong` one serves only mistakes, so it may be singular and need not be confirmed."""

    shorthand = "formula"

    formula: Text
    data: Name | None = None
    method: Method | None = None
    family: Literal["gaussian", "binomial", "poisson"] = "gaussian"
    factors: tuple[str, ...] = ()
    singular: Literal["never", "allowed", "always"] = "never"
    wrong: bool = False

    @field_validator("formula")
    @classmethod
    def _is_a_formula(cls, formula: Text) -> Text:
        from mixed_models.formula import parse_formula

        if not formula.placeholders:
            try:
                parse_formula(formula.source)
            except ModelError as error:
                raise complaint(str(error)) from None
        return formula
