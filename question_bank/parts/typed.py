"""Parts that a key of the `answers` package reads and judges."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from pydantic import Field
from pydantic_core import from_json, to_json

from answers.key import Box, Key
from answers.registry import load_key
from answers.verdict import Outcome, Unreadable, Verdict
from question_bank.format.fields import TRUE, Amount, Expr, Name, Slug, Strict, Text, names_in
from question_bank.format.memory import Memory
from question_bank.format.problems import DrawError, cause_of
from question_bank.format.templates import Template
from question_bank.parts.base import Failure, Json, Marking, Part, Sample
from question_bank.parts.verdict import PartVerdict, Preview
from question_bank.rendering.markdown import to_html
from question_bank.rendering.maths import mathml

if TYPE_CHECKING:
    from question_bank.variants.scope import Scope

V = TypeVar("V")


class TypedPart(Part):
    box_class: ClassVar[type[Box]]

    @abstractmethod
    def build(self, scope: Scope) -> Key: ...

    @cached_property
    def names(self) -> frozenset[str]:
        """The names that the key and the mistakes may use."""
        return names_in([value for field, value in self if field not in ("ask", "hints")])

    def _memory(self, scope: Scope) -> Memory:
        return scope.item.memory if self.id in scope.item.constant_parts else scope

    def key_in(self, scope: Scope) -> Key:
        try:
            return self._memory(scope).once(("key", self.id), self.build, scope)
        except ValueError as error:
            advice = "Rule such values out with `require`, or leave an option out with `when`."
            raise DrawError(cause_of(error), "usable key", advice) from error

    def show(self, scope: Scope) -> Json:
        return dict(self.make_key(scope)["box"])

    def make_key(self, scope: Scope) -> Json:
        return self._memory(scope).once(("stored", self.id), self._stored, scope)

    def _stored(self, scope: Scope) -> Json:
        return self.key_in(scope).model_dump(mode="json")

    def failures(self, scope: Scope, key: Json) -> Iterable[Failure]:
        return self._memory(scope).once(("failures", self.id), lambda: _failures_of(to_json(key)))

    def samples(self, scope: Scope, key: Json) -> list[Sample]:
        loaded = load_key(key)
        samples = loaded.samples()
        widget = key["box"]
        return [
            Sample(None, samples.right, to_html(loaded.shown())),
            *(Sample(name, text, self.read(text, widget).html) for name, text in dict(samples.mistakes[::-1]).items()),
        ]

    def box_of(self, widget: Json) -> Box:
        return self.box_class.model_validate(
            {name: widget[name] for name in self.box_class.model_fields if name in widget}
        )

    def read(self, typed: str, widget: Json) -> Preview:
        try:
            latex = self.box_of(widget).read(typed).latex
        except Unreadable as unreadable:
            return Preview(readable=False, message=unreadable.message)
        return Preview(readable=True, html=mathml(latex) if latex else "")

    def one_spelling(self, typed: str, widget: Json) -> str:
        try:
            return self.box_of(widget).one_spelling(typed)
        except Unreadable:
            return typed.strip()

    def judge(self, typed: str, marking: Marking) -> PartVerdict:
        return self.part_verdict(load_key(marking.key).judge(typed))

    def part_verdict(self, verdict: Verdict | None) -> PartVerdict:
        if verdict is None:
            return PartVerdict(outcome=None)
        message = " ".join(filter(None, ("" if verdict.mistakes else verdict.message, verdict.counter_example)))
        return PartVerdict(verdict.outcome.value, verdict.credit, message, "", verdict.mistakes, reason=verdict.reason)

    def instruction(self, widget: Json) -> str:
        return self.box_of(widget).hint()

    def key_label(self, key: Json) -> str | None:
        return load_key(key).samples().right

    def reproduces(self, key: Json, expected: Any, mistake: str | None) -> str | None:
        verdict = load_key(key).judge(self.as_typed(expected, key))
        if verdict and (mistake in verdict.mistakes if mistake else verdict.outcome == Outcome.CORRECT):
            return None
        return f"it is marked {verdict.outcome if verdict else 'by a person'}, and the key is {self.key_label(key)}"

    def as_typed(self, expected: Any, key: Json) -> str:
        """What a student would enter for the value that a check expects."""
        if not isinstance(expected, list):
            return str(expected)
        return "; ".join(", ".join(map(str, row)) if isinstance(row, list) else str(row) for row in expected)


def _failures_in(key: Key) -> Iterator[Failure]:
    """A key's own test, with each mistake that earns full credit told apart so that reports can count it."""
    problems = key.self_test()
    named = set()
    for name, text in key.samples().mistakes if problems else ():
        if (verdict := key.judge(text)) and verdict.outcome == Outcome.CORRECT:
            named.add(f"The mistake {name} ({text}) earns full credit.")
            yield mistake_earns_credit(name)
    yield from (Failure("key", problem) for problem in problems if problem not in named)


def mistake_earns_credit(name: str) -> Failure:
    advice = "Ask for more digits, choose ranges or a `require` that keep it away from the key, or give it a `when`."
    return Failure("mistakes", f"The mistake '{name}' earns full credit.", advice)


@lru_cache(maxsize=2048)
def _failures_of(stored: bytes) -> tuple[Failure, ...]:
    # Most formulas, models and choices have the same key in many variants.
    return tuple(_failures_in(load_key(from_json(stored))))


class Slip(Strict, Generic[V]):
    """The answer that a mistake leads to in one part. `when` leaves it out of variants where it makes no sense.

    `follows` names earlier parts, each with a mistake from which this answer is the right one to reach.
    """

    shorthand = "value"

    value: V
    feedback: Text | None = None
    credit: Amount = Field(Fraction(0), lt=1)
    when: Expr = TRUE
    follows: dict[Name, Slug] = {}


class WithMistakes(TypedPart, Generic[V]):
    mistakes: dict[Slug, Slip[V]] = {}

    def mistake_names(self) -> Iterable[str]:
        return self.mistakes

    def own_feedback(self, name: str) -> Template | None:
        return self.mistakes[name].feedback

    def slips(self, scope: Scope) -> list[tuple[str, Slip[V]]]:
        return [(name, slip) for name, slip in self.mistakes.items() if slip.when is TRUE or scope.holds(slip.when)]
