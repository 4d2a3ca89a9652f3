"""What marking one part concludes."""

from dataclasses import dataclass
from fractions import Fraction


@dataclass(frozen=True)
class PartVerdict:
    """`outcome` is None for a readable answer that waits for a person.

    `message` is all that the student is told, as text; `feedback_html` is the same, rendered. Until marks are
    released they may be shown only for an invalid answer. `reason` is for staff alone.
    """

    outcome: str | None
    credit: Fraction = Fraction(0)
    message: str = ""
    feedback_html: str = ""
    mistakes: tuple[str, ...] = ()
    read_as: str = ""
    followed_through: bool = False
    flagged: bool = False
    reason: str = ""
    output: str = ""


@dataclass(frozen=True)
class Preview:
    """How an answer is read, or why it cannot be. No key has a part in it."""

    readable: bool
    html: str = ""
    message: str = ""
