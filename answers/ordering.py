"""Put options in order."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import combinations
from random import Random
from typing import Literal, Self

from pydantic import model_validator

from answers.key import Key, Mistake, Reading, Samples, UnusableKey, blame
from answers.options import OptionsBox, in_random_order, lettered
from answers.verdict import Unreadable, Verdict


class OrderingBox(OptionsBox):
    def _read(self, text: str) -> Reading:
        order = self.positions(text)
        if sorted(order) != list(range(len(self.options))):
            raise Unreadable(f"Use each of {lettered(range(len(self.options)))} exactly once.")
        return Reading(rf"\text{{{lettered(order)}}}", self.texts(order))

    def hint(self) -> str:
        return "Put all the options in order, using each once."


class OrderingKey(Key):
    """With `partial`, credit is Kendall's tau where that is positive: pairs in order less pairs out of order."""

    kind: Literal["ordering"] = "ordering"
    box: OrderingBox
    value: tuple[str, ...]
    partial: bool = False
    mistakes: tuple[Mistake[tuple[str, ...]], ...] = ()

    @classmethod
    def shuffled(
        cls,
        in_order: Sequence[str],
        rng: Random,
        mistakes: Sequence[Mistake[tuple[str, ...]]] = (),
        partial: bool = False,
    ) -> Self:
        shown = in_random_order(in_order, rng)
        # Leaving the options as they stand should earn nothing. With two, that rule would give the answer away.
        while len(set(shown)) > 2 and shown == list(in_order):
            rng.shuffle(shown)
        box = OrderingBox(options=tuple(shown))
        return cls(box=box, value=tuple(in_order), partial=partial, mistakes=tuple(mistakes))

    @model_validator(mode="after")
    def _orders_the_options(self) -> Self:
        for order in (self.value, *(mistake.value for mistake in self.mistakes)):
            if sorted(order) != sorted(self.box.options):
                raise UnusableKey("An order must hold each option exactly once.")
        return self

    def _judge(self, reading: Reading) -> Verdict:
        typed = tuple(reading.value)
        if typed == self.value:
            return Verdict.correct(reason="The same order as the key.")
        pairs = [1 if a < b else -1 for a, b in combinations(map(self.value.index, typed), 2)]
        credit = Fraction(max(sum(pairs), 0) * self.partial, len(pairs))
        message = "This is the right order reversed." if typed == self.value[::-1] else "This is not the right order."
        matched = [mistake for mistake in self.mistakes if mistake.value == typed]
        return blame(matched, message, f"The key is {self._written(self.value)}.", credit=credit)

    def _written(self, order: Sequence[str]) -> str:
        return lettered(self.box.positions_of(order))

    def samples(self) -> Samples:
        mistakes = tuple((mistake.name, self._written(mistake.value)) for mistake in self.mistakes)
        return Samples(self._written(self.value), self._written(self.value[::-1]), "A", mistakes)

    def shown(self) -> str:
        return "\n".join(f"{place}. {text}" for place, text in enumerate(self.value, 1))
