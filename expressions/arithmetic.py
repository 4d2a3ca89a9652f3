"""Operators and functions of single numbers: exact where the result is rational, floating point where it is not."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from expressions.errors import ExpressionError
from expressions.numbers import Number, decimals_for, exact, round_to, whole_if_possible
from expressions.values import MAX_BITS, MAX_TEXT, NUMBER_TYPES, describe, number, spend, truth, whole

_WORD = 2**64
_HALF = Fraction(1, 2)


def _bits(value: int | Fraction) -> int:
    return (abs(value.numerator) | value.denominator).bit_length()


def bounded(value: Number) -> Number:
    """An exact number that has grown too long goes on as a float, so that no one step is slow."""
    if isinstance(value, float):
        if math.isinf(value):
            raise OverflowError
        return value
    numerator, denominator = value.as_integer_ratio()
    if denominator >= _WORD or not -_WORD < numerator < _WORD:
        spend(_bits(value) // 16)
        if _bits(value) > MAX_BITS:
            return float(value)
    return numerator if denominator == 1 else value


def _are_whole(left: Number, right: Number) -> bool:
    return isinstance(left, int) and isinstance(right, int)


def _of_numbers(operation: Callable[[Any, Any], Number]) -> Callable[[Any, Any], Number]:
    def operate(left: Any, right: Any) -> Number:
        if type(left) not in NUMBER_TYPES or type(right) not in NUMBER_TYPES:
            left, right = number(left), number(right)
        return bounded(operation(left, right))

    return operate


_add_numbers, subtract, multiply = map(_of_numbers, (operator.add, operator.sub, operator.mul))
divide = _of_numbers(lambda left, right: Fraction(left, right) if _are_whole(left, right) else left / right)


def add(left: Any, right: Any) -> Any:
    if type(left) is not str or type(right) is not str:
        return _add_numbers(left, right)
    if len(left) + len(right) > MAX_TEXT:
        raise ExpressionError(f"This text is past the limit of {MAX_TEXT:,} characters.")
    spend(len(left + right) // 16)
    return left + right


def raise_to(base: Any, exponent: Any) -> Number:
    base, exponent = number(base), number(exponent)
    if exponent == _HALF:
        return _sqrt(base)
    if isinstance(base, float) or isinstance(exponent, float) or exponent.denominator != 1:
        return math.pow(base, exponent)
    if _bits(base) * abs(exponent) > MAX_BITS:
        return math.pow(base, exponent)
    return bounded(Fraction(base) ** int(exponent))


def _comparison(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], bool]:
    def compared(left: Any, right: Any) -> bool:
        if isinstance(left, str) != isinstance(right, str):
            raise ExpressionError(f"Cannot compare {describe(left)} with {describe(right)}.")
        if isinstance(left, str):
            return compare(left, right)
        # The float 0.1 is not the fraction 1/10, though an author means the same by both.
        if isinstance(left, float) or isinstance(right, float):
            return compare(float(number(left)), float(number(right)))
        return compare(number(left), number(right))

    return compared


OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": add,
    "-": subtract,
    "*": multiply,
    "/": divide,
    "^": raise_to,
    "//": _of_numbers(operator.floordiv),
    "%": _of_numbers(operator.mod),
    "==": _comparison(operator.eq),
    "!=": _comparison(operator.ne),
    "<": _comparison(operator.lt),
    "<=": _comparison(operator.le),
    ">": _comparison(operator.gt),
    ">=": _comparison(operator.ge),
    "and": lambda left, right: truth(left) & truth(right),
    "or": lambda left, right: truth(left) | truth(right),
}


def _sqrt(x: Number) -> Number:
    if not isinstance(x, float):
        root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
        if root * root == x:
            return whole_if_possible(root)
    return math.sqrt(x)


def _log(x: Number, base: Number | None = None) -> float:
    return math.log(x) if base is None else math.log(x, base)


def _expit(x: Number) -> float:
    return 1 / (1 + math.exp(-x)) if x >= 0 else math.exp(x) / (1 + math.exp(x))


def _round(x: Number, digits: Number = 0) -> Number:
    spend(4)
    return bounded(round_to(x, whole(digits)))


def _signif(x: Number, digits: Number) -> Number:
    return _round(x, decimals_for(x, whole(digits)))


def _logit(p: Number) -> float:
    return math.log(p / (1 - p))


FUNCTIONS: dict[str, Callable[..., Number]] = {
    "sqrt": _sqrt,
    "exp": math.exp,
    "log": _log,
    "ln": _log,
    "log2": math.log2,
    "log10": math.log10,
    "log1p": math.log1p,
    "sin": math.sin,
    "cos": math.cos,
    "abs": abs,
    "sign": lambda x: (x > 0) - (x < 0),
    "round": _round,
    "signif": _signif,
    "ceil": lambda x: math.ceil(exact(x)),
    "ceiling": lambda x: math.ceil(exact(x)),
    "floor": lambda x: math.floor(exact(x)),
    "logit": _logit,
    "qlogis": _logit,
    "expit": _expit,
    "plogis": _expit,
}
