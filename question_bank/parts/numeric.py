"""Parts whose key is a number or a matrix of numbers. Later parts may use it, and it can be followed through."""

from __future__ import annotations

import re
from abc import abstractmethod
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, model_validator

from answers.key import Key, Mistake
from answers.matrix import MatrixBox, MatrixKey
from answers.number import NumberBox, NumberKey
from answers.registry import load_key
from answers.verdict import Outcome
from expressions import Expression, parse
from expressions.numbers import exact, place
from expressions.values import NUMBER_TYPES
from question_bank.format.fields import ZERO, Expr, Text, complaint, names_in
from question_bank.format.printing import Style, printed, rounded
from question_bank.format.problems import DrawError
from question_bank.format.templates import Template
from question_bank.parts.base import Failure, Json
from question_bank.parts.grid import GridPart
from question_bank.parts.typed import WithMistakes, mistake_earns_credit

if TYPE_CHECKING:
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope

_NAME = re.compile(r"\b[A-Za-z]\w*\b(?! *\()")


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

    @abstractmethod
    def key_of(self, scope: Scope, fields: Json) -> Key: ...

    def build(self, scope: Scope) -> Key:
        """The key as worked from what was shown, accepting too every other honest way to work it."""
        ways = scope.ways(self.names)
        values = [value for expression in (self.key, *self.also) for value in _values(expression, ways)]
        mistakes = [
            {"name": name, "value": value, **({"credit": slip.credit} if slip.credit else {})}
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

    def near(self, accepted: Sequence[float], slack: float) -> Callable[[float], bool]:
        """Within twice what rounding and tolerance can bridge. Only such values need the exact, slower test."""
        step = 0.0 if self.decimals is None else 10.0**-self.decimals
        reach, share = 2 * (step + slack) + 1e-12, 2 * 10.0 ** (1 - (self.figures or 9))
        ordered = sorted(accepted)

        def is_near(value: float) -> bool:
            at = bisect(ordered, value)
            gap = min(abs(value - ordered[at - 1]), abs(value - ordered[at % len(ordered)]))
            return gap <= reach + share * max(abs(value), -ordered[0], ordered[-1])

        return is_near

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
        return NumberKey(box=_number_box(self.decimals, self.figures, self.proportion, unit), **fields)

    def _credited(self, key: NumberKey) -> Iterable[str]:
        is_near = self.near([float(value) for value in (key.value, *key.also)], float(key.slack))
        close = (slip for slip in key.mistakes if is_near(float(slip.value)))
        # A student who keeps every digit of a mistake must not be right either.
        return (slip.name for slip in close if key.accepts(slip.value) or _is_right(key, key.written(slip.value)))

    def feedback(self, name: str, scope: Scope) -> str:
        """Unless the author has done so, show the mistake's arithmetic in the numbers that the student was given."""
        item, words = scope.item, super().feedback(name, scope)
        working = item.memory.once(("working", self.id, name), lambda: self._working(name, item))
        names = self.mistakes[name].value.names
        if working is None or not all(type(scope[used]) in NUMBER_TYPES for used in names):
            return words
        asks = (" ".join(item.part(earlier).ask.fill(scope).split()) for earlier in names - item.printed_names)
        where = "".join(f", where `x` answers “{ask}”" for ask in asks)
        return f"{words} Your answer is what `{working.fill(scope)}` gives{where or '.'}"

    def _working(self, name: str, item: Item) -> Template | None:
        working = self.mistakes[name].value
        unprinted = working.names - item.printed_names
        if (
            (self.own_feedback(name) or item.feedback[name]).placeholders
            or not (_is_arithmetic(working) and working.names - unprinted)
            or not (len(unprinted) <= 1 and unprinted <= item.numeric_parts.keys())
        ):
            return None
        shown = _NAME.sub(
            lambda used: "x" if used[0] in unprinted else f"{{{{ {used[0]} | brackets }}}}", working.source
        )
        return Template(shown)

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

    def _credited(self, key: MatrixKey) -> Iterable[str]:
        is_near = self.near([cell for rows in (key.value, *key.also) for cell in _floats(rows)], float(key.slack))
        close = (slip for slip in key.mistakes if self.up_to == "coding" or all(map(is_near, _floats(slip.value))))
        return (slip.name for slip in close if _is_right(key, key.written(slip.value)))


@lru_cache(maxsize=256)
def _number_box(decimals: int | None, figures: int | None, proportion: bool, unit: str) -> NumberBox:
    return NumberBox(decimals=decimals, figures=figures, proportion=proportion, unit=unit)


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


def _floats(rows: Sequence[Sequence[str]]) -> Iterator[float]:
    cells = (cell.partition("/") for row in rows for cell in row)
    return (int(numerator) / int(denominator or 1) for numerator, _, denominator in cells)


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


def _is_arithmetic(expression: Expression) -> bool:
    return not expression.source.isidentifier() and not re.search(r"""[\["'@]|\.[A-Za-z]| if """, expression.source)


def _agrees(expected: Any, value: Fraction) -> bool:
    if isinstance(expected, Decimal):
        return abs(Fraction(expected) - value) <= place(-int(expected.as_tuple().exponent)) / 2
    try:
        return exact(parse(str(expected)).evaluate({})) == value
    except (ValueError, TypeError):
        return False
