"""How a simulated student answers. What the staff pages are meant to find is planted here."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from answers.number import NumberKey
from answers.registry import load_key
from expressions.numbers import exact
from question_bank.presenting import KeyView, staff_view
from question_bank.store.loading import LoadedQuestion

HARDER, EASIER = -4.0, 2.0
POOL = {"icc-from-params": HARDER + 1, "mean-offset-noise": EASIER}
ESSAY_ENDINGS = ("", " That is why the two readings agree.", " I am not sure about the rest.")


@dataclass(frozen=True)
class Habits:
    """`skill` is the log odds of getting an ordinary part right."""

    question: LoadedQuestion
    skill: float
    chance: Random

    def attempts(self) -> Iterator[dict[str, str]]:
        """A first try at every part and, more often than not, one or two more at those that were wrong."""
        loaded = self.question
        left = list(staff_view(loaded.item, loaded.variant, loaded.keys).parts)
        for number in range(3):
            knows = {key.id: self.chance.random() < 1 / (1 + math.exp(-self._odds() - number)) for key in left}
            answers = {key.id: self._right(key) if knows[key.id] else self._wrong(key) for key in left}
            yield self._carried_forward(answers, left)
            left = [key for key in left if not knows[key.id] and key.kind not in ("essay", "code")]
            if not left or self.chance.random() < 0.4:
                return

    def _odds(self) -> float:
        if self.question.item.id == "demo-variance-at-a-visit":
            return self.skill + (HARDER if self.question.variant.givens["d12"] < 0 else EASIER)
        return self.skill + POOL.get(self.question.item.id, 0)

    def _number(self, key: KeyView) -> NumberKey | None:
        stored = load_key(self.question.keys.parts[key.id].key) if key.kind == "number" else None
        return stored if isinstance(stored, NumberKey) else None

    def _is_miskeyed(self, key: KeyView) -> bool:
        return (self.question.item.id, key.id) == ("demo-standard-error", "se")

    def _right(self, key: KeyView) -> str:
        if (number := self._number(key)) and self._is_miskeyed(key):
            return number.box.written(exact(math.sqrt(number.value)))
        return f"(Simulated.) {key.answer}" if key.kind == "essay" else key.answer

    def _wrong(self, key: KeyView) -> str:
        if key.kind == "essay":
            return f"(Simulated.) {key.answer.split('. ')[0]}.{self.chance.choice(ESSAY_ENDINGS)}"
        known = [mistake.answer for mistake in key.mistakes if mistake.answer]
        if known and self.chance.random() < 0.7:
            return self.chance.choices(known, [0.4**place for place in range(len(known))])[0]
        if (number := self._number(key)) is None:
            return key.wrong or (known[0] if known else key.answer)
        factor = self.chance.choice([self.chance.uniform(0.3, 0.85), self.chance.uniform(1.2, 2.2)])
        if self._is_miskeyed(key):
            factor = 1 if self.skill < 0 and self.chance.random() < 0.5 else factor
        elif key.id == "cross":
            factor = self.chance.choice([-1, -1, 0.5] if number.value < 0 else [0.5])
        return number.box.written(number.value * exact(factor)) if number.value else "1"

    def _carried_forward(self, answers: dict[str, str], keys: list[KeyView]) -> dict[str, str]:
        """Who halves the covariance term carries it on. That is also a named mistake, so a TA is asked to look."""
        by_id = {key.id: key for key in keys}
        cross = self._number(by_id["cross"]) if by_id.keys() == {"cross", "variance"} else None
        if cross and answers["cross"] == cross.box.written(cross.value / 2):
            return answers | {"variance": by_id["variance"].mistakes[0].answer}
        return answers
