"""Parts whose answer is a formula or a matrix of formulas."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Literal

from answers.formula import FormulaBox, FormulaKey, formula_text
from answers.key import Mistake
from answers.matrix import MatrixBox, MatrixKey
from expressions import ExpressionError, parse
from expressions.domains import Domain
from question_bank.format.fields import Name, Text, names_in, written_in
from question_bank.format.problems import Place
from question_bank.format.templates import Template
from question_bank.parts.base import Json
from question_bank.parts.grid import GridPart
from question_bank.parts.numeric import shape_of
from question_bank.parts.typed import WithMistakes

if TYPE_CHECKING:
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope

Cells = tuple[tuple[Text, ...], ...]


def _formula(text: Template, symbols: Iterable[str], scope: Scope) -> str:
    return formula_text(text.fill(scope, in_full=scope is scope.draw.scope), tuple(symbols), scope)


def _formula_faults(part: FormulaPart | FormulaMatrixPart, item: Item) -> Iterable[tuple[Place, str]]:
    formulas = {"key": part.key, "also": part.also, "mistakes": {n: slip.value for n, slip in part.mistakes.items()}}
    for place, text in written_in(formulas):
        if isinstance(text, Template) and not text.placeholders:
            try:
                parse(text.source.strip()).check({*part.symbols, *item.uses})
            except ExpressionError as error:
                yield place, error.message


def _is_constant(part: FormulaPart | FormulaMatrixPart, item: Item) -> bool:
    written = [
        each for _, each in written_in([part.key, part.also, [(s.value, s.when) for s in part.mistakes.values()]])
    ]
    words = {word for each in written for word in re.findall(r"[^\W\d]\w*", each.source)}
    return item.uses.keys().isdisjoint(words.difference(part.symbols) | names_in(written))


class FormulaPart(WithMistakes[Text]):
    """A name in the key that is not one of the `symbols` is a value of the item, and is put in."""

    box_class = FormulaBox

    kind: Literal["formula"]
    symbols: dict[Name, Domain]
    key: Text
    also: tuple[Text, ...] = ()
    expanded: bool = False
    without: tuple[Name, ...] = ()

    def faults(self, item: Item) -> Iterable[tuple[Place, str]]:
        return _formula_faults(self, item)

    def is_constant(self, item: Item) -> bool:
        return _is_constant(self, item)

    @cached_property
    def names(self) -> frozenset[str]:
        words = (word for _, text in written_in([self.key, self.also]) for word in re.findall(r"\w+", text.source))
        return frozenset(words).difference(self.symbols)

    def key_label(self, key: Json) -> str | None:
        return str(key["value"])

    def build(self, scope: Scope) -> FormulaKey:
        ways = scope.ways(self.names)
        value, *also = dict.fromkeys(
            _formula(text, self.symbols, way) for text in (self.key, *self.also) for way in ways
        )
        return FormulaKey(
            box=FormulaBox(symbols=self.symbols, expanded=self.expanded, without=self.without),
            value=value,
            also=tuple(also),
            mistakes=tuple(
                Mistake(name=name, value=_formula(slip.value, self.symbols, scope), credit=slip.credit)
                for name, slip in self.slips(scope)
            ),
        )


class FormulaMatrixPart(WithMistakes[Cells], GridPart):
    kind: Literal["matrix"]
    symbols: dict[Name, Domain]
    key: Cells
    also: tuple[Cells, ...] = ()
    partial: bool = False

    def faults(self, item: Item) -> Iterable[tuple[Place, str]]:
        return _formula_faults(self, item)

    def is_constant(self, item: Item) -> bool:
        return _is_constant(self, item)

    def build(self, scope: Scope) -> MatrixKey:
        def formulas(cells: Cells) -> tuple[tuple[str, ...], ...]:
            return tuple(tuple(_formula(cell, self.symbols, scope) for cell in row) for row in cells)

        rows, columns = shape_of(self.key)
        return MatrixKey(
            box=MatrixBox(rows=rows, columns=columns, symbols=self.symbols),
            value=formulas(self.key),
            also=tuple(map(formulas, self.also)),
            partial=self.partial,
            mistakes=tuple(
                Mistake(name=name, value=formulas(slip.value), credit=slip.credit) for name, slip in self.slips(scope)
            ),
        )
