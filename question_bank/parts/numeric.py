"""Parts whose key is a number or a matrix of numbers. Later parts may use it, and it can be followed through."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property
from itertools import chain
from operator import sub
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from answers.key import Key, Mistake, number_in
from answers.matrix import MatrixBox, MatrixKey
from answers.number import NumberBox, NumberKey, number_box
from answers.options import as_seen
from answers.registry import load_key
from answers.verdict import Outcome
from expressions import Expression, parse
from expressions.numbers import Rational, exact, place
from expressions.values import NUMBER_TYPES
from question_bank.format.fields import ZERO, Expr, Text, complaint, names_in
from question_bank.format.printing import Style, printed, rounded
from question_bank.format.problems import DrawError
from question_bank.format.templates import Template
from question_bank.parts.base import Failure, Json, Part
from question_bank.parts.grid import GridPart
from question_bank.parts.typed import WithMistakes, mistake_earns_credit

if TYPE_CHECKING:
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope

_NAME = re.compile(r"\b[A-Za-z]\w*\b(?! *\()")


class Working(NamedTuple):
    """A mistake's arithmetic, the names in it, and the earlier part whose answer it calls `x`."""

    text: Template
    names: frozenset[str]
    earlier: Part | None


class NumericPart(WithMistakes[Expr]):
    key: Expr
    also: tuple[Expr, ...] = ()
    decimals: int | None = Field(None, ge=-6, le=12)
    figures: int | None = Field(None, ge=1, le=12)
    tolerance: Expr = ZERO

    @model_validator(mode="after")
    def _has_one_precision(self) -> Self:
        if self.decimals is not None and self.figures is not None:
            raise complaint("Give 'decimals' or 'figures', not both.", "figures")
        return self

    @cached_property
    def names(self) -> frozenset[str]:
        return names_in([self.key, self.also, [slip.value for slip in self.mistakes.values()]])

    @cached_property
    def _about(self) -> dict[str, Json]:
        """The fields of each mistake that are the same in every variant."""
        return {
            name: {"name": name} | ({"credit": slip.credit} if slip.credit else {})
            for name, slip in self.mistakes.items()
        }

    @abstractmethod
    def key_of(self, scope: Scope, fields: Json) -> Key: ...

    def build(self, scope: Scope) -> Key:
        """The key as worked from what was shown, accepting too every other honest way to work it."""
        ways = scope.ways(self.names)
        values = [value for expression in (self.key, *self.also) for value in _values(expression, ways)]
        mistakes = [
            {**self._about[name], "value": value}
            for name, slip in self.slips(scope)
            for value in _values(slip.value, scope.ways(slip.value.names, all_roundings=False))
        ]
        slack = {} if self.tolerance is ZERO else {"slack": abs(scope.number(self.tolerance))}
        return self.key_of(scope, {"value": values[0], "also": values[1:], "mistakes": mistakes, **slack})

    def as_asked(self, value: Any, more_digits: int = 0) -> Any:
        """`value` as a student writes it down for this part."""
        decimals = None if self.decimals is None else self.decimals + more_digits
        return rounded(value, decimals, self.figures and self.figures + more_digits)

    def failures(self, scope: Scope, key: Json) -> Iterable[Failure]:
        if self.decimals is None and self.figures is None and not _is_short(scope.value(self.key)):
            yield Failure("precision", "The key has no short exact form.", "Give the part `decimals` or `figures`.")
        built: Any = self.key_in(scope)
        for name in self._credited(built):
            yield mistake_earns_credit(name)
        if not _is_right(built, built.written(built.value)):
            yield Failure("key", "The key's own answer is not marked as right.")

    @abstractmethod
    def _credited(self, key: Any) -> Iterable[str]:
        """The mistakes whose answers the key marks as right."""

    def out_of_reach(self, size: Rational, slack: Rational) -> Rational:
        """Twice the gap that rounding and tolerance can bridge, from a key of at most `size`.

        Only mistakes that come nearer to the key than this need the slower test of being typed and judged.
        """
        step = 0 if self.decimals is None else place(self.decimals)
        return 2 * (step + slack + size * place((self.figures or 9) - 1)) + place(12)

    def change_from(self, shown: Json, widget: Json) -> str | None:
        precision = ("decimals", "figures")
        for field in precision:
            if widget[field] is not None and shown[field] is not None and widget[field] > shown[field]:
                return f"students were asked for {shown[field]} {field}, so more cannot be required"
        if any((shown[field] is None) != (widget[field] is None) for field in precision):
            return "students were asked for another kind of precision"
        free = dict.fromkeys((*precision, "proportion"))
        return super().change_from(shown | free, widget | free)


class NumberPart(NumericPart):
    """`between` bounds the values that a later part will follow through from; its ends are left out."""

    box_class = NumberBox

    kind: Literal["number"]
    proportion: bool = False
    unit: Text | None = None
    between: tuple[Expr, Expr] | None = None

    def key_of(self, scope: Scope, fields: Json) -> NumberKey:
        unit = self.unit.fill(scope) if self.unit else ""
        return NumberKey(box=number_box(self.decimals, self.figures, self.proportion, unit), **fields)

    def _credited(self, key: NumberKey) -> Iterable[str]:
        accepted = (key.value, *key.also)
        low, high = min(accepted), max(accepted)
        reach = self.out_of_reach(max(-low, high), key.slack)
        close = [slip for slip in key.mistakes if low - reach <= slip.value <= high + reach]
        # A student who keeps every digit of a mistake must not be right either.
        return (slip.name for slip in close if key.accepts(slip.value) or _is_right(key, key.written(slip.value)))

    def feedback(self, scope: Scope) -> dict[str, str]:
        """Unless the author has done so, show each mistake's arithmetic in the numbers that the student was given."""
        item, feedback = scope.item, super().feedback(scope)
        for name, (working, names, earlier) in item.memory.once(("workings", self.id), self._workings, item).items():
            if NUMBER_TYPES.issuperset(map(type, map(scope.__getitem__, names))):
                where = f", where `x` answers “{as_seen(earlier.ask.fill(scope))}”" if earlier else "."
                feedback[name] += f" Your answer is what `{working.fill(scope)}` gives{where}"
        return feedback

    def _workings(self, item: Item) -> dict[str, Working]:
        workings = {}
        for name, slip in self.mistakes.items():
            names = slip.value.names
            unprinted = names - item.printed_names
            if (
                not self.wording(name, item).placeholders
                and (_is_arithmetic(slip.value) and names - unprinted)
                and (len(unprinted) <= 1 and unprinted <= item.numeric_parts.keys())
            ):
                earlier = item.part(*unprinted) if unprinted else None
                workings[name] = Working(_with_placeholders(slip.value, unprinted), names, earlier)
        return workings

    def key_label(self, key: Json) -> str | None:
        return number_box(self.decimals, self.figures).written(number_in(key["value"]))

    def reproduces(self, key: Json, expected: Any, mistake: str | None) -> str | None:
        """A check is held to the digits that it gives, whatever the part asks of students."""
        loaded = load_key(key)
        assert isinstance(loaded, NumberKey)
        values = [slip.value for slip in loaded.mistakes if slip.name == mistake] if mistake else [loaded.value]
        if not values:
            return "the part has no such mistake here"
        return None if _agrees(expected, values[0]) else f"the item gives {float(values[0]):.8g}"


class MatrixPart(NumericPart, GridPart):
    kind: Literal["matrix"]
    up_to: Literal["exact", "column-order", "coding"] = "exact"
    partial: bool = False
    any_columns: bool = False

    def key_of(self, scope: Scope, fields: Json) -> MatrixKey:
        rows, columns = shape_of(fields["value"])
        width = None if self.any_columns else columns
        box = MatrixBox(rows=rows, columns=width, decimals=self.decimals, figures=self.figures)
        return MatrixKey(box=box, up_to=self.up_to, partial=self.partial, **fields)

    def key_label(self, key: Json) -> str | None:
        box = number_box(self.decimals, self.figures)
        return "; ".join(", ".join(box.written(number_in(cell)) for cell in row) for row in key["value"])

    def _credited(self, key: MatrixKey) -> Iterable[str]:
        accepted = [_in_order(rows) for rows in (key.value, *key.also)]
        reach = self.out_of_reach(max(map(abs, chain(*accepted))), key.slack)

        def is_close(cells: list[Rational]) -> bool:
            """However its cells are arranged, a matrix is no nearer to another than when both are sorted."""
            return any(
                len(cells) == len(right) and max(map(abs, map(sub, cells, right))) <= reach for right in accepted
            )

        close = (slip for slip in key.mistakes if self.up_to == "coding" or is_close(_in_order(slip.value)))
        return (slip.name for slip in close if _is_right(key, key.written(slip.value)))


def shape_of(value: Any) -> tuple[int, int]:
    if not isinstance(value, list | tuple) or not value:
        raise DrawError("The key of a matrix part must be a vector or a matrix.")
    return len(value), len(value[0]) if isinstance(value[0], list | tuple) else 1


def slips_behind(key: Key, typed: str) -> list[Mistake[Any]]:
    """The mistakes that give this answer, even where the key accepts it."""
    assert isinstance(key, NumberKey | MatrixKey)
    alone = key.model_copy(update={"also": (), "mistakes": ()})
    return [slip for slip in key.mistakes if _is_right(alone.model_copy(update={"value": slip.value}), typed)]


def _is_right(key: Key, typed: str) -> bool:
    verdict = key.judge(typed)
    return verdict is not None and verdict.outcome == Outcome.CORRECT


def _in_order(rows: Sequence[Sequence[str]]) -> list[Rational]:
    return sorted(map(number_in, chain.from_iterable(rows)))


def _values(expression: Expression, ways: Sequence[Scope]) -> list[Any]:
    values = [ways[0].value(expression)]
    for way in ways[1:]:
        try:
            value = way.value(expression)
        except DrawError:
            way.draw.check_time()
            continue  # rounding can lead to a division by zero, from which no student gets an answer
        if value not in values:
            values.append(value)
    return values


def _is_short(value: Any) -> bool:
    try:
        printed(value, Style(in_full=True))
    except DrawError:
        return False
    return True


def _with_placeholders(working: Expression, unprinted: frozenset[str]) -> Template:
    shown = _NAME.sub(lambda used: "x" if used[0] in unprinted else f"{{{{ {used[0]} | brackets }}}}", working.source)
    return Template(shown)


def _is_arithmetic(expression: Expression) -> bool:
    return not expression.source.isidentifier() and not re.search(r"""[\["'@]|\.[A-Za-z]| if """, expression.source)


def _agrees(expected: Any, value: Rational) -> bool:
    if isinstance(expected, Decimal):
        return abs(Rational(expected) - value) <= place(-int(expected.as_tuple().exponent)) / 2
    try:
        return exact(parse(str(expected)).evaluate({})) == value
    except (ValueError, TypeError):
        return False
