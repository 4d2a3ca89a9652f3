"""What every kind of answer provides: a public box that reads it, and a secret key that judges it."""

import re
from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Any, ClassVar, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, PlainSerializer, PlainValidator, field_validator

from answers.verdict import Outcome, Unreadable, Verdict
from expressions import ExpressionError
from expressions.errors import quoted
from expressions.grammar import MAX_LENGTH
from expressions.numbers import Rational, as_fraction, exact
from expressions.typography import is_blank

T = TypeVar("T")

_STORED_NUMBER = re.compile(r"-?[0-9]+(?:/[1-9][0-9]*)?")
_WRITTEN_NUMBER = re.compile(r"[-+]?(?:\d+/0*[1-9]\d*|(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d{1,3})?)")


class UnusableKey(ValueError):
    """The key could not mark fairly, so its variant must not reach a student."""


@lru_cache(maxsize=1024)
def number_in(text: str) -> Rational:
    """A number as a key stores it, or as its author writes it."""
    if _STORED_NUMBER.fullmatch(text):
        return Rational(text)
    if not _WRITTEN_NUMBER.fullmatch(text):
        raise UnusableKey(f"{quoted(text)} is not a number.")
    return Rational(Fraction(text))


def to_rational(value: Any) -> Rational:
    if type(value) is Rational:
        return value
    if isinstance(value, str):
        return number_in(value)
    if hasattr(value, "tolist"):
        value = value.tolist()
    if not isinstance(value, (int, float, Fraction)):
        raise UnusableKey("A single number is needed here.")
    return exact(value)


Exact = Annotated[Rational, PlainValidator(to_rational), PlainSerializer(str, when_used="json")]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Mistake(Frozen, Generic[T]):
    """The answer that a known mistake leads to."""

    # A key checks a plain `Mistake(...)` against its own type of value.
    model_config = ConfigDict(from_attributes=True, revalidate_instances="always")

    name: str
    value: T
    feedback: str = ""
    credit: Exact = Rational(0)

    @field_validator("credit")
    @classmethod
    def _earns_less_than_the_key(cls, credit: Rational) -> Rational:
        if not 0 <= credit < 1:
            raise UnusableKey("A mistake's credit must be at least 0 and less than 1.")
        return credit


@dataclass(frozen=True)
class Reading:
    """How an answer was read: in LaTeX for the student to check, and as a value to judge and follow through."""

    latex: str
    value: Any


@dataclass(frozen=True)
class Samples:
    """Answers as a student would type them. `mistakes` pairs each mistake's name with its answer."""

    right: str
    wrong: str | None
    unreadable: str
    mistakes: tuple[tuple[str, str], ...] = ()


class Box(Frozen):
    """What a student is told about the answer. It alone decides what is readable, so `invalid` reveals nothing."""

    MAX_CHARACTERS: ClassVar[int] = MAX_LENGTH

    def read(self, text: str) -> Reading:
        if len(text) > self.MAX_CHARACTERS:
            raise Unreadable(f"This has {len(text):,} characters, and the limit is {self.MAX_CHARACTERS:,}.")
        if is_blank(text):
            raise Unreadable("Nothing was entered.")
        try:
            return self._read(text)
        except ExpressionError as error:
            raise Unreadable(error.message) from error

    def one_spelling(self, text: str) -> str:
        """The same text for all the ways of laying out one answer. It may raise `Unreadable`."""
        return text.strip()

    @abstractmethod
    def _read(self, text: str) -> Reading: ...

    @abstractmethod
    def hint(self) -> str:
        """One plain sentence on what to enter."""


class Key(Frozen):
    kind: str
    box: Box

    def judge(self, text: str) -> Verdict | None:
        """The verdict, or None for a readable answer that only a person can mark."""
        try:
            reading = self.box.read(text)
        except Unreadable as unreadable:
            return Verdict.invalid(unreadable.message)
        return self._judge(reading)

    @abstractmethod
    def _judge(self, reading: Reading) -> Verdict | None: ...

    @abstractmethod
    def samples(self) -> Samples: ...

    @abstractmethod
    def shown(self) -> str:
        """The right answer, in Markdown."""

    def self_test(self) -> list[str]:
        """What goes wrong when the key judges its own samples."""
        samples = self.samples()
        problems = []
        if (verdict := self.judge(samples.right)) and verdict.outcome != Outcome.CORRECT:
            problems.append(f"The key's own answer, {samples.right}, is {verdict.outcome}. {verdict.message}".strip())
        if (verdict := self.judge(samples.unreadable)) is None or verdict.outcome != Outcome.INVALID:
            problems.append(f"The unreadable answer {samples.unreadable!r} is not refused.")
        wrong = [(f"The mistake {name}", text) for name, text in samples.mistakes]
        if samples.wrong is not None:
            wrong.append(("A wrong answer", samples.wrong))
        for what, text in wrong:
            if (verdict := self.judge(text)) and verdict.outcome == Outcome.CORRECT:
                problems.append(f"{what} ({text}) earns full credit.")
        return problems


def blame(
    mistakes: Iterable[Mistake[Any]],
    fallback_message: str = "",
    reason: str = "",
    counter_example: str = "",
    credit: Fraction = Fraction(0),
) -> Verdict:
    """The verdict on an answer that is not right. Mistakes that coincide are reported together."""
    matched = list(mistakes)
    return Verdict.scored(
        max([credit, *(as_fraction(mistake.credit) for mistake in matched)]),
        "\n\n".join(dict.fromkeys(mistake.feedback for mistake in matched if mistake.feedback)) or fallback_message,
        tuple(dict.fromkeys(mistake.name for mistake in matched)),
        reason,
        counter_example,
    )
