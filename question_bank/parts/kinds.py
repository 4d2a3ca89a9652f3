"""The kinds of part that an item may have."""

from typing import TYPE_CHECKING, Annotated, Any, Union

from pydantic import BeforeValidator, Discriminator, Tag

from expressions.errors import suggestion
from question_bank.code.part import CodePart
from question_bank.format.fields import complaint
from question_bank.parts.base import Part
from question_bank.parts.essay import EssayPart
from question_bank.parts.model import ModelPart
from question_bank.parts.numeric import MatrixPart, NumberPart
from question_bank.parts.options import ChoicePart, MatchingPart, OrderingPart
from question_bank.parts.symbolic import FormulaMatrixPart, FormulaPart

KINDS: dict[str, type[Part]] = {
    "number": NumberPart,
    "formula": FormulaPart,
    "model": ModelPart,
    "matrix": MatrixPart,
    "choice": ChoicePart,
    "ordering": OrderingPart,
    "matching": MatchingPart,
    "essay": EssayPart,
    "code": CodePart,
}
_CLASSES = {**KINDS, "formulas": FormulaMatrixPart}


def _has_a_kind(value: Any) -> Any:
    kind = value.get("kind") if isinstance(value, dict) else None
    if not isinstance(kind, str):
        raise complaint(f"A part needs a 'kind': one of {', '.join(KINDS)}.")
    if kind not in KINDS:
        advice = suggestion(kind, KINDS) or f" The kinds are {', '.join(KINDS)}."
        raise complaint(f"There is no kind '{kind[:60]}'.{advice}", "kind")
    return value


def _class_of(value: dict[str, Any]) -> str:
    return "[formulas]" if value["kind"] == "matrix" and "symbols" in value else f"[{value['kind']}]"


if TYPE_CHECKING:
    AnyPart = Part
else:
    AnyPart = Annotated[
        Union[*(Annotated[cls, Tag(f"[{name}]")] for name, cls in _CLASSES.items())],
        Discriminator(_class_of),
        BeforeValidator(_has_a_kind),
    ]
