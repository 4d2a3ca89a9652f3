"""A number: right if it is within half a unit of the last place that was asked for. All arithmetic is exact."""

from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal, Self

from pydantic import Field, model_validator

from answers.key import Box, Exact, Key, Mistake, Reading, Samples, UnusableKey, blame
from answers.numerals import read_numeral
from answers.verdict import Unreadable, Verdict
from expressions.numbers import Number, Rational, decimal_text, decimals_for, exact, exact_text, place

# Where the exact value is asked for, a pasted 0.30000000000000004 is still 0.3.
_FLOAT_NOISE = Rational(1, 10**14)
_NO_SLACK = Rational(0)


@dataclass(frozen=True)
class NumberReading(Reading):
    decimals: int | None


class NumberBox(Box):
    """With neither `decimals` nor `figures`, the exact value is asked for."""

    decimals: int | None = Field(None, ge=-12, le=30)
    figures: int | None = Field(None, ge=1, le=30)
    proportion: bool = False
    unit: str = ""

    @model_validator(mode="after")
    def _has_one_precision(self) -> Self:
        if self.decimals is not None and self.figures is not None:
            raise UnusableKey("Give decimals or figures, not both.")
        return self

    def _read(self, text: str) -> NumberReading:
        numeral = read_numeral(text, self.unit)
        if numeral.is_percentage and not self.proportion:
            raise Unreadable("This quantity is not a percentage. Enter it without the % sign.")
        return NumberReading(numeral.latex, numeral.value, numeral.decimals)

    def precision(self) -> str:
        if self.figures is not None:
            return f"to {self.figures} significant figure{'s' * (self.figures != 1)}"
        if self.decimals is None:
            return "exactly"
        if self.decimals <= 0:
            return f"to the nearest {10**-self.decimals if self.decimals else 'whole number'}"
        return f"to {self.decimals} decimal place{'s' * (self.decimals != 1)}"

    def hint(self) -> str:
        return f"Enter the number {self.precision()}."

    def last_place(self, value: Rational) -> int | None:
        return self.decimals if self.figures is None else decimals_for(value, self.figures)

    def tolerance(self, value: Rational) -> Rational:
        decimals = self.last_place(value)
        if decimals is None or (self.figures and not value):
            return (abs(value) or 1) * _FLOAT_NOISE
        return _half_unit(decimals)

    def agrees(self, typed: Rational, value: Rational, slack: Rational = _NO_SLACK) -> bool:
        return abs(typed - value) <= self.tolerance(value) + slack

    def written(self, value: Rational) -> str:
        decimals = self.last_place(value)
        return exact_text(value) if decimals is None else decimal_text(value, decimals)


@lru_cache(maxsize=256)
def number_box(decimals: int | None, figures: int | None, proportion: bool = False, unit: str = "") -> NumberBox:
    """Boxes are few and never change, so each is validated once."""
    return NumberBox(decimals=decimals, figures=figures, proportion=proportion, unit=unit)


class NumberKey(Key):
    """`also` holds other right values, such as one worked from rounded inputs. `slack` widens the tolerance."""

    kind: Literal["number"] = "number"
    box: NumberBox
    value: Exact
    also: tuple[Exact, ...] = ()
    slack: Exact = _NO_SLACK
    mistakes: tuple[Mistake[Exact], ...] = ()

    def accepts(self, typed: Number) -> bool:
        return any(self.box.agrees(exact(typed), value, self.slack) for value in (self.value, *self.also))

    def _judge(self, reading: Reading) -> Verdict:
        assert isinstance(reading, NumberReading)
        typed = reading.value
        if (by_key := self.box.agrees(typed, self.value, self.slack)) or self.accepts(typed):
            return Verdict.correct(reason=f"Agrees with {'the key' if by_key else 'another accepted value'}.")
        reason = f"The key is {self.shown()}."
        matched = [mistake for mistake in self.mistakes if self.box.agrees(typed, mistake.value, self.slack)]
        if not matched and any(_is_rounding(reading, value, figures=1) for value in (self.value, *self.also)):
            message = f"This is rounded too far. Give the answer {self.box.precision()}."
            return Verdict.wrong(message, reason=f"Too coarse. {reason}")
        matched = matched or [mistake for mistake in self.mistakes if _is_rounding(reading, mistake.value, figures=2)]
        return blame(matched, self._slip(reading), reason)

    def _slip(self, reading: NumberReading) -> str:
        """Feedback on the slips that any question invites."""
        typed = reading.value
        if typed and self.accepts(-typed):
            return "The size is right, but check the sign."
        if self.box.proportion and typed > 1 and self.accepts(typed / 100):
            return "If you mean a percentage, write the % sign."
        if typed and reading.decimals is not None and reading.decimals == self.box.last_place(self.value):
            unit = place(reading.decimals)
            if reading.decimals > 0 and typed == int(self.value / unit) * unit:
                return "This is close. Round the last digit instead of cutting it off, and round only at the end."
        return "This is not the right value."

    def samples(self) -> Samples:
        furthest = max([self.value, *self.also])
        wrong = furthest + abs(furthest) + 1 + 4 * self.box.tolerance(furthest) + 2 * self.slack
        mistakes = tuple((mistake.name, self.box.written(mistake.value)) for mistake in self.mistakes)
        return Samples(self.box.written(self.value), self.box.written(wrong), "1.2.3", mistakes)

    def written(self, value: Rational) -> str:
        return self.box.written(value)

    def shown(self) -> str:
        return self.written(self.value)


@cache
def _half_unit(decimals: int) -> Rational:
    return place(decimals) / 2


def _is_rounding(reading: NumberReading, value: Rational, figures: int) -> bool:
    """Whether the answer is `value` rounded at the answer's own last place, and shows at least so many figures."""
    if reading.decimals is None:
        return False
    unit = place(reading.decimals)
    return bool(abs(reading.value) >= unit * 10 ** (figures - 1) and abs(reading.value - value) <= unit / 2)
