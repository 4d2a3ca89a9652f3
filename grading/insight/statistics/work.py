"""A class's work on one assignment. A student is a place in the class list, counted from 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any


@dataclass(frozen=True, slots=True)
class Numbers:
    """An answer's value, how far rounding may have moved it, and the numbers that it may have been made from."""

    value: float
    tolerance: float
    key: float
    givens: Mapping[str, float] = field(default_factory=dict)
    other_keys: Mapping[str, float] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class WrongAnswer:
    """`identity` is equal for answers that say the same, and `relation` is one to the key that needs no test."""

    identity: str
    shown: str
    key_shown: str = ""
    relation: str = ""
    numbers: Numbers | None = None


@dataclass(frozen=True, slots=True)
class Attempt:
    student: int
    credit: float
    day: date
    mistakes: tuple[str, ...] = ()
    unexplained: WrongAnswer | None = None


@dataclass(frozen=True)
class PartWork:
    """`attempts` are the marked ones, oldest first. `mistakes` has the title of each that the part can show."""

    id: str
    kind: str
    attempts: Sequence[Attempt]
    mistakes: Mapping[str, str] = field(default_factory=dict)
    points: float = 1
    is_void: bool = False

    @cached_property
    def first(self) -> dict[int, Attempt]:
        return {attempt.student: attempt for attempt in reversed(self.attempts)}


@dataclass(frozen=True)
class QuestionWork:
    id: int
    title: str
    parts: Sequence[PartWork]
    givens: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    skills: tuple[str, ...] = ()
    pool: int | None = None
