"""A variant in the few kinds of question that learning platforms have. All text is HTML."""

from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_EVEN, Context
from typing import Annotated, Literal

from pydantic import Field

from answers.key import Exact, Frozen, number_in
from expressions.numbers import Rational

DIGITS = 12
FILES = "@@FILES@@"
"""Stands, in a statement, for the place where the platform keeps the sheet's files."""


def decimal(value: Rational, rounding: str = ROUND_HALF_EVEN) -> str:
    quotient = Context(prec=DIGITS, rounding=rounding).divide(int(value.numerator), int(value.denominator))
    return f"{quotient.normalize():f}"


class Band(Frozen):
    """The numbers within `tolerance` of `value`. Written out, a band is rounded outwards, so that it loses none."""

    value: Exact
    tolerance: Exact
    written: str
    credit: Exact = Rational(1)
    feedback: str = ""

    def ends(self) -> tuple[str, str]:
        return decimal(self.value - self.tolerance, ROUND_FLOOR), decimal(self.value + self.tolerance, ROUND_CEILING)

    def centre_and_radius(self) -> tuple[str, str]:
        centre = decimal(self.value)
        return centre, decimal(self.tolerance + abs(number_in(centre) - self.value), ROUND_CEILING)


class Number(Frozen):
    """The right bands come first."""

    kind: Literal["number"] = "number"
    bands: tuple[Band, ...]
    unit: str = ""


class Grid(Frozen):
    kind: Literal["grid"] = "grid"
    rows: tuple[tuple[Number, ...], ...]
    row_labels: tuple[str, ...]
    column_labels: tuple[str, ...]


class Option(Frozen):
    html: str
    credit: Exact
    feedback: str = ""


class Choice(Frozen):
    kind: Literal["choice"] = "choice"
    options: tuple[Option, ...]
    several: bool = False


class Menus(Frozen):
    """For each prompt, a menu of letters. The lettered options are listed in the ask, since a menu holds no maths."""

    kind: Literal["menus"] = "menus"
    prompts: tuple[str, ...]
    letters: tuple[str, ...]
    right: tuple[str, ...]


class Written(Frozen):
    """Marked by a person, with `guide`."""

    kind: Literal["written"] = "written"
    guide: str
    is_code: bool = False


Response = Annotated[Number | Grid | Choice | Menus | Written, Field(discriminator="kind")]


class Task(Frozen):
    id: str
    label: str
    points: Exact
    ask: str
    response: Response
    hints: tuple[str, ...]
    mistakes: str = ""
    """Feedback on the mistakes that `response` has no place for."""


class Sheet(Frozen):
    number: int
    fingerprint: str
    statement: str
    files: dict[str, str]
    tasks: tuple[Task, ...]
    solution: str
    losses: tuple[str, ...]
