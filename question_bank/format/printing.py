"""Values as they are written in a question."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from expressions.numbers import Number, decimal_text, decimals_for, decimals_in, exact, round_to
from expressions.values import NUMBER_TYPES
from question_bank.format.problems import DrawError

WHOLE_FIGURES = 8
ROUNDED_FIGURES = 4


class Style(NamedTuple):
    """`in_full` forbids losing digits: a key must follow from the numbers that the question prints."""

    decimals: int | None = None
    signed: bool = False
    brackets: bool = False
    column: bool = False
    in_full: bool = False


def printed(value: Any, style: Style) -> str:
    """A vector is a list with commas, and a matrix is LaTeX."""
    if type(value) in (int, Fraction, float):
        return _number(value, style)
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Mapping):
        raise DrawError(f"A record cannot be printed. Name one of its fields: {', '.join(value)}.")
    if style.column or (value and isinstance(value[0], list)):
        rows = (" & ".join(printed(cell, style) for cell in row) for row in map(_as_row, value))
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    return ", ".join(printed(element, style) for element in value)


def rounded(value: Any, decimals: int | None, figures: int | None = None) -> Any:
    """Round a number, or each number of a vector or matrix, to decimal places or else to significant figures."""
    if isinstance(value, list):
        return [rounded(element, decimals, figures) for element in value]
    if type(value) not in NUMBER_TYPES and isinstance(value, str | Mapping):
        raise DrawError("Only numbers can be rounded.")
    if decimals is not None:
        return round_to(value, decimals)
    return value if figures is None else round_to(value, decimals_for(value, figures))


def _as_row(row: Any) -> list[Any]:
    return row if isinstance(row, list) else [row]


def _number(value: Number, style: Style) -> str:
    number = exact(value) if isinstance(value, float) else value
    decimals = style.decimals
    needed = decimals_in(number) if decimals is None or style.in_full else None
    if decimals is None:
        is_short = needed is not None and (needed <= 3 or needed <= decimals_for(number, WHOLE_FIGURES))
        decimals = needed if needed is not None and is_short else max(decimals_for(number, ROUNDED_FIGURES), 0)
    if style.in_full and (needed is None or needed > decimals):
        raise DrawError(
            "The question would print a rounded number, while the keys use the unrounded one.",
            "printed values",
            "Name it under `let` with `decimals`, and print that name: keys then follow from what is printed.",
        )
    text = decimal_text(number, decimals)
    is_negative = text.startswith("-")
    if style.signed:
        return f"- {text[1:]}" if is_negative else f"+ {text}"
    return f"({text})" if style.brackets and is_negative else text
