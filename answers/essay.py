"""A short essay, kept for a person to mark."""

from typing import ClassVar, Literal

from pydantic import Field

from answers.key import Box, Key, Reading, Samples
from answers.verdict import Unreadable


class EssayBox(Box):
    MAX_CHARACTERS: ClassVar[int] = 20_000

    max_words: int | None = Field(None, ge=1)

    def _read(self, text: str) -> Reading:
        words = len(text.split())
        if self.max_words is not None and words > self.max_words:
            raise Unreadable(f"This has {words:,} words, and the limit is {self.max_words:,}.")
        return Reading("", text)

    def hint(self) -> str:
        return "Answer in your own words." + (f" The limit is {self.max_words:,} words." if self.max_words else "")


class EssayKey(Key):
    kind: Literal["essay"] = "essay"
    box: EssayBox = EssayBox()
    model_answer: str = ""

    def _judge(self, reading: Reading) -> None:
        return None

    def samples(self) -> Samples:
        return Samples(self.model_answer or "Words.", None, " ")

    def shown(self) -> str:
        return self.model_answer
