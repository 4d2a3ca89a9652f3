"""What is wrong with a file of a bank, said so that its author can fix it."""

from dataclasses import dataclass

from pydantic import ValidationError

Place = tuple[str | int, ...]
"""The way to a value in a file, such as ("parts", 0, "key")."""


@dataclass(frozen=True)
class Problem:
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}" if self.line else self.message


class ItemError(ValueError):
    """A file that cannot be loaded, with every problem found in it."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0))

    def __str__(self) -> str:
        others = len(self.problems) - 1
        return str(self.problems[0]) + (f" (and {others} more)" if others else "")


class DrawError(Exception):
    """Something of an item's that cannot be worked out, or does not hold, for one draw of its givens and data.

    It is no ValueError, so that it passes unchanged through the expression that asked for the value.
    """

    def __init__(self, message: str, check: str = "calculation", advice: str = "", part: str = "") -> None:
        super().__init__(message)
        self.check = check
        self.advice = advice
        self.part = part


def cause_of(error: ValueError) -> str:
    """One line on why a value was refused."""
    if not isinstance(error, ValidationError):
        return str(error)
    first = error.errors()[0]
    field = ".".join(map(str, first["loc"]))
    return f"{field}{': ' * bool(field)}{first['msg'].removeprefix('Value error, ')}"
