"""The kinds of field that item files are made of."""

import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from fractions import Fraction
from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, GetJsonSchemaHandler, GetPydanticSchema, WithJsonSchema, model_validator
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema, PydanticCustomError, core_schema

from expressions import Expression, ExpressionError, parse
from expressions.errors import suggestion
from question_bank.format.problems import Place
from question_bank.format.templates import Template, TemplateError

_SCALARS = ["string", "number", "boolean"]


def complaint(message: str, *place: str | int, lines_in: int = 0) -> PydanticCustomError:
    """An error for a validator to raise about the value at `place`, below the one being validated."""
    return PydanticCustomError("author", "{message}", {"message": message, "place": place, "lines_in": lines_in})


def read_with(reader: Callable[[Any], Any], schema: JsonSchemaValue) -> GetPydanticSchema:
    """Annotates a field that `reader` alone reads."""
    return GetPydanticSchema(
        lambda _, __: core_schema.no_info_plain_validator_function(reader), lambda _, __: dict(schema)
    )


def source_of(value: Any) -> str:
    """An expression's text, from whatever YAML made of it: `[a, 1]` arrives as a list, and `2` as a number."""
    if isinstance(value, list):
        return f"[{', '.join(map(source_of, value))}]"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, str | int):
        return str(value)
    raise complaint("This is empty." if value is None else "Put this in single quotes: it was read as a mapping.")


def read_expression(value: Any) -> Expression:
    source = " ".join(source_of(value).splitlines())
    try:
        return parse(source)
    except ExpressionError as error:
        raise complaint(f"In '{source[:60]}': {error}") from None


def read_text(value: Any) -> Template:
    if isinstance(value, list):
        raise complaint("Text is needed here, not a list. Put text that starts with [ in single quotes.")
    try:
        return Template(source_of(value))
    except TemplateError as error:
        raise complaint(str(error), lines_in=error.line) from None


def _read_amount(value: Any) -> Fraction:
    if not re.fullmatch(r"[0-9]{1,4}(\.[0-9]{1,6}|/[1-9][0-9]{0,3})?", text := source_of(value)):
        raise complaint("A number from 0 to 9999 is needed here, such as 2, 0.5 or 1/3.")
    return Fraction(text)


def _matching(pattern: str, rule: str) -> GetPydanticSchema:
    def read(value: Any) -> str:
        if not isinstance(value, str) or not re.fullmatch(pattern, value):
            raise complaint(f"'{str(value)[:60]}' will not do as a name: {rule}.")
        return value

    return read_with(read, {"type": "string", "pattern": f"^{pattern}$"})


Expr = Annotated[Expression, read_with(read_expression, {"type": [*_SCALARS, "array"]})]
Text = Annotated[Template, read_with(read_text, {"type": _SCALARS})]
Amount = Annotated[Fraction, read_with(_read_amount, {"type": ["number", "string"]})]
Name = Annotated[str, _matching("[A-Za-z][A-Za-z0-9_]{0,39}", "use up to 40 letters, digits and _, a letter first")]
Slug = Annotated[str, _matching("[a-z0-9][a-z0-9-]{0,79}", "use up to 80 small letters, digits and hyphens")]
Anything = Annotated[Any, WithJsonSchema({})]

NO_TEXT = Template("")
TRUE = parse("true")
FALSE = parse("false")
ZERO = parse("0")


class Strict(BaseModel):
    """A mapping of an item file. Where `shorthand` names a field, that field's value alone may stand for it."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)
    shorthand: ClassVar[str | None] = None

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_fields(cls, value: Any) -> Any:
        if not isinstance(value, dict):
            if cls.shorthand is None:
                raise complaint("Fields are needed here, each as `name: value`.")
            return {cls.shorthand: value}
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for name in value:
            if name not in known:
                advice = suggestion(name, known) or f" The fields are: {', '.join(known)}."
                raise complaint(f"There is no field '{name[:60]}' here.{advice}", name)
        return value

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: CoreSchema, handler: GetJsonSchemaHandler) -> JsonSchemaValue:
        described = handler(schema)
        if cls.shorthand:
            handler.resolve_ref_schema(described)["type"] = ["object", "array", *_SCALARS]
        return described


def written_in(value: Any, place: Place = ()) -> Iterator[tuple[Place, Expression | Template]]:
    """Every expression and text inside a value of an item, with its place."""
    if isinstance(value, Expression | Template):
        yield place, value
    elif isinstance(value, BaseModel):
        for name, field in type(value).model_fields.items():
            yield from written_in(getattr(value, name), (*place, field.alias or name))
    elif isinstance(value, dict):
        for name, inner in value.items():
            yield from written_in(name, place)
            yield from written_in(inner, (*place, name))
    elif isinstance(value, list | tuple):
        for position, inner in enumerate(value):
            yield from written_in(inner, (*place, position))


def names_in(value: Any) -> frozenset[str]:
    """The names that the expressions and placeholders inside `value` use."""
    names: set[str] = set()
    for _, written in written_in(value):
        if isinstance(written, Expression):
            names |= written.names
        else:
            names.update(*(placeholder.expression.names for placeholder in written.placeholders))
    return frozenset(names)
