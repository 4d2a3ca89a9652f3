"""The values that differ between students. Each kind numbers its choices, so that none need repeat."""

import math
from decimal import Decimal
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, Tag, model_validator

from expressions.numbers import Rational, whole_if_possible
from question_bank.format.fields import Anything, Strict, complaint, read_with


def exact_value(value: Any) -> Any:
    """A value from YAML or JSON, with its decimals as exact fractions."""
    if isinstance(value, (int, str)):
        return value
    if isinstance(value, float):
        return whole_if_possible(Rational(str(value)))
    if isinstance(value, Decimal):
        return whole_if_possible(Rational(*value.as_integer_ratio()))
    if isinstance(value, (list, tuple)):
        return [exact_value(element) for element in value]
    if isinstance(value, dict):
        return {name: exact_value(element) for name, element in value.items()}
    return value


def plain_value(value: Any) -> Any:
    """A value as JSON holds it. A given has at most 15 figures, so `exact_value` gets it back."""
    if isinstance(value, (Rational, Decimal)):
        return int(value) if value == int(value) else float(value)
    if isinstance(value, (list, tuple)):
        return [plain_value(element) for element in value]
    if isinstance(value, dict):
        return {name: plain_value(element) for name, element in value.items()}
    return value


def _arrangement(position: int, size: int, count: int) -> list[int]:
    """The `position`th way to take `count` different ones of `size` things, in order."""
    taken: list[int] = []
    for left in range(size, size - count, -1):
        position, choice = divmod(position, left)
        for earlier in sorted(taken):
            choice += earlier <= choice
        taken.append(choice)
    return taken


class Range(Strict):
    """Evenly spaced numbers; with `count`, a vector of them."""

    start: Decimal = Field(alias="from", max_digits=15)
    stop: Decimal = Field(alias="to", max_digits=15)
    step: Decimal = Field(Decimal(1), gt=0, max_digits=15)
    without: tuple[Decimal, ...] = ()
    count: int | None = Field(None, ge=1, le=100)
    distinct: bool = False

    @model_validator(mode="after")
    def _holds_enough(self) -> Self:
        if self.stop < self.start:
            raise complaint("'to' is less than 'from'.")
        if self._steps < ((self.count or 1) if self.distinct else 1):
            raise complaint("This range holds too few numbers.")
        return self

    @cached_property
    def decimals(self) -> int:
        return max(0, *(-int(number.as_tuple().exponent) for number in (self.start, self.step)))

    @cached_property
    def size(self) -> int:
        count = self.count or 1
        return math.perm(self._steps, count) if self.distinct else int(self._steps**count)

    def at(self, position: int) -> Any:
        if self.count is None:
            return self._number(position)
        if self.distinct:
            return [self._number(step) for step in _arrangement(position, self._steps, self.count)]
        return [self._number(position // self._steps**place % self._steps) for place in range(self.count)]

    def choices(self) -> Any:
        return plain_value([self.start, self.step, self._steps, self._gaps, self.count, self.distinct])

    @cached_property
    def _gaps(self) -> list[int]:
        steps = ((number - self.start) / self.step for number in self.without if self.start <= number <= self.stop)
        return sorted({int(step) for step in steps if step == int(step)})

    @cached_property
    def _steps(self) -> int:
        return int(Rational(self.stop - self.start) / Rational(self.step)) + 1 - len(self._gaps)

    @cached_property
    def _in_units(self) -> tuple[int, int, int]:
        """The start and the step in units of the last decimal place, and how many of those make 1."""
        scale = 10**self.decimals
        return int(self.start * scale), int(self.step * scale), scale

    def _number(self, step: int) -> Any:
        for gap in self._gaps:
            step += gap <= step
        start, stride, scale = self._in_units
        units = start + step * stride
        return units / scale if units % scale else units // scale


class Shuffle(Strict):
    """A vector of the listed values in some order, or of `count` of them."""

    shuffle: tuple[Anything, ...] = Field(min_length=2, max_length=100)
    count: int | None = Field(None, ge=1)

    @model_validator(mode="after")
    def _holds_enough(self) -> Self:
        if not self.size:
            raise complaint("'count' is more than the number of values.", "count")
        return self

    @cached_property
    def size(self) -> int:
        return math.perm(len(self.shuffle), self.count)

    def at(self, position: int) -> Any:
        chosen = _arrangement(position, len(self.shuffle), self.count or len(self.shuffle))
        return plain_value([self.shuffle[choice] for choice in chosen])

    def choices(self) -> Any:
        return plain_value([self.shuffle, self.count])


class OneOf:
    """One of the listed numbers, texts, vectors or records."""

    def __init__(self, values: Any) -> None:
        self.values = plain_value(values if isinstance(values, list) else [values])
        self.size = len(self.values)
        if not self.values or None in self.values:
            raise complaint("This is empty.")
        if isinstance(first := self.values[0], dict):
            for position, record in enumerate(self.values):
                if not isinstance(record, dict) or record.keys() != first.keys():
                    raise complaint(f"Each record needs the fields of the first: {', '.join(first)}.", position)

    def at(self, position: int) -> Any:
        return self.values[position]

    def choices(self) -> Any:
        return self.values


def _kind_of(value: Any) -> str:
    return "[list]" if not isinstance(value, dict) else "[shuffle]" if "shuffle" in value else "[range]"


Given = Annotated[
    Annotated[Range, Tag("[range]")]
    | Annotated[Shuffle, Tag("[shuffle]")]
    | Annotated[OneOf, read_with(OneOf, {"type": ["array", "number", "string", "boolean"]}), Tag("[list]")],
    Discriminator(_kind_of),
]
