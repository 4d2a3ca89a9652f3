"""An essay, which a person marks against a rubric."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field, model_validator

from answers.essay import EssayBox, EssayKey
from question_bank.format.fields import Amount, Strict, Text, complaint
from question_bank.parts.base import Failure, Json
from question_bank.parts.typed import TypedPart

if TYPE_CHECKING:
    from question_bank.variants.scope import Scope


class RubricLine(Strict):
    """The same for every student, so that a class can be marked by it."""

    shorthand = "text"

    text: str
    points: Amount = Fraction(1)


class EssayPart(TypedPart):
    box_class = EssayBox
    marked_by_person = True

    kind: Literal["essay"]
    answer: Text
    rubric: tuple[RubricLine, ...] = Field(min_length=1, max_length=20)
    max_words: int | None = Field(None, ge=1)

    @model_validator(mode="after")
    def _is_worth_its_rubric(self) -> Self:
        total = sum(line.points for line in self.rubric)
        if "points" not in self.model_fields_set:
            return self.model_copy(update={"points": total})
        if self.points and total != self.points:
            raise complaint(f"The rubric's lines add up to {total}, but the part has {self.points} points.", "rubric")
        return self

    def build(self, scope: Scope) -> EssayKey:
        return EssayKey(box=EssayBox(max_words=self.max_words), model_answer=self.answer.fill(scope))

    def failures(self, scope: Scope, key: Json) -> Iterable[Failure]:
        if not self.read(key["model_answer"], key["box"]).readable:
            yield Failure("key", "The model answer is empty or longer than students may write.", "Raise `max_words`.")

    def present(self, widget: Json) -> Json:
        return {"limit": EssayBox.MAX_CHARACTERS, **widget}

    def key_label(self, key: Json) -> str | None:
        return None
