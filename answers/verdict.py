"""What judging an answer concludes."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Self

NO_CREDIT, FULL_CREDIT = Fraction(0), Fraction(1)


class Outcome(StrEnum):
    CORRECT = "correct"
    PARTIAL = "partial"
    WRONG = "wrong"
    INVALID = "invalid"
    ERROR = "error"


class Unreadable(ValueError):
    """The text is not an answer of the kind asked for. The message tells the student why."""

    def __init__(self, message: str) -> None:
        super().__init__(message)
        self.message = message


@dataclass(frozen=True)
class Verdict:
    """`message` is for the student and `reason` for staff.

    `counter_example` gives away something of the key, so it is kept apart until feedback is released. A TA is asked
    to look at a verdict that is `flagged`.
    """

    outcome: Outcome
    credit: Fraction = NO_CREDIT
    message: str = ""
    mistakes: tuple[str, ...] = ()
    reason: str = ""
    counter_example: str = ""
    flagged: bool = False

    @classmethod
    def correct(cls, message: str = "", reason: str = "") -> Self:
        return cls(Outcome.CORRECT, FULL_CREDIT, message, reason=reason)

    @classmethod
    def wrong(
        cls, message: str = "", mistakes: tuple[str, ...] = (), reason: str = "", counter_example: str = ""
    ) -> Self:
        return cls(Outcome.WRONG, NO_CREDIT, message, mistakes, reason, counter_example)

    @classmethod
    def scored(
        cls,
        credit: Fraction,
        message: str = "",
        mistakes: tuple[str, ...] = (),
        reason: str = "",
        counter_example: str = "",
    ) -> Self:
        """Correct, partial or wrong, as the credit says."""
        outcome = Outcome.CORRECT if credit == 1 else Outcome.PARTIAL if credit else Outcome.WRONG
        return cls(outcome, credit, message, mistakes, reason, counter_example)

    @classmethod
    def invalid(cls, message: str) -> Self:
        return cls(Outcome.INVALID, message=message)

    @classmethod
    def error(cls, reason: str) -> Self:
        message = "This could not be marked, through no fault of yours. It will be tried again."
        return cls(Outcome.ERROR, message=message, reason=reason)
