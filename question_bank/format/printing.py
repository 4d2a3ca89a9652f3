"""Values as they are written in a question."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from expressions.numbers import Number, Rational, decimal_text, decimals_for, decimals_in, exact, round_to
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


def printed(value: Any, style: Style, usual_decimals: int | None = None) -> str:
    """A vector is a list with commas, and a matrix is LaTeX. The style's decimals outrank the usual ones."""
    if type(value) in (Rational, int, float):
        return _number(value, style, usual_decimals if style.decimals is None else style.decimals)
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if type(value) is not list and isinstance(value, Mapping):
        raise DrawError(f"A record cannot be printed. Name one of its fields: {', '.join(value)}.")
    if style.column or (value and isinstance(value[0], list)):
        rows = [" & ".join([printed(cell, style, usual_decimals) for cell in row]) for row in map(_as_row, value)]
        return r"\begin{pmatrix} " + r" \\ ".join(rows) + r" \end{pmatrix}"
    return ", ".join([printed(element, style, usual_decimals) for element in value])


def rounded(value: Any, decimals: int | None, figures: int | None = None) -> Any:
    """Round a number, or each number of a vector or matrix, to decimal places or else to significant figures."""
    if type(value) is Rational and decimals is not None:
        return round_to(value, decimals)
    if isinstance(value, list):
        return [rounded(element, decimals, figures) for element in value]
    if type(value) not in NUMBER_TYPES and isinstance(value, str | Mapping):
        raise DrawError("Only numbers can be rounded.")
    if decimals is not None:
        return round_to(value, decimals)
    return value if figures is None else round_to(value, decimals_for(value, figures))


def _as_row(row: Any) -> list[Any]:
    return row if isinstance(row, list) else [row]


def _number(value: Number, style: Style, decimals: int | None) -> str:
    if type(value) is int and not decimals:
        text = str(value)
    else:
        number = exact(value) if isinstance(value, float) else value
        if decimals is None:
            decimals = _decimals_to_show(number)
        if style.in_full and (number * 10**decimals).denominator != 1:
            raise DrawError(
                "The question would print a rounded number, while the keys use the unrounded one.",
                "printed values",
                "Name it under `let` with `decimals`, and print that name: keys then follow from what is printed.",
            )
        text = decimal_text(number, decimals)
    if style.signed:
        return f"- {text[1:]}" if text[0] == "-" else f"+ {text}"
    return f"({text})" if style.brackets and text[0] == "-" else text


def _decimals_to_show(number: int | Rational) -> int:
    needed = decimals_in(number)
    if needed is not None and (needed <= 3 or needed <= decimals_for(number, WHOLE_FIGURES)):
        return needed
    return max(decimals_for(number, ROUNDED_FIGURES), 0)
