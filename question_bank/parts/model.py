"""A part whose answer is a model, in the syntax of any of four programs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from answers.key import Mistake
from answers.model import ModelBox, ModelKey
from question_bank.format.fields import Expr, Name, Text
from question_bank.format.givens import plain_value
from question_bank.format.problems import Place
from question_bank.parts.base import Json
from question_bank.parts.typed import WithMistakes

if TYPE_CHECKING:
    from mixed_models.data import Data
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope

FEW_VALUES = 5


class ModelPart(WithMistakes[Text]):
    """The columns are those of a data set, or are listed; a listed name may be a placeholder."""

    box_class = ModelBox

    kind: Literal["model"]
    key: Text
    also: tuple[Text, ...] = ()
    data: Name | None = None
    numeric: tuple[Text, ...] = ()
    factors: tuple[Text, ...] = ()
    family: Literal["gaussian", "binomial", "poisson"] = "gaussian"
    values: dict[Text, Expr] = {}
    nested: dict[Text, tuple[Text, ...]] = {}

    def faults(self, item: Item) -> Iterable[tuple[Place, str]]:
        if not self.numeric and not self.factors and item.data_name(self.data) not in item.data:
            yield ("data",), "Name a data set with 'data', or list the columns under 'numeric' and 'factors'."

    def build(self, scope: Scope) -> ModelKey:
        return ModelKey(
            box=self._box(scope),
            family=self.family,
            value=self.key.fill(scope),
            also=tuple(other.fill(scope) for other in self.also),
            mistakes=tuple(
                Mistake(name=name, value=slip.value.fill(scope), credit=slip.credit) for name, slip in self.slips(scope)
            ),
        )

    def key_label(self, key: Json) -> str | None:
        return str(key["value"])

    def present(self, widget: Json) -> Json:
        return {"columns": list(widget["columns"])}

    def _box(self, scope: Scope) -> ModelBox:
        columns = {text.fill(scope): "numeric" for text in self.numeric}
        columns |= {text.fill(scope): "factor" for text in self.factors}
        facts: Json = (
            _facts_of(scope.table(self.data)) if not columns else {"columns": columns, "values": {}, "nested": {}}
        )
        facts["values"] |= {name.fill(scope): plain_value(scope.value(values)) for name, values in self.values.items()}
        facts["nested"] |= {
            inner.fill(scope): [outer.fill(scope) for outer in outers] for inner, outers in self.nested.items()
        }
        return ModelBox.model_validate(facts)


def _facts_of(data: Data) -> Json:
    """What decides whether two spellings are one model of these data."""
    cells = {name: column.tolist() for name, column in data.items()}
    distinct = {name: set(column) for name, column in cells.items()}
    factors = [name for name, column in data.items() if column.dtype.kind != "f"]
    constant_within = {
        group: [
            name
            for name in data
            if len(distinct[name]) < len(distinct[group]) == len(set(zip(cells[group], cells[name], strict=True)))
        ]
        for group in factors
    }
    return {
        "columns": {name: "factor" if name in factors else "numeric" for name in data},
        "values": {name: sorted(values) for name, values in distinct.items() if len(values) <= FEW_VALUES},
        "nested": {group: names for group, names in constant_within.items() if names},
    }
