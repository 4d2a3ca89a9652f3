"""Lettered options, for choices, orderings and matchings. Letters follow the shuffle, so they say nothing."""

import re
from collections.abc import Iterable, Sequence
from random import Random
from string import ascii_uppercase
from typing import TypeVar

from pydantic import field_validator

from answers.key import Box, UnusableKey
from answers.verdict import Unreadable
from expressions.errors import quoted
from expressions.typography import plain_characters

T = TypeVar("T")

LETTERS = ascii_uppercase
_WORD = re.compile(r"""[^\s,;<>→.()\[\]"'&+-]+""")


def as_seen(text: str) -> str:
    """Options that differ only in white space look the same."""
    return " ".join(text.split())


def in_random_order(options: Iterable[T], rng: Random | None) -> list[T]:
    ordered = list(options)
    if rng is not None:
        rng.shuffle(ordered)
    return ordered


def lettered(positions: Iterable[int]) -> str:
    return ", ".join(map(LETTERS.__getitem__, positions))


class OptionsBox(Box):
    """`options` are Markdown, in the order shown."""

    options: tuple[str, ...]

    @field_validator("options")
    @classmethod
    def _can_be_told_apart(cls, options: tuple[str, ...]) -> tuple[str, ...]:
        if not 2 <= len(options) <= len(LETTERS):
            raise UnusableKey(f"There must be from 2 to {len(LETTERS)} different options, not {len(options)}.")
        seen = [as_seen(option) for option in options]
        for option in seen:
            if seen.count(option) > 1:
                raise UnusableKey(f"Two options both read {quoted(option)}.")
        return options

    def one_spelling(self, text: str) -> str:
        return self.read(text).latex

    def positions(self, text: str) -> list[int]:
        """The options that `B`, `a, c`, `C > A > B` or `["A", "C"]` names, counted from 0."""
        words = _WORD.findall(plain_characters(text))
        letters = LETTERS[: len(self.options)]
        for word in words:
            if word != "and" and not (set(word.upper()) <= set(letters) and (len(word) == 1 or word.isupper())):
                raise Unreadable(f"{quoted(word)} is not an option. Use the letters A to {letters[-1]}.")
        positions = [letters.index(letter) for word in words if word != "and" for letter in word.upper()]
        if not positions:
            raise Unreadable("No option was chosen.")
        return positions

    def texts(self, positions: Iterable[int]) -> list[str]:
        return [self.options[position] for position in positions]

    def positions_of(self, texts: Sequence[str]) -> tuple[int, ...]:
        for text in texts:
            if text not in self.options:
                raise UnusableKey(f"{quoted(text)} is not one of the options.")
        return tuple(map(self.options.index, texts))
