"""A choice of one option, or of all that apply."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Literal, Self

from pydantic import model_validator

from answers.key import Frozen, Key, Reading, Samples, UnusableKey
from answers.options import LETTERS, OptionsBox, as_seen, in_random_order, lettered
from answers.verdict import Unreadable, Verdict
from expressions.errors import quoted

__all__ = ["LETTERS", "ChoiceBox", "ChoiceKey", "Option"]


class Option(Frozen):
    """`feedback` is given to those who choose it, and `mistake` names the mistake that leads to it."""

    text: str
    right: bool = False
    feedback: str = ""
    mistake: str = ""


class ChoiceBox(OptionsBox):
    several: bool = False

    def _read(self, text: str) -> Reading:
        chosen = sorted(set(self.positions(text)))
        if len(chosen) > 1 and not self.several:
            raise Unreadable("Choose one option only.")
        return Reading(rf"\text{{{lettered(chosen)}}}", self.texts(chosen))

    def hint(self) -> str:
        return "Choose all that apply. A wrong choice cancels credit." if self.several else "Choose one."


class ChoiceKey(Key):
    """`options` may hold several distractors with one text: they are shown once, and reported together."""

    kind: Literal["choice"] = "choice"
    box: ChoiceBox
    options: tuple[Option, ...]

    @classmethod
    def shuffled(
        cls, options: Sequence[Option], rng: Random | None, several: bool = False, show: int | None = None
    ) -> Self:
        """`show` caps the number of options by leaving out distractors."""
        spelling: dict[str, str] = {}
        spelt = [spelling.setdefault(as_seen(option.text), option.text) for option in options]
        merged = [
            option if option.text == text else option.model_copy(update={"text": text})
            for option, text in zip(options, spelt, strict=True)
        ]
        right = {option.text for option in merged if option.right}
        texts = in_random_order(spelling.values(), rng)
        if show is not None:
            # Drawn apart from the order, or the right option would tend to come last.
            distractors = in_random_order((text for text in texts if text not in right), rng)
            left_out = distractors[max(show - len(right), 0) :]
            texts = [text for text in texts if text not in left_out]
        box = ChoiceBox(options=tuple(texts), several=several)
        return cls(box=box, options=tuple(option for option in merged if option.text in texts))

    @model_validator(mode="after")
    def _has_right_and_wrong_options(self) -> Self:
        right = self._right()
        for option in self.options:
            if option.text in right and not option.right:
                raise UnusableKey(f"The distractor {quoted(option.text)} is the same as a right option.")
        if not 0 < len(self.box.positions_of(right)) < len(self.box.options):
            raise UnusableKey("At least one option must be right, and at least one wrong.")
        return self

    def _right(self) -> list[str]:
        return sorted({option.text for option in self.options if option.right})

    def _judge(self, reading: Reading) -> Verdict:
        right = self._right()
        hits = sum(text in right for text in reading.value)
        misses = len(reading.value) - hits
        credit = Fraction(hits)
        if self.box.several:
            # The share of right options ticked, less the share of wrong ones: ticking everything earns nothing.
            credit = max(Fraction(hits, len(right)) - Fraction(misses, len(self.box.options) - len(right)), Fraction(0))
        chosen = [option for option in self.options if option.text in reading.value]
        sentences = [option.feedback for option in chosen if option.feedback and option.right == (not misses)]
        mistakes = tuple(dict.fromkeys(option.mistake for option in chosen if option.mistake and not option.right))
        if misses and not sentences and (hits or not mistakes):
            sentences = ["Not all that you chose is right." if hits else "This is not the right choice."]
        if self.box.several and not misses and hits < len(right):
            sentences.append("What you chose is right, but something is missing.")
        reason = f"The key is {lettered(sorted(self.box.positions_of(right)))}."
        return Verdict.scored(credit, "\n\n".join(dict.fromkeys(sentences)), mistakes, reason)

    def samples(self) -> Samples:
        right = sorted(self.box.positions_of(self._right()))
        wrong = [option for option in self.options if not option.right]
        letter = {option: lettered(self.box.positions_of([option.text])) for option in wrong}
        mistakes = tuple((option.mistake, letter[option]) for option in wrong if option.mistake)
        return Samples(lettered(right if self.box.several else right[:1]), letter[wrong[0]], "?", mistakes)

    def shown(self) -> str:
        right = sorted(self.box.positions_of(self._right()))
        return "\n\n".join(f"**{LETTERS[position]}.** {self.box.options[position]}" for position in right)
