"""Parts that offer options: a choice, an ordering or a matching."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from answers.choice import ChoiceBox, ChoiceKey, Option
from answers.key import Key, Mistake
from answers.matching import MatchingBox, MatchingKey
from answers.options import LETTERS, OptionsBox, as_seen
from answers.ordering import OrderingBox, OrderingKey
from answers.verdict import Verdict
from question_bank.format.fields import FALSE, NO_TEXT, TRUE, ZERO, Expr, Slug, Strict, Text
from question_bank.format.problems import DrawError
from question_bank.format.templates import Template
from question_bank.parts.base import Json
from question_bank.parts.typed import TypedPart, WithMistakes
from question_bank.parts.verdict import PartVerdict
from question_bank.rendering.markdown import to_html, to_inline_html

if TYPE_CHECKING:
    from question_bank.format.item import Item
    from question_bank.variants.scope import Scope


class _Lettered(TypedPart):
    def key_in(self, scope: Scope) -> Key:
        """A corrected key keeps the order of the options that the student saw, as their answer is in its letters."""
        key = super().key_in(scope)
        assert isinstance(key.box, OptionsBox)
        seen = self.options_seen(scope)
        if seen is None or sorted(seen) != sorted(key.box.options):
            return key
        return key.model_copy(update={"box": key.box.model_copy(update={"options": seen})})

    def options_seen(self, scope: Scope) -> tuple[str, ...] | None:
        shown = {part.id: part for part in scope.draw.stored.parts} if scope.draw.stored else {}
        return tuple(shown[self.id].widget.get("options", ())) if self.id in shown else None

    def present(self, widget: Json) -> Json:
        labels: dict[str, Iterable[Any]] = {"options": LETTERS, "prompts": range(1, 100)}
        return widget | {
            field: [
                {"id": str(label), "html": to_inline_html(text), "text": text}
                for label, text in zip(labels[field], widget[field], strict=False)
            ]
            for field in labels.keys() & widget.keys()
        }

    def as_typed(self, expected: Any, key: Json) -> str:
        """A check names each option by words that only it has, as the letters differ between variants."""
        options = [as_seen(option) for option in key["box"]["options"]]
        letters = []
        for words in map(str, expected if isinstance(expected, list) else [expected]):
            found = [at for at, option in enumerate(options) if option == words]
            found = found or [at for at, option in enumerate(options) if words in option]
            if len(found) != 1:
                raise DrawError(f"{len(found)} options hold the words '{words}'.")
            letters.append(LETTERS[found[0]])
        return ", ".join(letters)

    def key_label(self, key: Json) -> str | None:
        return "; ".join(map(as_seen, key["value"]))


class ChoiceOption(Strict):
    shorthand = "text"

    text: Text
    right: Expr = FALSE
    when: Expr = TRUE
    feedback: Text = NO_TEXT
    mistake: Slug | None = None


class ChoicePart(_Lettered):
    """An option that is right only in some variants gives its `feedback` and `mistake` in the others."""

    box_class = ChoiceBox

    kind: Literal["choice"]
    options: tuple[ChoiceOption, ...] = Field(min_length=2, max_length=40)
    several: bool = False
    shuffle: bool = True
    at_most: int | None = Field(None, ge=2)

    def mistake_names(self) -> Iterable[str]:
        return dict.fromkeys(option.mistake for option in self.options if option.mistake)

    def wording(self, name: str, item: Item) -> Template:
        reworded = all(option.feedback for option in self.options if option.mistake == name)
        return NO_TEXT if reworded else super().wording(name, item)

    def build(self, scope: Scope) -> ChoiceKey:
        options = []
        for option in self.options:
            if option.when is TRUE or scope.holds(option.when):
                right = option.right is not FALSE and scope.holds(option.right)
                feedback = option.feedback.fill(scope) if not right or option.right.source == "true" else ""
                text = option.text.fill(scope)
                options.append(Option(text=text, right=right, feedback=feedback, mistake=option.mistake or ""))
        # A regrade may accept a second option of a question that turned out to be ambiguous.
        if (seen := self.options_seen(scope)) is not None:
            options = [option for option in options if not self.at_most or option.text in seen]
        elif not self.several and sum(option.right for option in options) > 1:
            raise DrawError("More than one option is right.", "usable key", "Set `several: true` if that is meant.")
        return ChoiceKey.shuffled(options, scope.random(self.id) if self.shuffle else None, self.several, self.at_most)

    def part_verdict(self, verdict: Verdict | None) -> PartVerdict:
        assert verdict is not None
        plain = super().part_verdict(verdict)
        return replace(plain, message=verdict.message, feedback_html=to_html(verdict.message))

    def key_label(self, key: Json) -> str | None:
        return "; ".join(sorted(as_seen(option["text"]) for option in key["options"] if option["right"]))


class RankedOption(Strict):
    shorthand = "text"

    text: Text
    rank: Expr | None = None


class OrderingPart(_Lettered, WithMistakes[Expr]):
    """The right order is that of rising `rank`, or else as listed. A mistake gives another rank for each option."""

    box_class = OrderingBox

    kind: Literal["ordering"]
    options: tuple[RankedOption, ...] = Field(min_length=2, max_length=26)
    margin: Expr = ZERO
    partial: bool = False

    def build(self, scope: Scope) -> OrderingKey:
        texts = [option.text.fill(scope) for option in self.options]
        ranks = [scope.number(option.rank) if option.rank else at for at, option in enumerate(self.options)]
        if min(higher - lower for lower, higher in pairwise(sorted(ranks))) <= scope.number(self.margin):
            advice = "Draw the ranked values with `distinct: true`, or from wider ranges."
            raise DrawError("Two options tie, or are within the margin.", "usable key", advice)

        def ordered(by: Any) -> tuple[str, ...]:
            if not isinstance(by, list) or len(by) != len(texts):
                raise DrawError("A mistake in an ordering gives a rank for each option.")
            return tuple(text for _, text in sorted(zip(by, texts, strict=True)))

        mistakes: list[Mistake[tuple[str, ...]]] = [
            Mistake(name=name, value=ordered(scope.value(slip.value)), credit=slip.credit)
            for name, slip in self.slips(scope)
        ]
        return OrderingKey.shuffled(ordered(ranks), scope.random(self.id), mistakes, self.partial)


class Pair(Strict):
    prompt: Text
    option: Text
    when: Expr = TRUE


class MatchingPart(_Lettered, WithMistakes[tuple[Text, ...]]):
    """`extra` options match nothing. A mistake gives an option for each prompt."""

    box_class = MatchingBox

    kind: Literal["matching"]
    pairs: tuple[Pair, ...] = Field(min_length=2, max_length=26)
    extra: tuple[Text, ...] = ()
    partial: bool = True

    def build(self, scope: Scope) -> MatchingKey:
        pairs = [(pair.prompt.fill(scope), pair.option.fill(scope)) for pair in self.pairs if scope.holds(pair.when)]
        mistakes: list[Mistake[tuple[str, ...]]] = [
            Mistake(name=name, value=tuple(text.fill(scope) for text in slip.value), credit=slip.credit)
            for name, slip in self.slips(scope)
        ]
        extra = [text.fill(scope) for text in self.extra]
        return MatchingKey.shuffled(pairs, scope.random(self.id), extra, mistakes, self.partial)
