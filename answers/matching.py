"""Match each numbered prompt with a lettered option. An option may serve several prompts, or none."""

import re
from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import Literal, Self

from pydantic import Field, model_validator

from answers.key import Key, Mistake, Reading, Samples, UnusableKey, blame
from answers.options import LETTERS, OptionsBox, in_random_order
from answers.verdict import Unreadable, Verdict
from expressions.typography import plain_characters

_NUMBER = re.compile(r"""([0-9]+)["']?\s*[=:]?""")


class MatchingBox(OptionsBox):
    prompts: tuple[str, ...] = Field(min_length=1)

    def _read(self, text: str) -> Reading:
        start, *numbered = _NUMBER.split(plain_characters(text).strip("{} \n"))
        if not numbered:
            chosen = self.positions(start)
        else:
            pairs = sorted(zip(map(int, numbered[::2]), numbered[1::2], strict=True))
            complete = [number for number, _ in pairs] == list(range(1, len(self.prompts) + 1))
            letters = [self.positions(letter) for _, letter in pairs if re.search(r"\w", letter)]
            is_paired = complete and not re.search(r"\w", start) and all(len(each) == 1 for each in letters)
            chosen = [each[0] for each in letters] if is_paired else []
        if len(chosen) != len(self.prompts):
            raise Unreadable(f"Give one letter for each of 1 to {len(self.prompts)}, as in 1=B, 2=A.")
        return Reading(rf"\text{{{_paired(chosen)}}}", self.texts(chosen))

    def hint(self) -> str:
        return "Choose an option for each one."


def _paired(positions: Sequence[int]) -> str:
    return ", ".join(f"{number}={LETTERS[position]}" for number, position in enumerate(positions, 1))


class MatchingKey(Key):
    """With `partial`, each right match earns its share, unless one option is given for everything."""

    kind: Literal["matching"] = "matching"
    box: MatchingBox
    value: tuple[str, ...]
    partial: bool = True
    mistakes: tuple[Mistake[tuple[str, ...]], ...] = ()

    @classmethod
    def shuffled(
        cls,
        pairs: Sequence[tuple[str, str]],
        rng: Random | None,
        extra: Sequence[str] = (),
        mistakes: Sequence[Mistake[tuple[str, ...]]] = (),
        partial: bool = True,
    ) -> Self:
        """The prompts keep their order, since they may name plots or rows; the options are shuffled."""
        value = tuple(option for _, option in pairs)
        options = in_random_order(dict.fromkeys([*value, *extra]), rng)
        box = MatchingBox(options=tuple(options), prompts=tuple(prompt for prompt, _ in pairs))
        return cls(box=box, value=value, partial=partial, mistakes=tuple(mistakes))

    @model_validator(mode="after")
    def _matches_every_prompt(self) -> Self:
        for options in (self.value, *(mistake.value for mistake in self.mistakes)):
            if len(self.box.positions_of(options)) != len(self.box.prompts):
                raise UnusableKey("A matching must give one option for each prompt.")
        return self

    def _judge(self, reading: Reading) -> Verdict:
        typed, total = tuple(reading.value), len(self.value)
        wrong = [str(number) for number, (a, b) in enumerate(zip(typed, self.value, strict=True), 1) if a != b]
        if not wrong:
            return Verdict.correct(reason="The same matches as the key.")
        credit = Fraction(total - len(wrong), total) if self.partial and len(set(typed)) > 1 else Fraction(0)
        matched = [mistake for mistake in self.mistakes if mistake.value == typed]
        message = f"{len(wrong)} of the {total} matches {'is' if len(wrong) == 1 else 'are'} not right."
        reason = f"The key is {self._written(self.value)}."
        return blame(matched, message, reason, f"Look again at {', '.join(wrong)}.", credit)

    def _written(self, options: Sequence[str]) -> str:
        return _paired(self.box.positions_of(options))

    def samples(self) -> Samples:
        wrong = [(position + 1) % len(self.box.options) for position in self.box.positions_of(self.value)]
        mistakes = tuple((mistake.name, self._written(mistake.value)) for mistake in self.mistakes)
        return Samples(self._written(self.value), _paired(wrong), "?", mistakes)

    def shown(self) -> str:
        pairs = zip(self.box.prompts, self.value, strict=True)
        return "\n".join(f"{number}. {prompt} → {option}" for number, (prompt, option) in enumerate(pairs, 1))
